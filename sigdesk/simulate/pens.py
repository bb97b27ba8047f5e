"""Redraws ink as another pen would have left it: pencil, ballpoint, felt tip, fountain pen or a signing pad.

Ink is float32 at the common scale, from 0 for paper to 1 for the darkest line.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator
from skimage.morphology import skeletonize

from sigdesk.arrays import Floats

Pen = Callable[[Floats, Generator], Floats]
"""From a line one pixel wide, whose values are the pressure along it (about 1), to ink."""

MARGIN = 10
"""The room that the broadest pen needs around a line."""


def noise(rng: Generator, shape: tuple[int, ...], cell: float, channels: int = 1) -> Floats:
    """Smooth unit noise that changes over about `cell` pixels."""
    knots = rng.standard_normal((int(shape[0] / cell) + 2, int(shape[1] / cell) + 2, channels), np.float32)
    return cv2.resize(knots, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def trace(ink: Floats) -> Floats:
    """The line along the middle of the strokes. The ink laid down there stands for the pressure."""
    soft = cv2.GaussianBlur(ink, (0, 0), 1.1)
    crest = cv2.dilate(soft, np.ones((7, 7), np.uint8))
    middle = skeletonize((soft > 0.5 * crest) & (soft > 0.08))  # type: ignore[no-untyped-call]
    laid = cv2.GaussianBlur(ink, (0, 0), 2.5)
    if not middle.any():
        return ink
    line: Floats = np.minimum(laid / np.median(laid[middle]), 1.3) * middle
    return line


def _stroked(line: Floats, width: float, response: float, edge: float = 1.0) -> tuple[Floats, Floats]:
    """How much of each pixel a nib of this width covers, and the pressure there.

    The width goes as pressure to the power `response`, and the edge fades over `edge` pixels.
    """
    on = (line > 0).view(np.uint8)
    reach = (2 * int(width / 2 + edge) + 3,) * 2
    pressure = cv2.blur(line, reach) / (cv2.blur(on.astype(np.float32), reach) + 1e-6)
    away = cv2.GaussianBlur(cv2.distanceTransform(1 - on, cv2.DIST_L2, 5), (5, 5), 0.9)
    half = np.maximum(width / 2 * (1 + response * (pressure - 1)), 0.9)
    return np.clip((half + 0.3 - away) / edge + 0.5, 0, 1), pressure


def _width(rng: Generator, least: float, most: float) -> float:
    return float(np.exp(rng.uniform(np.log(least), np.log(most))))


def pencil(line: Floats, rng: Generator) -> Floats:
    """Graphite catches on the paper's tooth, and fills it only under pressure."""
    cover, pressure = _stroked(line, _width(rng, 2.2, 10), rng.uniform(0.2, 0.7), rng.uniform(1.2, 3))
    laid = 1 + rng.uniform(0.3, 0.9) * (pressure - 1) + 0.12 * noise(rng, line.shape, 40)
    tooth = rng.uniform(0.1, 0.35) * noise(rng, line.shape, rng.uniform(1.6, 3.5))
    ink: Floats = np.clip(cover * (laid * rng.uniform(0.6, 0.95) + tooth) - 0.04, 0, 1)
    return ink


def ballpoint(line: Floats, rng: Generator) -> Floats:
    """It fades where it is pressed lightly, and may skip."""
    cover, pressure = _stroked(line, _width(rng, 2, 6.5), rng.uniform(0.2, 0.8), rng.uniform(1, 1.8))
    flow = 1 + rng.uniform(0.3, 1.1) * (pressure - 1)
    flow += rng.uniform(0.03, 0.28) * noise(rng, line.shape, rng.uniform(5, 30))
    ink: Floats = cover * np.clip(flow + rng.uniform(0, 0.14) * noise(rng, line.shape, 2.5), 0, 1)
    return ink


def felt_tip(line: Floats, rng: Generator) -> Floats:
    """Broad and wet, so that it bleeds into corners and closes small loops."""
    cover, _ = _stroked(line, _width(rng, 5, 15), rng.uniform(0, 0.7))
    bled = cv2.GaussianBlur(cover, (0, 0), rng.uniform(0.8, 2))
    bled = bled * (1 + rng.uniform(0, 0.12) * noise(rng, line.shape, 3))
    tone = np.clip(0.95 + rng.uniform(0, 0.15) * noise(rng, line.shape, 25), 0.3, 1)
    ink: Floats = np.clip((bled - 0.45) * rng.uniform(1.5, 4) + 0.5, 0, 1) * tone
    return ink


def fountain_pen(line: Floats, rng: Generator) -> Floats:
    """A nib that is broader one way than the other, with watery ink."""
    cover, pressure = _stroked(line, _width(rng, 2.2, 5.5), rng.uniform(0.3, 0.9), rng.uniform(1, 2))
    tip = np.round(rng.normal(0, 1.1, 2).clip(-2, 2)).astype(int)
    nib = cv2.line(np.zeros((5, 5), np.uint8), (2 - tip).tolist(), (2 + tip).tolist(), (1,))
    tone = 0.9 + rng.uniform(0, 0.5) * (pressure - 1) + rng.uniform(0, 0.22) * noise(rng, line.shape, 20)
    ink: Floats = cv2.dilate(cover, nib) * np.clip(tone, 0.2, 1)
    return ink


def pad(line: Floats, rng: Generator) -> Floats:
    """A line of one width and tone, as a screen or a fineliner draws it."""
    return _stroked(line, _width(rng, 2, 9), 0, rng.uniform(1, 1.8))[0]


PENS: dict[str, Pen] = {
    "pencil": pencil,
    "ballpoint": ballpoint,
    "felt tip": felt_tip,
    "fountain pen": fountain_pen,
    "pad": pad,
}


def any_pen(line: Floats, rng: Generator) -> Floats:
    return list(PENS.values())[rng.integers(len(PENS))](line, rng)


def reinked(ink: Floats, rng: Generator) -> Floats:
    """The same writing in a pen drawn at random. Leave `MARGIN` around the ink, or a broad pen is cut."""
    return any_pen(trace(ink), rng)
