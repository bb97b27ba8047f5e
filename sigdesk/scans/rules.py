"""Finds ruled lines by their straightness, which the network judges poorly where writing runs along one."""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.ink import Marks

_SKEW = np.radians(6)
_MOST_LINES = 12


def straight_lines(image: Pixels, angle: float, length: float) -> Floats:
    """Distance and angle of the normal of each line of at least `length` near `angle`, longest first."""
    lines = cv2.HoughLines(image, 1, np.radians(0.25), int(length), None, 0, 0, angle - _SKEW, angle + _SKEW)
    return np.reshape([] if lines is None else lines, (-1, 2))


def bare_rules(marks: Marks, pen: Floats) -> Mask:
    """The marks of level rules, except in the columns where a stroke meets them."""
    x, y = marks.xy
    strong, width = marks.tones > 0.3, int(np.ptp(x)) + 1
    band, ruled = max(0.05 * marks.radius, 4), np.zeros(len(x), bool)
    for distance, angle in straight_lines(marks.image(strong.view(np.uint8)), np.pi / 2, 0.5 * width)[
        :_MOST_LINES
    ]:
        offsets = y - (distance - x * np.cos(angle)) / np.sin(angle)
        near = strong & (np.abs(offsets) < band)
        thickness = np.bincount(x[near], minlength=marks.shape[1])
        if np.count_nonzero(thickness) < 0.85 * width:
            continue
        usual = np.percentile(thickness[thickness > 0], 35)
        bare = (thickness > 0) & (thickness <= 1.3 * usual + 1)
        columns = np.flatnonzero(bare)
        centres = np.bincount(x[near], offsets[near], len(bare))[bare] / thickness[bare]
        line = np.polynomial.Polynomial.fit(columns, centres, 1)
        wobble = np.percentile(np.abs(centres - line(columns)), 75)
        on_line = bare[x] & (np.abs(offsets - line(x)) <= usual / 2 + 1.5)
        # A hand cannot hold a line this straight, and the network must at least be in doubt.
        if wobble < 0.5 + 0.001 * width and on_line.any() and pen[on_line].mean() < 0.9:
            ruled |= on_line
    return ruled
