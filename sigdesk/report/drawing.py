"""Charts and pictures in the form that style.typ lays out."""

from base64 import b64encode
from typing import Any

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.plots.chart import Axis, Chart, Series

_PIXELS_PER_MM = 250 / 25.4  # 250 dpi
_QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 85)


class Svg(str):
    """Markup made here, with no user's text in it."""


class Points(list[list[float]]):
    """Numbers alone, so they need no searching for text that cannot be printed."""


def drawn(chart: Chart) -> dict[str, Any]:
    """Places are fractions of each axis."""
    return {
        "title": chart.title,
        "x": _axis(chart.x),
        "y": _axis(chart.y),
        "series": [_series(each, chart) for each in chart.series],
    }


def reduced(pixels: Pixels, width_mm: float, height_mm: float) -> Pixels:
    """With no more pixels than it needs to fill a box of this size in print."""
    height, width = pixels.shape[:2]
    shrink = _PIXELS_PER_MM * min(width_mm / width, height_mm / height)
    size = (max(1, round(width * shrink)), max(1, round(height * shrink)))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) if shrink < 1 else pixels


def pictured(pixels: Pixels, width_mm: float, height_mm: float) -> dict[str, Any]:
    """To fill a box of this size. It is a JPEG, which passes into the PDF as it is."""
    height, width = pixels.shape[:2]
    pixels = reduced(pixels, width_mm, height_mm)
    _, encoded = cv2.imencode(".jpeg", pixels[..., ::-1] if pixels.ndim == 3 else pixels, _QUALITY)
    # Typst takes only text as input, and evidence should not pass through temporary files.
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/jpeg;base64,{b64encode(encoded.tobytes()).decode()}"/></svg>'
    )
    return {"svg": Svg(svg), "width": width, "height": height, "box": (width_mm, height_mm)}


def _fraction(values: Floats | float, axis: Axis) -> Floats:
    fractions: Floats = (np.asarray(values, float) - axis.low) / (axis.high - axis.low)
    return fractions.round(4)


def _axis(axis: Axis) -> dict[str, Any]:
    return {"label": axis.label, "ticks": [(float(_fraction(at, axis)), text) for at, text in axis.marks()]}


def _series(series: Series, chart: Chart) -> dict[str, Any]:
    x, y = series.x, series.y
    if series.upper is not None:
        x, y = np.concatenate([x, x[::-1]]), np.concatenate([y, series.upper[::-1]])
    points = np.stack([_fraction(x, chart.x), _fraction(y, chart.y)], 1)
    places = Points(points[np.isfinite(points).all(1)].tolist())
    return {"label": series.label, "colour": series.colour, "mark": series.mark, "points": places}
