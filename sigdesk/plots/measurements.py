"""Width, height, proportion and slant, for the examiner's eye. None of them enters a likelihood ratio."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.scans.signature import Signature

MM_PER_INCH = 25.4


@dataclass(frozen=True)
class Size:
    width: float
    height: float
    in_mm: bool
    """Otherwise in the pixels of the page."""
    slant: float
    """Of the upright strokes, in degrees from the vertical; positive leans right."""

    @property
    def proportion(self) -> float:
        return self.width / self.height


@dataclass(frozen=True)
class Measurement:
    name: str
    unit: str
    questioned: float
    low: float
    high: float
    """The least and the greatest among the references. All three are rounded as they are shown."""

    @property
    def within(self) -> bool:
        return self.low <= self.questioned <= self.high

    def cells(self) -> tuple[str, str, str, str]:
        """Name, questioned value, the references' range and where the one lies in the other."""
        place = "within" if self.within else "below" if self.questioned < self.low else "above"
        value, low, high = (f"{v:g}".replace("-", "−") for v in (self.questioned, self.low, self.high))
        span = low if low == high else f"{low} to {high}"
        return self.name, value + self.unit, span + self.unit, place


def measure(signature: Signature, dpi: float | None = None) -> Size:
    dpi = dpi or signature.dpi
    _, _, width, height = signature.derived(_ink_box)
    step = _page_pixels(signature) * (MM_PER_INCH / dpi if dpi else 1)
    return Size(width * step, height * step, bool(dpi), signature.derived(_slant))


def compare(questioned: Signature, references: Sequence[Signature]) -> list[Measurement]:
    return compare_sizes(measure(questioned), [measure(each) for each in references])


def compare_sizes(questioned: Size, references: Sequence[Size]) -> list[Measurement]:
    """Width and height are left out unless every resolution is known: pixels of two scans do not compare."""
    sizes = [questioned, *references]
    quantities = [("width", " mm", 1), ("height", " mm", 1)] if all(size.in_mm for size in sizes) else []
    measurements = []
    for name, unit, digits in (*quantities, ("proportion", " : 1", 2), ("slant", "°", 0)):
        value, *known = (round(getattr(size, name), digits) + 0.0 for size in sizes)
        measurements.append(Measurement(name.capitalize(), unit, value, min(known), max(known)))
    return measurements


def one_scale(signatures: Sequence[Signature]) -> tuple[list[float], bool]:
    """The size of a pixel of each one's ink on a common chart, and whether that is its true size in mm.

    Unless every resolution is known they stay at the common scale, where each has the same spread of ink.
    """
    true_sizes = [_page_pixels(each) * MM_PER_INCH / each.dpi for each in signatures if each.dpi]
    return (true_sizes, True) if len(true_sizes) == len(signatures) else ([1.0] * len(signatures), False)


def _ink_box(signature: Signature) -> Sequence[int]:
    return cv2.boundingRect((signature.ink > 0.1).view(np.uint8))


def _page_pixels(signature: Signature) -> float:
    return float(abs(np.linalg.det(signature.to_page[:, :2])) ** 0.5)


def _slant(signature: Signature) -> float:
    """The median lean of the ink's edges, each weighted by the squared cosine of its lean.

    Underlines and connecting strokes so count for little. A peak of the leans would not do: it jumps
    between the downstrokes and a rising baseline from one signature to the next.
    """
    smooth = cv2.GaussianBlur(signature.ink, (0, 0), 1.5)
    across, down = (cv2.Scharr(smooth, cv2.CV_32F, dx, 1 - dx)[smooth > 0.05] for dx in (1, 0))
    leans = (np.degrees(np.arctan2(down, across)) + 90) % 180 - 90
    return float(np.quantile(leans, 0.5, weights=across**2 + 1e-9, method="inverted_cdf"))
