"""Tells the writer's marks from type, rules, boxes, stamps and security patterns."""

from typing import NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.clean.colours import Inks, main_hues
from sigdesk.scans.clean.rules import LEVEL, UPRIGHT, bare_rules, rows_of_print, straight_lines
from sigdesk.scans.ink import Marks, resized
from sigdesk.scans.segmenter import segment

_WORKING_RADIUS = 72
_TYPE_HEIGHT = 10
_LARGEST_VIEW = 1_500_000
_LEAST_PRINT = 0.008


class Sorting(NamedTuple):
    written: Mask
    """For each mark, whether it is handwriting."""
    overprinted: Mask
    """For each mark, whether print lies there too."""


def sort_marks(marks: Marks, pixels: Pixels, on_page: bool) -> Sorting | None:
    """None for a clean crop, which is then left exactly as it is."""
    if not marks.firm.any():
        return None
    foreign = bare = np.zeros(len(marks.places), bool)
    if pixels.ndim == 3 and len(hues := main_hues(marks, pixels)) > 1:
        foreign, bare = _other_inks(marks, Inks(marks, pixels, hues))
    mixed = foreign.any()
    if not (on_page or mixed or may_hold_print(marks)):
        return None
    pen, printed = np.zeros((2, len(bare)), np.float32)
    pen[~bare], printed[~bare] = _ask_network(marks.only(~bare).levelled() if mixed else marks)
    if mixed:  # colour has spoken too
        pen **= np.where(foreign, 1.3, 0.4)
    if on_page:
        # A box often clips the next line's letters to slivers, which could pass for anything.
        _, top, _, bottom = marks.boxes
        slivers = ((top == 0) | (bottom == marks.shape[0])) & (bottom - top < 0.1 * marks.radius)
        pen = np.where(slivers[marks.blots], pen**8, pen)
    printed_blots = marks.blot_means(pen) < 0.3
    if (
        not (on_page or mixed)
        and printed_blots[marks.blots].mean() > 0.35
        and _is_lettered_by_hand(marks, pen)
    ):
        return None
    # The network takes some straight pen strokes for print, so more than its word on those is needed.
    if not (mixed or _is_plainly_printed(marks, printed_blots) or bare_rules(marks, pen, 0.48).any()):
        return None
    pen[bare_rules(marks, pen, 0.5 + 0.004 * marks.radius)] = 0
    pen[rows_of_print(marks, printed_blots)[marks.blots]] = 0
    # A blot is mostly all pen or all print, so its pixels vote; only mixed blots are cut.
    votes = marks.blot_means(pen)[marks.blots]
    large = marks.areas[marks.blots] > (0.25 * marks.radius) ** 2
    written = (votes > 0.97) | (((votes > 0.3) | large) & (pen > np.where(votes > 0.7, 0.25, 0.45)))
    return Sorting(written, printed > 0.5)


def _other_inks(marks: Marks, inks: Inks) -> tuple[Mask, Mask]:
    """The marks in colours that, seen alone, look printed; and those of them that hide no stroke."""
    likeness = {}
    for ink in np.unique(inks.of_mark):
        alone = marks.only(inks.of_mark == ink).levelled()
        likeness[ink] = np.average(_ask_network(alone)[0], weights=alone.tones + 1e-6)
    pen = max(likeness, key=likeness.__getitem__)
    others = [ink for ink in likeness if likeness[ink] < 0.75 * likeness[pen]]
    bare = np.zeros(len(marks.places), bool)
    for other in others:
        bare |= inks.cannot_hide(pen, other)
    return np.isin(inks.of_mark, others), bare


def _is_plainly_printed(marks: Marks, printed_blots: Mask) -> bool:
    """Whether the print includes letters, dots or a scanner's edge, or is most of what there is."""
    left, top, right, bottom = marks.boxes
    small = np.maximum(right - left, bottom - top) < 0.8 * marks.radius
    (height, width), rim = marks.shape, 0.06 * marks.radius
    at_rim = (right < rim) | (bottom < rim) | (left > width - rim) | (top > height - rim)
    shares = np.bincount(marks.blots, marks.tones) / marks.tones.sum() * (printed_blots & marks.firm)
    return bool(shares[small | at_rim].sum() > _LEAST_PRINT or shares.sum() > 0.35)


