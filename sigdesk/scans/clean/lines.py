"""What is too straight for the segmenter's small view to tell: long lines, and the baseline of type."""

import numpy as np

from sigdesk.arrays import Floats, Mask
from sigdesk.scans.ink import Marks

_STEEPEST = 0.06
_OFF_LINE = 1.0  # pixels
_LETTERS, _LEAST_LETTER = 5, 16  # how many, and how many pixels high
_SEEN = 0.55  # of the region's width; strokes hide the rest


def straight_line(marks: Marks) -> Mask:
    """The marks of the longest line across the region, if any, without the strokes that cross it."""
    (x, y), width = marks.xy, marks.shape[1]
    if len(x) < width * _SEEN:
        return np.zeros(len(x), bool)
    # A run is an unbroken column of marks. A rule's runs are all short, and their middles line up.
    order = np.lexsort((y, x))
    runs = np.empty(len(x), np.intp)
    runs[order] = np.cumsum(np.r_[0, (np.diff(y[order]) != 1) | (np.diff(x[order]) != 0)])
    lengths, ink = np.bincount(runs), np.bincount(runs, marks.values)
    columns, middles = np.bincount(runs, x) / lengths, np.bincount(runs, y * marks.values.astype(float)) / ink
    offsets = max(
        (_from_fullest_row(middles - slope * (columns - width)) for slope in _slopes(width)),
        key=lambda offsets: np.count_nonzero(offsets < _OFF_LINE),
    )
    on_line = offsets < _OFF_LINE
    is_bare: Mask = ((offsets < 2 * _OFF_LINE) & (lengths <= np.median(lengths[on_line]) + 1))[runs]
    return is_bare & bool(on_line.sum() > _SEEN * width)


def overhangs(marks: Marks, line: Mask, writing: Mask) -> bool:
    """Whether the line reaches past the rest of the writing at either end, as a printed one does."""
    along, rest = marks.xy[0][line], marks.xy[0][writing & ~line]
    if not rest.size or along.min() == 0 or along.max() == marks.shape[1] - 1:
        return True
    return bool(max(rest.min() - along.min(), along.max() - rest.max()) > 0.02 * marks.shape[1])


def lone_strokes(marks: Marks, doubted: Mask) -> Mask:
    """The doubted marks that are straight strokes within the region, if there is little else in doubt.

    Print comes as many letters, or as lines that run out of the region or round a corner.
    """
    stretches, found = marks.only(doubted), np.zeros_like(doubted)
    if doubted.any() and (stretches.areas > _LEAST_LETTER).sum() < _LETTERS:
        sides = stretches.boxes[2:] - stretches.boxes[:2]
        found[doubted] = ((sides.max(0) > 4 * sides.min(0)) & ~stretches.cut_off)[stretches.blots]
    return found


def is_typeset(marks: Marks, chosen: Mask) -> bool:
    """Whether most of the chosen ink is in letters that share a baseline and their heights, to the pixel."""
    _, top, _, bottom = marks.boxes
    ink = np.bincount(marks.blots, chosen)
    letters = np.flatnonzero((ink > 0) & (bottom - top >= _LEAST_LETTER) & ~marks.cut_off)
    level = np.abs(bottom[letters, None] - bottom[letters]) <= _OFF_LINE
    level &= (level & (np.abs(top[letters, None] - top[letters]) <= _OFF_LINE)).sum(1) > 1
    return bool(((level.sum(1) >= _LETTERS) & (level @ ink[letters] > 0.8 * ink.sum())).any())


def _slopes(width: int) -> Floats:
    return np.arange(-_STEEPEST, _STEEPEST, 1.5 * _OFF_LINE / width)


def _from_fullest_row(heights: Floats) -> Floats:
    """Each height's distance from the middle of the two rows that hold most."""
    heights = heights - heights.min()
    counts = np.convolve(np.bincount(heights.astype(np.intp)), (1, 1))
    return np.asarray(np.abs(heights - counts.argmax()))
