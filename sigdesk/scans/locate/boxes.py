"""Turns the segmenter's answers into one box for each signature, and says whose each stroke is."""

from typing import NamedTuple

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.scans.segmenter import CELL, View

LISTED, CLEAR = 0.5, 0.75
"""The confidence at which a box is offered, and at which it is relied on."""
_FAINT, _AMONG_ITS_LIKE = 0.15, 0.65
_SAME_BOX = 0.45  # intersection over union
_MOST_CELLS = 6_000


class Box(NamedTuple):
    sides: Floats
    """Left, top, right and bottom, in the view."""
    confidence: float

    @property
    def size(self) -> Floats:
        return np.asarray(self.sides[2:] - self.sides[:2]).clip(1)

    @property
    def diagonal(self) -> float:
        return float(np.hypot(*self.size))


def signature_boxes(view: View, least: float = LISTED) -> list[Box]:
    """The most confident first. Each core cell proposes a box, and proposals that agree are averaged."""
    rows, columns = np.nonzero(view.cores > least / 2)
    order = np.argsort(-view.cores[rows, columns])[:_MOST_CELLS]
    rows, columns = rows[order], columns[order]
    cores, proposals = view.cores[rows, columns], view.boxes_at(rows, columns)
    boxes: list[Box] = []
    while len(cores):
        agree = overlaps(proposals, proposals[0]) > _SAME_BOX
        agree[0] = True
        sides = np.average(proposals[agree], 0, cores[agree] ** 2)
        # A whole core is a quarter of its box. Fewer cells than half of that are a part seen alone.
        expected = max(2, round(float(_areas(sides)) / CELL**2 / 8))
        confidence = float(cores[agree][:expected].sum() / expected)
        boxes.append(Box(sides, confidence))
        cores, proposals = cores[~agree], proposals[~agree]
    return distinct(boxes, least)


def with_their_like(view: View, boxes: list[Box]) -> list[Box]:
    """On a sheet of specimens, where most handwriting is signatures, a doubtful one of their size counts."""
    written = view.pen * (view.tones > 0.12)
    boxed = sum(written[t:b, x:r].sum() for x, t, r, b in (box.sides.clip(0).astype(int) for box in boxes))
    if len(boxes) < 3 or boxed < 0.35 * written.sum():
        return boxes
    usual = np.median([box.size for box in boxes], 0)
    alike = (box for box in signature_boxes(view, _FAINT) if (np.abs(np.log(box.size / usual)) < 0.35).all())
    return distinct(boxes + [Box(box.sides, _AMONG_ITS_LIKE) for box in alike])


def distinct(boxes: list[Box], least: float = LISTED) -> list[Box]:
    """Those of at least that confidence that do not lie in a likelier one, the most confident first."""
    kept: list[Box] = []
    for box in sorted((box for box in boxes if box.confidence >= least), key=lambda box: -box.confidence):
        others = np.reshape([other.sides for other in kept], (-1, 4))
        if not (_common(others, box.sides) > 0.65 * np.minimum(_areas(box.sides), _areas(others))).any():
            kept.append(box)
    return kept


def owners(view: View, boxes: list[Box], x: Integers, y: Integers) -> Integers:
    """For places in the view, the position in `boxes` of the box nearest to what their cell proposes."""
    columns = view.cores.shape[1]
    cells, cell_of = np.unique(y // CELL * columns + x // CELL, return_inverse=True)
    proposals = view.boxes_at(*np.divmod(cells, columns))
    nearest: Integers = np.argmin([np.abs(proposals - box.sides).sum(1) for box in boxes], 0)
    return nearest[cell_of]


def overlaps(boxes: Floats, box: Floats) -> Floats:
    """The intersection over union of each of `boxes` with `box`."""
    common = _common(boxes, box)
    shares: Floats = common / (_areas(boxes) + _areas(box) - common + 1e-9)
    return shares


def share_within(box: Floats, frame: Floats) -> float:
    return float(_common(box, frame) / (_areas(box) + 1e-9))


def _common(boxes: Floats, box: Floats) -> Floats:
    return _areas(np.concatenate([np.maximum(boxes, box)[..., :2], np.minimum(boxes, box)[..., 2:]], -1))


def _areas(boxes: Floats) -> Floats:
    areas: Floats = (boxes[..., 2:] - boxes[..., :2]).clip(0).prod(-1)
    return areas
