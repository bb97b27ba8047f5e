"""What is written by hand on simulated pages: signatures, and words that are no signature."""

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.simulate.pages import variants
from sigdesk.simulate.pages.printing import drawn
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread, stretched, warped
from sigdesk.simulate.pages.stock import LINE, STOCK_RADIUS, Stock, line_of_words

_BLACK, _BLUE, _NAVY = (0.12, 0.12, 0.13), (0.17, 0.22, 0.68), (0.12, 0.14, 0.4)
_INKS = (*[_BLACK] * 7, *[_BLUE] * 4, *[_NAVY] * 3, (0.3, 0.2, 0.55), (0.75, 0.15, 0.2), (0.1, 0.45, 0.3))
_FORMS = (*["own"] * 40, *["initials"] * 5, *["joined"] * 4, "two lines", "legible")


class Writer:
    """One person with one pen, at one sheet."""

    def __init__(self, sheet: Sheet, stock: Stock, rng: Generator) -> None:
        self.sheet, self.rng = sheet, rng
        self.signer, self.hand = stock.signer(rng), pick(rng, stock.hands)
        self.colour = np.clip(np.add(pick(rng, _INKS), rng.normal(0, 0.03, 3) + rng.uniform(-0.1, 0.1)), 0, 1)
        if not sheet.for_copier and rng.random() < 0.3:
            self.colour = 1 - (1 - self.colour) * rng.uniform(0.22, 0.8)
        self.climb = rng.normal(1, 3) if rng.random() < 0.75 else rng.uniform(-8, 40)
        self.slant, self.squeeze = rng.normal(0.05, 0.15), spread(rng, 0.7, 1.25)
        self.broader = pick(rng, (0,) * 11 + (2, 2, 3, 3, 5, 5, 8))
        self.adds_stroke, self.cut = rng.random() < 0.17, rng.uniform(0.25, 0.6)
        self.form = pick(rng, _FORMS)
        self.other = pick(rng, stock.signer(rng))
        self.name = line_of_words(self.hand, 2 * LINE, rng.uniform(300, 700), rng)

    def _in_form(self) -> Pixels:
        cover = pick(self.rng, self.signer)
        if self.form == "initials":
            return variants.initials(cover, self.cut)
        if self.form == "joined":
            return variants.joined(cover, self.other, self.cut)
        if self.form == "two lines":
            return variants.in_two_lines(cover, self.cut - 0.25)
        return variants.at_stock_size(self.name) if self.form == "legible" else cover

    def signature(self, radius: float) -> Pixels:
        """A signature's cover, with a root-mean-square radius of about `radius`."""
        rng, cover = self.rng, self._in_form()
        if rng.random() < 0.12:
            cover = variants.with_wider_gap(cover, rng)
        if rng.random() < 0.3:
            cover = variants.wobbled(cover, rng)
        if self.adds_stroke:
            cover = variants.with_straight_stroke(cover, rng)
        if self.broader:
            cover = cv2.dilate(
                np.pad(cover, 4), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self.broader,) * 2)
            )
        scale = radius / STOCK_RADIUS * rng.uniform(0.92, 1.08)
        cover = warped(cover, self.climb + rng.normal(0, 2), self.slant)
        cover = stretched(cover, cover.shape[1] * scale, len(cover) * scale * self.squeeze)
        return cv2.convertScaleAbs(cover, alpha=min(spread(rng, 1, 1.6) * 255 / max(cover.max(), 1), 3))

    def sign(self, cover: Pixels, x: float, y: float) -> None:
        """With the cover's top left at (x, y)."""
        self.sheet.lay(cover, x, y, self.colour, Layer.SIGNATURE)

    def write(
        self, x: float, baseline: float, height: float, width: float, climb: float | None = None
    ) -> None:
        """Ordinary words along a line."""
        line = line_of_words(self.hand, height, width, self.rng, self.rng.uniform(0.2, 0.8))
        line = warped(line, self.rng.normal(0.3, 0.8) if climb is None else climb)
        line = cv2.convertScaleAbs(line, alpha=min(spread(self.rng, 1, 1.6) * 255 / max(line.max(), 1), 3))
        self.sheet.lay(line, x, baseline - self.rng.uniform(0.75, 1.05) * len(line), self.colour, Layer.NOTE)

    def close_amount(self, x: float, baseline: float, height: float) -> None:
        """The stroke and dash that keep a sum from being added to."""
        rise, lean, dash = height * self.rng.uniform((0.8, 0.1, 0.3), (2.2, 0.8, 1.5))
        paths = np.array([[(0, rise / 2), (lean, -rise / 2)], [(lean, 0), (lean + dash, -0.1 * lean)]])
        cover, corner = drawn(list(paths + np.array((x, baseline - height / 3))), spread(self.rng, 1, 2.5))
        self.sheet.lay(cover, corner[0], corner[1], self.colour, Layer.NOTE)

    def scratch(self, x: float, y: float, size: float) -> None:
        """A tick, a cross or a stray line."""
        rng = self.rng
        paths = [
            (x, y) + size * rng.uniform(-1, 1, (rng.integers(2, 4), 2)) for _ in range(rng.integers(1, 3))
        ]
        cover, corner = drawn(paths, spread(rng, 0.8, 2.5))
        self.sheet.lay(cover, corner[0], corner[1], self.colour, Layer.NOTE)
