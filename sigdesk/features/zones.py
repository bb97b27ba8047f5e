"""Ways to divide a signature into local regions."""

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.features.pixels import shares

Zone = tuple[slice, slice]


def gravity_cells(ink: Floats, depth: int) -> list[Zone]:
    """4**depth cells, from splitting in four at the ink's centre of gravity `depth` times."""
    cells = [(slice(0, ink.shape[0]), slice(0, ink.shape[1]))]
    for _ in range(depth):
        cells = [
            (part_rows, part_columns)
            for rows, columns in cells
            for part_rows in _halves(rows, ink[rows, columns].sum(axis=1))
            for part_columns in _halves(columns, ink[rows, columns].sum(axis=0))
        ]
    return cells


def _halves(span: slice, mass: Floats) -> tuple[slice, slice]:
    centre = np.average(np.arange(len(mass)) + 0.5, weights=mass) if mass.any() else len(mass) / 2
    cut = span.start + round(float(centre))
    return slice(span.start, cut), slice(cut, span.stop)


def overlapping_zones(shape: tuple[int, ...]) -> list[Zone]:
    """Twelve zones, 3 down by 4 across, each overlapping its neighbours by 60%."""
    return [(rows, columns) for rows in _spans(shape[0], 3) for columns in _spans(shape[1], 4)]


def _spans(length: int, count: int) -> list[slice]:
    size = length / (1 + 0.4 * (count - 1))
    return [slice(round(0.4 * size * n), round(0.4 * size * n + size)) for n in range(count)]


def zone_histograms(codes: Integers, counted: Integers) -> Floats:
    """The share of each of the `counted` 8-bit codes in each overlapping zone, concatenated."""
    counts = [np.bincount(codes[zone].ravel(), minlength=256) for zone in overlapping_zones(codes.shape)]
    return shares(np.array(counts)[:, counted]).ravel()
