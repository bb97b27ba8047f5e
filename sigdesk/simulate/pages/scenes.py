"""A given signature, unaltered, in the awkward places where signatures are found."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.scans.ink import darkness, normalise, resized, separate
from sigdesk.scans.signature import RADIUS
from sigdesk.simulate.pages.capture import photographed
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Colour, Layer, Sheet, pick, tight
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pages.writing import Writer

_BLACK, _BLUE = (0.12, 0.12, 0.12), (0.15, 0.2, 0.62)
_A4 = (1654, 2339)  # at 200 dpi
_TYPE = 40


def cover_of(grey: Pixels, radius: float = 100) -> Pixels:
    """A clean scan's ink, from 0 to 255, at that root-mean-square radius."""
    return tight(
        cv2.convertScaleAbs(resized(normalise(separate(darkness(grey)))[0], radius / RADIUS), alpha=255)
    )


class _Scene:
    """A sheet with the signature on it, and a black printer."""

    def __init__(
        self,
        cover: Pixels,
        stock: Stock,
        rng: Generator,
        room: float | None = None,
        ink: Colour | None = None,
    ) -> None:
        """`room` is the margin around the signature. Without one, the sheet is a typed letter."""
        self.height, self.width = cover.shape
        size = _A4 if room is None else (int(self.width + 2 * room), int(self.height + 2 * room))
        self.sheet = Sheet.of(np.full((*size[::-1], 3), 248, np.uint8))
        self.printer = printer = Printer(self.sheet, stock, rng)
        printer.colour = printer.line_colour = np.array(_BLACK)
        printer.weight, printer.dashes = 2, 0
        self.x, self.y = (rng.uniform(150, 900), rng.uniform(1450, 1750)) if room is None else (room, room)
        if room is None:
            printer.paragraph(150, 250, self.y - 120, _TYPE, 1350)
        self.sheet.lay(
            cover, self.x, self.y, pick(rng, (_BLACK, _BLUE)) if ink is None else ink, Layer.SIGNATURE
        )


def on_a_letter(
    cover: Pixels, stock: Stock, rng: Generator, name_at: float = 1.05, ink: Colour | None = None
) -> Sheet:
    """With the signer's name typed `name_at` of the way down the signature."""
    scene = _Scene(cover, stock, rng, ink=ink)
    for row in range(2):
        scene.printer.type(scene.x, scene.y + name_at * scene.height + row * _TYPE, _TYPE, 420)
    return scene.sheet


def in_a_signing_frame(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    scene = _Scene(cover, stock, rng)
    scene.printer.bracket(scene.x - 25, scene.y - 15, scene.y + scene.height + 15, 26)
    return scene.sheet


def under_a_stamp(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    scene = _Scene(cover, stock, rng)
    scene.printer.stamp(scene.x + rng.uniform(0.2, 0.8) * scene.width, scene.y + scene.height / 2, 280)
    return scene.sheet


def beside_a_word(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    scene, foot = _Scene(cover, stock, rng), 0.85 * len(cover)
    scene.printer.rule(scene.x - 30, scene.x + scene.width + 350, scene.y + foot)
    Writer(scene.sheet, stock, rng).write(scene.x + scene.width + 70, scene.y + foot, 50, 220)
    return scene.sheet


def on_a_security_pattern(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    scene = _Scene(cover, stock, rng, 60)
    scene.printer.pattern()
    scene.printer.rule(0, scene.sheet.width, scene.y + 0.8 * scene.height)
    return scene.sheet


def in_felt_pen_on_colour(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    broad = cv2.dilate(np.pad(cover, 4), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5)))
    sheet = _Scene(cv2.GaussianBlur(broad, (5, 5), 1), stock, rng, 25).sheet
    sheet.lay(np.full(sheet.owners.shape, 255, np.uint8), 0, 0, rng.permutation([0.85, 0.45, 0.65]), None)
    return sheet


def photographed_on_ruled_paper(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    scene = _Scene(cover, stock, rng, 200)
    scene.printer.line_colour = np.array((0.5, 0.55, 0.65))
    scene.printer.lines(np.array([(0, y), (scene.sheet.width, y)]) for y in range(20, scene.sheet.height, 70))
    return photographed(scene.sheet, stock, rng, -0.05)[0]


def photographed_on_a_desk(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    return photographed(_Scene(cover, stock, rng, 110).sheet, stock, rng, rng.uniform(0.25, 0.9))[0]


def photographed_any_way_up(cover: Pixels, stock: Stock, rng: Generator) -> Sheet:
    return photographed(on_a_letter(cover, stock, rng), stock, rng, 0.15)[0].turned(int(rng.integers(1, 4)))


def in_a_grid(covers: list[Pixels], columns: int, stock: Stock, rng: Generator) -> Sheet:
    """One to a cell, row by row."""
    cell = np.max([cover.shape[::-1] for cover in covers], 0) + 14
    xs, ys = (
        40 + side * np.arange(count + 1)
        for side, count in zip(cell, (columns, -(-len(covers) // columns)), strict=True)
    )
    sheet = Sheet.of(np.full((ys[-1] + 40, xs[-1] + 40, 3), 248, np.uint8))
    printer = Printer(sheet, stock, rng)
    printer.lines(
        [
            *(np.array([(xs[0], y), (xs[-1], y)]) for y in ys),
            *(np.array([(x, ys[0]), (x, ys[-1])]) for x in xs),
        ]
    )
    for position, cover in enumerate(covers):
        corner = (xs[position % columns], ys[position // columns]) + (cell - cover.shape[::-1]) * rng.uniform(
            0.2, 0.8, 2
        )
        sheet.lay(cover, corner[0], corner[1], _BLUE, Layer.SIGNATURE)
    return sheet


SCENES: dict[str, Callable[[Pixels, Stock, Generator], Sheet]] = {
    "tail through a typed name": partial(on_a_letter, name_at=0.75),
    "signed across a typed name": partial(on_a_letter, name_at=0.35),
    "pale ink on a letter": partial(on_a_letter, ink=(0.7, 0.72, 0.88)),
    "in a signing service's frame": in_a_signing_frame,
    "under a stamp": under_a_stamp,
    "beside a handwritten word": beside_a_word,
    "on a security pattern": on_a_security_pattern,
    "felt pen on coloured paper": in_felt_pen_on_colour,
    "photographed on ruled paper": photographed_on_ruled_paper,
    "photographed on a desk": photographed_on_a_desk,
    "letter photographed sideways or upside down": photographed_any_way_up,
}
