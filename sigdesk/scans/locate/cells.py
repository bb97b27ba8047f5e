"""On a ruled grid, joins the words that share a cell: among many signatures, each passes for one."""

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.scans.locate.boxes import Box
from sigdesk.scans.segmenter import View

_DASHES = 11  # the longest gap in a dashed line
_RULED = 0.25  # the share of neighbours that a grid's lines part, even with three words to a cell


def joined_in_cells(view: View, boxes: list[Box]) -> list[Box]:
    """Neighbours in a row become one box if no line parts them, and lines do part others."""
    printed = (view.tones > 0.12) & (view.pen < 0.8)
    marks = cv2.dilate(printed.view(np.uint8), np.ones((_DASHES, 3), np.uint8))
    boxes = sorted(boxes, key=lambda box: box.sides[0])
    parted = {
        (left, right): _is_parted(marks, boxes[left].sides, boxes[right].sides)
        for left in range(len(boxes))
        if (right := _next_in_row(boxes, left))
    }
    if sum(parted.values()) < max(_RULED * len(parted), 3):
        return boxes
    joined = dict(enumerate(boxes))
    for left, right in (pair for pair, is_parted in parted.items() if not is_parted):
        first, second = joined.pop(left), joined[right]
        sides = np.r_[np.minimum(first.sides, second.sides)[:2], np.maximum(first.sides, second.sides)[2:]]
        joined[right] = Box(sides, max(first.confidence, second.confidence))
    return list(joined.values())


def _next_in_row(boxes: list[Box], position: int) -> int | None:
    """The nearest box to the right whose middle is level with this one."""
    _, top, _, bottom = boxes[position].sides
    later = range(position + 1, len(boxes))
    return next((n for n in later if top < boxes[n].sides[1::2].mean() < bottom), None)


def _is_parted(marks: Floats, left: Floats, right: Floats) -> bool:
    """Whether a line runs between the two boxes, or through their near ends, and on above or below them."""
    top, bottom = min(left[1], right[1]), max(left[3], right[3])
    near = (left[2] - 0.25 * (left[2] - left[0]), right[0] + 0.25 * (right[2] - right[0]))
    columns, reach = slice(int(min(near)), int(max(near)) + 1), bottom - top
    above, below = (marks[max(int(y), 0) : int(y + 2 * reach), columns] for y in (top - reach, top))
    return bool(max(part.mean(0).max() for part in (above, below)) > 0.85)
