"""Finds the signatures on a whole page, whichever way up it lies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from pathlib import Path

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Pixels
from sigdesk.lazy import lazy
from sigdesk.scans.ink import resized
from sigdesk.scans.locate.boxes import (
    CLEAR,
    Box,
    distinct,
    owners,
    share_within,
    signature_boxes,
    with_their_like,
)
from sigdesk.scans.locate.cells import joined_in_cells
from sigdesk.scans.segmenter import View
from sigdesk.scans.signature import Region

_COARSE_SIDE, _LONG_SIDE, _SHORT_SIDE = 320, 1100, 450
_LARGEST_DIAGONAL = 240  # of a signature in the view; a larger one is more than the network sees at once
_NEAR_DIAGONAL = 200
_APART, _LONG = 0.55, 2.8  # in heights
_NEARLY_ALL = 0.8
_SURE = 0.95  # logos and notes often reach a little less
_FEW = 10  # a second look at more takes too long
_SAMPLE_SIDE = 448
_BY_HAND = 4.0  # more is asked of a page of handwriting, which is a poorer guide than type
_CLEARLY = 0.8  # log odds of being upright


@dataclass(frozen=True)
class Candidate:
    region: Region
    confidence: float
    """From 0 to 1; it orders candidates and is not a probability."""


def lone_clear(candidates: Sequence[Candidate]) -> Region | None:
    """The region that may be used without asking, if there is one."""
    return candidates[0].region if len(candidates) == 1 and candidates[0].confidence >= _SURE else None


class Search:
    """At the scale of a page, unless a coarse look shows signatures too large for that."""

    def __init__(self, pixels: Pixels, page: int, segmenter: Path) -> None:
        self._size, self._page, self._segmenter = pixels.shape[1::-1], page, segmenter
        self._whole = pixels
        long, short = max(self._size), min(self._size)
        scale = min(max(_LONG_SIDE / long, min(_SHORT_SIDE / short, 4 * _LONG_SIDE / long)), 1)
        step = min(int(1 / scale), short)
        small = resized(pixels, 1 / step)
        self._coarse = coarse = View.of(small, min(_COARSE_SIDE / long, scale) * step, segmenter)
        if sizes := [box.diagonal for box in signature_boxes(coarse) if box.confidence >= CLEAR]:
            scale = min(scale, coarse.scale / step * _LARGEST_DIAGONAL / float(np.median(sizes)))
        self._scale, self._pixels = scale, resized(small, scale * step)

    @lazy
    def turn(self) -> int:
        """Degrees clockwise that set the page upright. Most are, and a part of them shows it."""
        return 90 * (
            self._best_quarters(self._most_written(), 0) and self._best_quarters(self._pixels, _CLEARLY)
        )

    @lazy
    def candidates(self) -> list[Candidate]:
        """The most confident first."""
        quarters = self.turn // 90
        view = self._view(self._pixels, quarters)
        boxes = list(_fitted_to_strokes(view, with_their_like(view, signature_boxes(view))))
        boxes = [
            Box(_turned_back(sides, view.tones.shape, quarters) / self._scale, confidence)
            for sides, confidence in joined_in_cells(view, boxes)
        ]
        if len(boxes) <= _FEW:
            boxes = [near for box in boxes for near in self._from_near(box, boxes)]
        return [Candidate(self._region(box.sides), box.confidence) for box in distinct(boxes)]

    def _from_near(self, box: Box, boxes: list[Box]) -> Iterator[Box]:
        """A second look, which may show no signature there, or more of it, or two.

        It does not redraw a box that has a neighbour, which it sees only in part.
        """
        frame = box.sides + box.diagonal * np.array([-0.5, -0.25, 0.5, 0.25])
        around, has_neighbour = (
            self._region(frame),
            sum(share_within(b.sides, frame) > 0.1 for b in boxes) > 1,
        )
        pixels = self._whole[around.y : around.y + around.height, around.x : around.x + around.width]
        scale, quarters = min(_NEAR_DIAGONAL / box.diagonal, 1.5), self.turn // 90
        view = self._view(pixels, quarters, scale)
        for sides, confidence in _fitted_to_strokes(view, signature_boxes(view)):
            sides = _turned_back(sides, view.tones.shape, quarters) / scale + (around.x, around.y) * 2
            if max(share_within(sides, box.sides), share_within(box.sides, sides)) > 0.5:
                yield Box(box.sides if has_neighbour else sides, confidence * box.confidence)

    def _region(self, sides: Floats) -> Region:
        left, top, right, bottom = np.clip(sides, 0, self._size * 2).tolist()
        return Region(int(left), int(top), ceil(right) - int(left), ceil(bottom) - int(top), self._page)

    def _best_quarters(self, pixels: Pixels, margin: float) -> int:
        """One look tells upright from sideways, but telling it from upside down takes two."""
        view = self._view(pixels, 0)
        if view.turns[1::2].sum() > 0.5:
            views = {quarters: self._view(pixels, quarters) for quarters in (1, 3)}
            best = max(views, key=lambda quarters: views[quarters].uprightness)
            return best if views[best].turns[0] > view.turns[0] else 0
        written = (view.tones * view.pen).sum() / (view.tones.sum() + 1e-6)
        return 2 if self._view(pixels, 2).uprightness > view.uprightness + margin + _BY_HAND * written else 0

    def _view(self, pixels: Pixels, quarters: int, scale: float = 1) -> View:
        return View.of(np.ascontiguousarray(np.rot90(pixels, -quarters)), scale, self._segmenter)

    def _most_written(self) -> Pixels:
        """The square that holds the most type and handwriting."""
        coarse, zoom = self._coarse, max(self._pixels.shape[:2]) / max(self._coarse.tones.shape)
        writing, side = coarse.tones * np.maximum(coarse.pen, coarse.printed), ceil(_SAMPLE_SIDE / zoom)
        middle = cv2.minMaxLoc(cv2.blur(writing.clip(0, 0.3), (side, side), borderType=cv2.BORDER_CONSTANT))[
            3
        ]
        left, top = (max(int(zoom * place) - _SAMPLE_SIDE // 2, 0) for place in middle)
        return self._pixels[top : top + _SAMPLE_SIDE, left : left + _SAMPLE_SIDE]


def _turned_back(sides: Floats, shape: tuple[int, ...], quarters: int) -> Floats:
    height, width = shape
    for _ in range(quarters):
        left, top, right, bottom = sides
        sides, height, width = np.array([top, width - right, bottom, width - left]), width, height
    return sides


def _fitted_to_strokes(view: View, boxes: list[Box]) -> Iterator[Box]:
    """Each box drawn around the strokes that belong to it, with a little room."""
    if not boxes:
        return
    written = (view.tones > 0.12) & (view.pen > 0.5)
    y, x = np.nonzero(written)
    blots, sizes = cv2.connectedComponentsWithStats((view.tones > 0.12).view(np.uint8))[1:3]
    strokes = cv2.connectedComponents(written.view(np.uint8))[1][y, x].astype(np.intp)
    lengths, owner, signed = np.bincount(strokes), owners(view, boxes, x, y), view.signed[y, x]
    for position, box in enumerate(boxes):
        left, top, right, bottom = box.sides + 0.04 * box.diagonal * np.array([-1, -1, 1, 1])
        claimed = (owner == position) * signed * ((x >= left) & (x < right) & (y >= top) & (y < bottom))
        # A stroke goes whole to the box that claims most of it. One that two signatures share is cut.
        share = np.bincount(strokes, claimed, len(lengths))[strokes] / lengths[strokes]
        own = (lengths[strokes] >= 4) & ((share > 0.75) | ((share > 0.2) & (claimed > 0.5)))
        if not own.any():
            continue
        # A straight tail can pass for print, so a blot that is nearly all the signature's is taken whole.
        is_whole = np.bincount(blots[y[own], x[own]], minlength=len(sizes)) > _NEARLY_ALL * sizes[:, 4]
        corners = np.vstack([sizes[is_whole, :2], sizes[is_whole, :2] + sizes[is_whole, 2:4] - 1])
        for part in _names(np.vstack([np.column_stack([x[own], y[own]]), corners])):
            low, high = part.min(0), part.max(0) + 1
            room = 2 + 0.025 * (high - low)
            yield Box(np.concatenate([low - room, high + room]), box.confidence)


def _names(points: Integers) -> list[Integers]:
    """The points in two parts if they are two long names with a wide gap, which the network sees as one."""
    columns, height = np.unique(points[:, 0]), np.ptp(points[:, 1]) + 1
    for end, start in pairwise(columns.tolist()):
        if start - end > _APART * height and min(end - columns[0], columns[-1] - start) > _LONG * height:
            return [points[points[:, 0] <= end], points[points[:, 0] > end]]
    return [points]


def reading_order(regions: Sequence[Region], turn: int = 0) -> list[Region]:
    """Page by page, row by row, and from left to right, once turned `turn` degrees clockwise.

    A row may slope, as on a skewed scan.
    """
    if turn:
        turned = {Region(-r.y - r.height, r.x, r.height, r.width, r.page): r for r in regions}
        return [turned[region] for region in reading_order(list(turned), turn - 90)]
    rows: list[list[Region]] = []
    for region in sorted(regions, key=lambda region: region.x):
        row = max(rows, key=lambda row: _level(row[-1], region), default=[])
        if row and _level(row[-1], region) > 0:
            row.append(region)
        else:
            rows.append([region])
    rows.sort(key=lambda row: (row[0].page, row[0].y + row[0].height / 2))
    return [region for row in rows for region in row]


def _level(left: Region, right: Region) -> float:
    """The share of the lower region's height that both span, if `right` lies beside `left`."""
    beside = left.page == right.page and right.x > left.x + left.width / 2
    shared = min(left.y + left.height, right.y + right.height) - max(left.y, right.y)
    return beside * shared / min(left.height, right.height)


def overlap(a: Region, b: Region) -> float:
    """Intersection over union."""
    common = a.common_area(b)
    return common and common / (a.area + b.area - common)
