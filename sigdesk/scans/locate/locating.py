"""Finds the signatures on a whole page."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.clean.clutter import type_height
from sigdesk.scans.ink import Marks, darkness, resized, to_grey
from sigdesk.scans.segmenter import CELL, Segmentation, segment
from sigdesk.scans.signature import Region

_OVERVIEW_SIDE = 1400
_TYPE_HEIGHT = 11
_CORE = 0.65
_LISTED = 0.82
_CLEAR = 0.92


@dataclass(frozen=True)
class Candidate:
    region: Region
    confidence: float
    """From 0 to 1; it orders candidates and is not a probability."""

    @property
    def is_clear(self) -> bool:
        return self.confidence >= _CLEAR


def lone_clear(candidates: Sequence[Candidate]) -> Region | None:
    """The region that may be used without asking, if there is one."""
    return candidates[0].region if len(candidates) == 1 and candidates[0].is_clear else None


def find_signatures(pixels: Pixels, page: int) -> list[Candidate]:
    """Best first."""
    height, width = pixels.shape[:2]
    scale = min(_OVERVIEW_SIDE / max(height, width), 1.5)
    step = max(1, int(1 / scale))  # whole steps are quick on a very large page
    marks = Marks.of(darkness(resized(to_grey(resized(pixels, 1 / step)), scale * step)))
    if not marks.firm.any():
        return []
    shrink = float(np.clip(_TYPE_HEIGHT / (type_height(marks) or 1), 0.25, 1))
    view = resized(marks.image(marks.tones), shrink)
    candidates: list[Candidate] = []
    for confidence, box in _boxes(view, segment(view)):
        left, top, right, bottom = np.clip(box / (scale * shrink), 0, (width, height) * 2).tolist()
        region = Region(int(left), int(top), ceil(right) - int(left), ceil(bottom) - int(top), page)
        if not any(_repeats(region, other.region) for other in candidates):
            candidates.append(Candidate(region, confidence))
    return candidates


def reading_order(regions: Sequence[Region]) -> list[Region]:
    """Page by page, row by row, and from left to right. A row may slope, as on a skewed scan."""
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


def _repeats(region: Region, better: Region) -> bool:
    return region.common_area(better) > 0.7 * region.area or overlap(region, better) > 0.5


def _boxes(view: Floats, found: Segmentation) -> list[tuple[float, Floats]]:
    """A confidence and a box for each run of core cells, grown to the strokes that belong to it."""
    cores = cv2.morphologyEx((found.core > _CORE).view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))
    count, labels = cv2.connectedComponents(cores, connectivity=4)
    written = ((view > 0.2) & (found.pen > 0.8)).view(np.uint8)
    stats = cv2.connectedComponentsWithStats(written)[2][1:]
    stats = stats[stats[:, cv2.CC_STAT_AREA] >= 6]
    strokes, areas = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]), stats[:, 4]
    boxes = []
    for label in range(1, count):
        rows, columns = np.nonzero(labels == label)
        core, sides = found.core[rows, columns], found.sides[:, rows, columns]
        guesses = (np.stack([columns, rows] * 2) + 0.5) * CELL + sides * [[-1], [-1], [1], [1]]
        weights = core / (np.abs(sides) + CELL) ** np.array(
            [[3], [0], [3], [0]]
        )  # near cells see a side best
        box = np.average(guesses, axis=1, weights=weights)
        within = np.minimum(strokes[:, 2:], box[2:]) - np.maximum(strokes[:, :2], box[:2])
        own = within.clip(0).prod(1) > 0.4 * (strokes[:, 2:] - strokes[:, :2]).prod(1)
        confidence, ink = float(np.percentile(core, 75)), areas[own].sum()
        if confidence < _LISTED or len(rows) < 4 or ink < 60 or stats[own, 3].max() < 1.25 * _TYPE_HEIGHT:
            continue
        box = np.concatenate([strokes[own, :2].min(0) - 4, strokes[own, 2:].max(0) + 4]).clip(0)
        if ink > 0.35 * np.count_nonzero(view[box[1] : box[3], box[0] : box[2]] > 0.2):
            boxes.append((confidence, box))
    return sorted(_words_joined(boxes), key=lambda pair: -pair[0])


def _words_joined(boxes: list[tuple[float, Floats]]) -> list[tuple[float, Floats]]:
    """Boxes side by side, closer than they are tall, are the words of one name."""
    joined: list[tuple[float, Floats]] = []
    for confidence, box in sorted(boxes, key=lambda pair: pair[1][0]):
        for position, (earlier, other) in enumerate(joined):
            lower = min(box[3] - box[1], other[3] - other[1])
            if box[0] - other[2] < lower and min(box[3], other[3]) - max(box[1], other[1]) > 0.7 * lower:
                both = np.concatenate([np.minimum(box, other)[:2], np.maximum(box, other)[2:]])
                joined[position] = (max(confidence, earlier), both)
                break
        else:
            joined.append((confidence, box))
    return joined
