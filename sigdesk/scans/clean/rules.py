"""Finds ruled and dotted lines by their regularity, which the network misses where writing runs along one."""

import cv2
import numpy as np
from numpy.polynomial import Polynomial

from sigdesk.arrays import Floats, Integers, Mask, Pixels
from sigdesk.scans.ink import Marks

LEVEL, UPRIGHT = np.pi / 2, np.pi
_SKEW = np.radians(6)
_MOST_LINES = 12


def straight_lines(image: Pixels, angle: float, length: float) -> Floats:
    """Distance and angle of the normal of each line of at least `length` near `angle`, longest first."""
    lines = cv2.HoughLines(image, 1, np.radians(0.25), int(length), None, 0, 0, angle - _SKEW, angle + _SKEW)
    return np.reshape([] if lines is None else lines, (-1, 2))


def bare_rules(marks: Marks, pen: Floats, slack: float) -> Mask:
    """The marks of rules, except where a stroke meets them. A rule wavers by under `slack` pixels."""
    (x, y), strong = marks.xy, marks.tones > 0.3
    image, ruled = marks.image(strong.view(np.uint8)), np.zeros(len(x), bool)
    for direction, along in ((LEVEL, x), (UPRIGHT, y)):
        length = max(0.7 * np.ptp(along), marks.radius, 30)
        for distance, angle in straight_lines(image, direction, 0.7 * length)[:_MOST_LINES]:
            offsets = x * np.cos(angle) + y * np.sin(angle) - distance
            near = np.flatnonzero(~ruled & (np.abs(offsets) < max(0.05 * marks.radius, 4)))
            bare = near[_bare(along[near], offsets[near], marks.tones[near], length, slack)]
            if len(bare) and pen[bare].mean() < 0.85:  # the network must at least be in doubt
                ruled[bare] = True
    return ruled


def _bare(along: Integers, offsets: Floats, tones: Floats, length: float, slack: float) -> Mask:
    thickness = np.bincount(along, tones > 0.3)
    if np.count_nonzero(thickness) < length:
        return np.zeros(len(along), bool)
    usual = np.percentile(thickness[thickness > 0], 35)
    plain = np.flatnonzero((thickness > 0) & (thickness <= 1.3 * usual + 1))
    centres = np.bincount(along, tones * offsets)[plain] / np.bincount(along, tones)[plain]
    line = Polynomial.fit(plain, centres, 1)
    line = Polynomial.fit(plain, centres, 1, w=1 / np.maximum(np.abs(centres - line(plain)), 0.5))
    off_line = np.abs(offsets - line(along)) - usual / 2
    met = np.bincount(along, (tones > 0.3) & (off_line > 1) & (off_line < 2.5)) > 0
    straight = np.percentile(np.abs(centres - line(plain)), 75) < slack
    bare: Mask = straight & ~met[along] & (off_line < 1.5)
    return bare


def rows_of_print(marks: Marks, printed: Mask) -> Mask:
    """Which blots stand in a row with several printed blots of their own size, as dots of a line do."""
    left, top, right, bottom = marks.boxes
    small = (np.maximum(right - left, bottom - top) < 0.2 * marks.radius) & marks.firm
    doubtful, known = np.flatnonzero(small & ~printed)[:1000, None], np.flatnonzero(small & printed)[:3000]
    apart = np.abs(left[doubtful] - left[known])
    level = np.maximum(np.abs(top[doubtful] - top[known]), np.abs(bottom[doubtful] - bottom[known]))
    alike = np.abs(np.log(marks.areas[doubtful] / marks.areas[known])) < 0.4
    in_row = np.zeros(len(printed), bool)
    in_row[doubtful[:, 0]] = (alike & (apart < marks.radius) & (level <= 1 + 0.02 * apart)).sum(1) >= 5
    return in_row
