"""What is written by hand on simulated pages: signatures, and words that are no signature."""

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.simulate.pages.printing import drawn
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread, stretched, warped
from sigdesk.simulate.pages.stock import STOCK_RADIUS, Stock, line_of_words

_BLACK, _BLUE, _NAVY = (0.12, 0.12, 0.13), (0.17, 0.22, 0.68), (0.12, 0.14, 0.4)
_INKS = (*[_BLACK] * 7, *[_BLUE] * 4, *[_NAVY] * 3, (0.3, 0.2, 0.55), (0.75, 0.15, 0.2), (0.1, 0.45, 0.3))


class Writer:
    """One person with one pen, at one sheet."""

    def __init__(self, sheet: Sheet, stock: Stock, rng: Generator) -> None:
        self.sheet, self.rng = sheet, rng
        self.signer, self.hand = stock.signer(rng), pick(rng, stock.hands)
        self.colour = np.clip(np.add(pick(rng, _INKS), rng.normal(0, 0.03, 3) + rng.uniform(-0.1, 0.1)), 0, 1)
        if not sheet.for_copier and rng.random() < 0.3:
            self.colour = 1 - (1 - self.colour) * rng.uniform(0.22, 0.8)
        self.climb = rng.normal(2, 4) if rng.random() < 0.75 else rng.uniform(5, 35)
        self.slant, self.squeeze = rng.normal(0.05, 0.15), spread(rng, 0.7, 1.25)
        self.broader, self.adds_stroke = pick(rng, (0, 0, 0, 0, 0, 0, 2, 3, 5)), rng.random() < 0.2

    def signature(self, radius: float) -> Pixels:
        """A signature's cover, with a root-mean-square radius of about `radius`."""
        rng, cover = self.rng, pick(self.rng, self.signer)
        if rng.random() < 0.15:
            cover = _with_wider_gap(cover, rng)
        if self.adds_stroke:
            cover = _with_straight_stroke(cover, rng)
        if self.broader:
            cover = cv2.dilate(
                np.pad(cover, 3), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.broader,) * 2)
            )
        scale = radius / STOCK_RADIUS * rng.uniform(0.92, 1.08)
        cover = warped(cover, self.climb + rng.normal(0, 2), self.slant)
        cover = stretched(cover, cover.shape[1] * scale, len(cover) * scale * self.squeeze)
        return cv2.convertScaleAbs(cover, alpha=min(spread(rng, 1, 1.6) * 255 / max(cover.max(), 1), 3))

    def sign(self, cover: Pixels, x: float, y: float) -> None:
        """With the cover's top left at (x, y)."""
        self.sheet.lay(cover, x, y, self.colour, Layer.SIGNATURE)

    def write(self, x: float, baseline: float, height: float, width: float) -> None:
        """Ordinary words along a line."""
        line = line_of_words(self.hand, height, width, self.rng, self.rng.uniform(0.2, 0.8))
        line = warped(line, self.rng.normal(0.3, 0.8))
        line = cv2.convertScaleAbs(line, alpha=min(spread(self.rng, 1, 1.6) * 255 / max(line.max(), 1), 3))
        self.sheet.lay(line, x, baseline - self.rng.uniform(0.75, 1.05) * len(line), self.colour, Layer.NOTE)

    def scratch(self, x: float, y: float, size: float) -> None:
        """A tick, a cross or a stray line."""
        rng = self.rng
        paths = [
            (x, y) + size * rng.uniform(-1, 1, (rng.integers(2, 4), 2)) for _ in range(rng.integers(1, 3))
        ]
        cover, corner = drawn(paths, spread(rng, 0.8, 2.5))
        self.sheet.lay(cover, corner[0], corner[1], self.colour, Layer.NOTE)


def _with_wider_gap(cover: Pixels, rng: Generator) -> Pixels:
    """More room between two words, if there are two."""
    blank = np.flatnonzero(cover.max(0) < 30)
    if not blank.size:
        return cover
    return np.insert(cover, [int(rng.choice(blank))] * int(rng.uniform(0.1, 0.45) * STOCK_RADIUS), 0, axis=1)


def _with_straight_stroke(cover: Pixels, rng: Generator) -> Pixels:
    """An underline or a stem in the writer's own pen, which may be as straight as a ruled line."""
    inked = (cover > 0.4 * cover.max()).view(np.uint8)
    edges = cv2.countNonZero(cv2.morphologyEx(inked, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    weight, tone = 2.4 * inked.sum() / max(edges, 1), np.percentile(cover[inked > 0], 70)
    size, cover = np.array(cover.shape[::-1]), np.pad(cover, 30)
    along, across = np.linspace(rng.uniform(-0.05, 0.3), rng.uniform(0.7, 1.05), 12), rng.uniform(0.15, 0.85)
    course: Floats = np.linspace(-1, 1, 12)
    if rng.random() < 0.35:
        points = np.column_stack([across + rng.normal(0, 0.01) * course, 1.4 * along - 0.2])
    else:
        bowed = rng.normal(-0.08, 0.08) * course + rng.normal(0, 0.03) * course**2
        points = np.column_stack([along, rng.uniform(0.7, 1.1) + bowed])
    fixed, stroke = ((points * size + 30) * 16).astype(np.int32), np.zeros_like(cover)
    cv2.polylines(stroke, [fixed], False, (float(tone),), max(round(weight) - 1, 1), cv2.LINE_AA, 4)
    return cv2.max(cover, stroke)
