"""Recognises other writing, such as a date or a second signature, that was cropped in with a signature.

Gaps in the ink propose what to leave out, and the outlines choose among them.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask
from sigdesk.checks.outline import CELL, UPRIGHT, inked_cells, outline_of_parts, outlines, reduced
from sigdesk.checks.repairs import explains, with_ink
from sigdesk.findings.outcome import Side
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.signature import RADIUS, Signature

_GAPS = 5  # tried in each direction
_KEPT = (0.2, 0.985)  # shares of the ink
_OVERHANG = 0.25 * RADIUS / CELL
_BETTER = 0.05


def surplus_side(questioned: Signature, references: Sequence[Signature], network: Network) -> Side | None:
    """Where writing lies that is no part of the signature, if any does."""
    x, y, weights = questioned.derived(inked_cells)
    cells = np.zeros(questioned.derived(reduced, CELL).shape, np.uint8)
    cells[y, x] = 1
    blots = cv2.connectedComponents(cells)[1][y, x].astype(np.intp) - 1
    choices = [
        (side, kept[blots])
        for place, sides in ((x, (Side.LEFT, Side.RIGHT)), (y, (Side.TOP, Side.BOTTOM)))
        for beyond in _splits(place, blots, weights)
        for side, kept in zip(sides, (beyond, ~beyond), strict=True)
        if _KEPT[0] < weights @ kept[blots] / weights.sum() < _KEPT[1]
    ]
    if not choices:
        return None
    parts = outline_of_parts(questioned, np.array([blots >= 0, *(kept for _, kept in choices)]))
    others = outlines(references).untrimmed()
    longer = others.elongations - parts.elongations
    fits = others.as_part_of(parts)[..., UPRIGHT].max(2) - 0.15 * np.abs(longer)
    whole, *each = np.sort(fits, axis=0)[-3:].mean(0)
    if max(each) < whole + _BETTER:
        return None
    side, kept = choices[np.argmax(each)]
    cells[y, x] = kept
    near = cv2.dilate(cells, np.ones((3, 3), np.uint8)).repeat(CELL, 0).repeat(CELL, 1)
    height, width = questioned.ink.shape
    rest = with_ink(questioned, questioned.ink * near[:height, :width])
    return side if explains(rest, questioned, references, network) else None


def _splits(place: Integers, blots: Integers, weights: Floats) -> Iterator[Mask]:
    """For each of the widest gaps along one axis, the blots that lie beyond it."""
    low, high = np.full(blots.max() + 1, place.max()), np.zeros(blots.max() + 1, int)
    np.minimum.at(low, blots, place)
    np.maximum.at(high, blots, place)
    order = np.argsort(low + high)
    gaps = np.minimum.accumulate(low[order][::-1])[::-1][1:] - np.maximum.accumulate(high[order])[:-1]
    before = np.cumsum(np.bincount(blots, weights)[order])[:-1] / weights.sum()
    possible = np.flatnonzero((gaps > -_OVERHANG) & (np.maximum(before, 1 - before) < _KEPT[1]))
    for position in possible[np.argsort(-gaps[possible])[:_GAPS]]:
        yield np.argsort(order) > position
