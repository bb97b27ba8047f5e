"""Charts and pictures in the form that style.typ lays out."""

from base64 import b64encode
from typing import Any

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.plots.chart import Axis, Chart, Series

_LONGEST_SIDE = 1400  # pixels: over 300 dpi at the size that the report prints a signature


class Svg(str):
    """Markup made here, with no user's text in it."""


def drawn(chart: Chart) -> dict[str, Any]:
    """Places are fractions of each axis."""
    return {
        "title": chart.title,
        "x": _axis(chart.x),
        "y": _axis(chart.y),
        "series": [_series(each, chart) for each in chart.series],
    }


def pictured(pixels: Pixels, photograph: bool = False, longest: int = _LONGEST_SIDE) -> dict[str, Any]:
    """Lossless, unless it is a `photograph` of paper, whose grain would make the file ten times larger."""
    height, width = pixels.shape[:2]
    shrink = longest / max(width, height)
    if shrink < 1:
        size = (max(1, round(width * shrink)), max(1, round(height * shrink)))
        pixels = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    kind = "jpeg" if photograph else "png"
    _, encoded = cv2.imencode(f".{kind}", pixels[..., ::-1] if pixels.ndim == 3 else pixels)
    # Typst takes only text as input, and evidence should not pass through temporary files.
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/{kind};base64,{b64encode(encoded.tobytes()).decode()}"/></svg>'
    )
    return {"svg": Svg(svg), "width": width, "height": height}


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
    places = points[np.isfinite(points).all(1)].tolist()
    return {"label": series.label, "colour": series.colour, "mark": series.mark, "points": places}
