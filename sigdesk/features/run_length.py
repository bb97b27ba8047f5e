"""Black and white run-length distributions (Bouamra and Zoghbi, 2016, chapter 3)."""

import numpy as np

from sigdesk.arrays import Floats, Integers, Mask
from sigdesk.features.pen import even_pen
from sigdesk.features.pixels import shares
from sigdesk.scans.signature import Signature

COLOURS = ("black", "white")
DIRECTIONS = ("horizontal", "vertical", "right diagonal", "left diagonal")
LONGEST = 100
_OUTSIDE = 2


def count_runs(black: Mask) -> Integers:
    """How many runs there are of each colour, direction and length from 1: shape (2, 4, LONGEST)."""
    height, width = black.shape
    stride = width + 2
    framed = np.full((height + 3, stride), _OUTSIDE, np.uint8)
    framed[1 : height + 1, 1:-1] = ~black
    flat = framed.ravel()
    counts = []
    # In the flattened frame a direction is a fixed step, and the frame ends every line.
    for step in (1, stride, stride - 1, stride + 1):
        lines = flat[: len(flat) // step * step].reshape(-1, step).T.ravel()
        ends = np.flatnonzero(lines[1:] != lines[:-1])
        cells = lines[ends[1:]] * np.intp(LONGEST + 1) + np.minimum(np.diff(ends) - 1, LONGEST)
        counts.append(np.bincount(cells, minlength=3 * (LONGEST + 1)).reshape(3, -1)[:2, :LONGEST])
    return np.stack(counts, axis=1)


def run_lengths(black: Mask) -> Floats:
    """The share of runs of each length, per colour and direction: shape (2, 4, LONGEST)."""
    return shares(count_runs(black))


def signature_run_lengths(signature: Signature) -> Floats:
    """The distributions that the `run-length` method compares, and the plots show."""
    return run_lengths(even_pen(signature))