def _is_lettered_by_hand(marks: Marks, pen: Floats) -> bool:
    """The network takes some neat hands for type, so one row of letters must be type beyond doubt."""
    letters = marks.firm & (marks.areas > 0.01 * marks.areas.sum())
    left, top, right, bottom = marks.boxes[:, letters]
    doubted = (bottom - top)[marks.blot_means(pen)[letters] < 0.3]
    if len(left) < 4 or not doubted.size or (right - left).max() > 0.6 * (right.max() - left.min()):
        return False
    height, middle = np.median(bottom - top), (left + right) / 2
    # A typed label beside a signature is smaller than it, and a typed name lies under it.
    if np.median(doubted) < 0.6 * (bottom - top).max() or bottom.max() - top.min() > 2 * height:
        return False
    if pen.mean() > 0.05:
        return True
    levelled = bottom - np.linspace(-0.06, 0.06, 61)[:, None] * middle
    on_line = np.abs(levelled[:, :, None] - levelled[:, None]) <= max(1, 0.025 * height)
    return bool(on_line.mean(2).max() < 0.7)


def may_hold_print(marks: Marks) -> bool:
    """A quick look for rows of letters or dots, straight lines and solid shapes."""
    counted = marks.firm & (marks.areas >= (0.015 * marks.radius) ** 2)
    left, top, right, bottom = marks.boxes[:, counted]
    width, height = right - left, bottom - top
    clipped = (top == 0) | (bottom == marks.shape[0]) | (left == 0) | (right == marks.shape[1])
    solid = (marks.areas[counted] > 0.35 * width * height) & (
        marks.areas[counted] > (0.06 * marks.radius) ** 2
    )
    if len(left) > 16 or (clipped & solid).any() or (clipped & (height < 0.3 * marks.radius)).sum() >= 2:
        return True
    gap, slack = left - right[:, None], 0.5 + 0.06 * height
    beside = (gap >= -1) & (gap < np.maximum(np.maximum(height, width), 0.15 * marks.radius))
    level = np.abs(bottom - bottom[:, None]) <= np.maximum(slack, 1)
    alike = (height < 1.6 * height[:, None]) & (height[:, None] < 1.6 * height)
    np.fill_diagonal(beside, False)
    return (beside & level & alike).any(1).sum() >= 2 or _has_lines_or_solids(marks)


def _has_lines_or_solids(marks: Marks) -> bool:
    shrink = min(_WORKING_RADIUS / max(marks.radius, 1), 1)
    chosen = (marks.tones > 0.25) & marks.firm[marks.blots]
    x, y = ((position[chosen] * shrink).astype(np.intp) for position in marks.xy)
    small = np.zeros((np.ptp(y) + 1, np.ptp(x) + 1), np.uint8)
    small[y - y.min(), x - x.min()] = 1
    if cv2.countNonZero(cv2.erode(small, np.ones((9, 9), np.uint8))) > 0.03 * cv2.countNonZero(small):
        return True
    height, width = small.shape
    level, upright = (LEVEL, 0.7 * width), (UPRIGHT, max(0.9 * height, 60))
    return any(len(straight_lines(small, angle, length)) for angle, length in (level, upright))


def type_height(marks: Marks) -> float | None:
    """The height of the usual letter, if there are enough of them to be type."""
    left, top, right, bottom = marks.boxes[:, marks.firm]
    heights = (bottom - top)[(bottom - top >= 6) & (right - left >= 3)]
    return float(np.median(heights)) if len(heights) >= 25 else None


def _working_scale(marks: Marks) -> float:
    """A signature at the size the network knows, unless type shows that it is a small part of the view."""
    # A long, low signature is shown larger, or its letters would be as small as type.
    radius = np.clip(15 * marks.radius / max(marks.xy[1].std(), 1), _WORKING_RADIUS, 95)
    scale = max(radius / max(marks.radius, 1), 0.8 * _TYPE_HEIGHT / (type_height(marks) or np.inf))
    return float(min(scale, 1.25, (_LARGEST_VIEW / np.prod(marks.shape)) ** 0.5))


def _ask_network(marks: Marks) -> tuple[Floats, Floats]:
    """For each mark, the probability of pen and of print."""
    (x, y), scale = marks.xy, _working_scale(marks)
    solid = marks.firm[marks.blots] | (marks.areas[marks.blots] > 30) | ~marks.firm.any()
    left, top = x[solid].min(), y[solid].min()
    view = marks.image(marks.tones)[top : y[solid].max() + 1, left : x[solid].max() + 1]
    small = cv2.copyMakeBorder(resized(view, scale), 8, 8, 8, 8, cv2.BORDER_CONSTANT)
    found = segment(small)
    columns = np.clip((x - left + 0.5) * scale + 8, 0, small.shape[1] - 1).astype(np.intp)
    rows = np.clip((y - top + 0.5) * scale + 8, 0, small.shape[0] - 1).astype(np.intp)
    # The network says nothing of blank paper, so a stroke's faint edge takes its neighbours' answer.
    weights = small**2 + 1e-6
    total = cv2.GaussianBlur(weights, (3, 3), 0.6)[rows, columns]
    pen, printed = (cv2.GaussianBlur(p * weights, (3, 3), 0.6)[rows, columns] / total for p in found[:2])
    return pen, printed
