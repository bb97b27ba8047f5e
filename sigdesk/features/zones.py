"""Ways to divide a signature into local regions."""

import numpy as np

from sigdesk.arrays import Floats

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
