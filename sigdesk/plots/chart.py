"""A plot as plain data, which the window draws with pyqtgraph and the report as vectors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from sigdesk.arrays import Floats

# After Okabe and Ito's palette, which stays distinct under colour blindness, on light and dark alike.
BLUE = "#2a83c4"
VERMILION = "#d55e00"
ORANGE = "#e69f00"
GREEN = "#009e73"
PURPLE = "#b45d9a"
GREY = "#8a929c"
PALETTE = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, GREY)


class Mark(StrEnum):
    LINE = "line"
    DASHED = "dashed"
    DOTS = "dots"
    BAND = "band"


@dataclass(frozen=True, eq=False)
class Series:
    label: str
    """For the legend; empty to stay out of it."""
    x: Floats
    y: Floats
    colour: str
    mark: Mark = Mark.LINE
    upper: Floats | None = None
    """A band is the translucent fill from `y` up to this."""


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()
    """Places and their text. Axes are linear: for another scale, transform the data and name the ticks."""

    def marks(self) -> tuple[tuple[float, str], ...]:
        """The given ticks, or round numbers within the range."""
        if self.ticks:
            return self.ticks
        rough = (self.high - self.low) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
        steps = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return tuple((n * step, f"{n * step:g}".replace("-", "−")) for n in steps)


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    """Drawn in order, the last on top."""


def against_references(x: Floats, questioned: Floats, references: Floats, mark: Mark) -> list[Series]:
    """The questioned values over the band that the references, one to a row, span."""
    return [
        Series("Range of the references", x, references.min(0), BLUE, Mark.BAND, references.max(0)),
        Series("Questioned", x, np.asarray(questioned), VERMILION, mark),
    ]
