"""Follows the writer's strokes through print, by colour where that differs and otherwise by their course."""

from dataclasses import replace

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.ink import Marks, darkness, to_grey

_BLACKEST = 262  # a little beyond any darkness, whose density must stay finite
_ALIKE = np.cos(np.radians(8))  # nearer in colour, the unmixing would be mostly noise
_LEAST_SAMPLE = 50
_FIRM = 0.25  # of full ink
_DIRECTIONS = np.arange(8) * np.pi / 8


def through_print(pixels: Pixels, marks: Marks, own: Mask, hidden: Mask, gap: int) -> tuple[Marks, Mask]:
    """The marks without the print's share of their darkness, and which of them are the strokes.

    A stroke goes on under print up to `gap` pixels wide. No mark gets darker, and none is added.
    """
    clear = own & ~hidden
    if min(np.count_nonzero(clear), np.count_nonzero(~own)) < _LEAST_SAMPLE:
        return marks, own
    pen: Floats = marks.values * own
    if pixels.ndim == 3 and (by_colour := _unmixed(pixels, marks, clear, ~own)) is not None:
        near = cv2.dilate(marks.image(own.view(np.uint8)), np.ones((5, 5), np.uint8)).ravel()[marks.places]
        pen = np.where(clear, pen, by_colour * near)
    firm = marks.paper + _FIRM * (marks.level - marks.paper)
    bridges = _bridged(marks.image(pen * (pen > firm)), gap).ravel()[marks.places]
    pen = np.minimum(np.where(~clear & (hidden | own), np.maximum(pen, bridges), pen), marks.values)
    kept = clear | (pen > firm)
    return replace(marks, values=np.where(kept, pen, marks.values)), kept


def _unmixed(pixels: Pixels, marks: Marks, pen: Mask, printed: Mask) -> Pixels | None:
    """Each mark's darkness from the pen alone, given samples of both inks; None if they look alike.

    Inks add their optical densities, so each pixel is a sum of the two.
    """
    densities = -np.log1p(darkness(pixels).reshape(-1, 3)[marks.places] / np.float32(-_BLACKEST))
    inks = np.stack([densities[sample].sum(0) for sample in (pen, printed)])
    inks /= np.linalg.norm(inks, axis=1, keepdims=True)
    if inks[0] @ inks[1] > _ALIKE:
        return None
    amounts = (densities @ np.linalg.pinv(inks)[:, :1]).clip(0)
    return np.asarray(to_grey(cv2.convertScaleAbs(np.expm1(-amounts * inks[0])[None], alpha=_BLACKEST))[0])


def _bridged(ink: Pixels, gap: int) -> Pixels:
    """Closed along straight lines, which joins a stroke's two ends without filling the corners beside it."""
    closed, middle = ink, np.array([gap // 2] * 2)
    for reach in np.round(middle * np.stack([np.cos(_DIRECTIONS), np.sin(_DIRECTIONS)], 1)).astype(int):
        line = np.zeros((gap | 1,) * 2, np.uint8)
        cv2.line(line, (middle - reach).tolist(), (middle + reach).tolist(), (1,))
        closed = cv2.max(closed, cv2.morphologyEx(ink, cv2.MORPH_CLOSE, line | line[::-1, ::-1]))
    return closed
