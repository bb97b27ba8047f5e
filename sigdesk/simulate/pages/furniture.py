"""What pages of every kind share: the paper, its ground, and what surrounds a signature."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Sheet, pick, spread
from sigdesk.simulate.pages.writing import Writer

_GROUNDS = ("ruled", "ruled", "squared", "pattern", "pattern", "thin")


def blank(width: float, height: float, rng: Generator, coloured: float = 0.12) -> Sheet:
    """White paper or, by the chance `coloured`, tinted."""
    tint = rng.uniform(225, 255) - rng.uniform(0, 12, 3)
    is_coloured = rng.random() < coloured
    tint = 255 - rng.uniform(0, spread(rng, 40, 170), 3) if is_coloured else tint
    paper = cv2.repeat(tint.astype(np.uint8)[None, None], int(height), int(width))
    return Sheet.of(paper, not is_coloured and rng.random() < 0.2)


def signing_place(printer: Printer, writer: Writer, cover: Pixels, x: float, y: float, size: float) -> None:
    """A signature with its top left at (x, y), and what is found around one. Type is `size` high."""
    rng, (height, width) = printer.rng, cover.shape
    writer.sign(cover, x, y)
    left, foot = x + rng.uniform(-0.35, 0.2) * width, y + height * rng.uniform(0.55, 1.15)
    if rng.random() < 0.08:
        printer.bracket(
            x - rng.uniform(0, 1.5) * size,
            y - rng.uniform(-0.2, 0.6) * size,
            max(foot, y + 0.9 * height),
            0.7 * size,
        )
        return
    if rng.random() < 0.35:
        printer.type(left, y - size + rng.uniform(-0.4, 0.3) * height, size, rng.uniform(4, 12) * size)
    if rng.random() < 0.45:
        start = min(left, x + 0.05 * width)
        printer.rule(start, x + width * rng.uniform(0.9, 1.8), foot)
        if rng.random() < 0.4:
            printer.type(start - 4 * size, foot - 0.8 * size, size, 4 * size)
    if rng.random() < 0.65:
        top = foot if rng.random() < 0.7 else y + rng.uniform(0.1, 0.6) * height
        for row in range(rng.integers(1, 4)):
            printer.type(left, top + row * size, size, rng.uniform(4, 14) * size)
    if rng.random() < 0.12:
        room = rng.uniform(-0.08, 0.5, 4) * height
        printer.frame(x - 2 * room[0], y - room[1], x + width + 2 * room[2], y + height + room[3])
    if rng.random() < 0.14:
        colour = writer.colour if rng.random() < 0.2 else None
        printer.stamp(x + rng.random() * width, y + rng.random() * height, rng.uniform(5, 10) * size, colour)
    if rng.random() < 0.16:
        beside = (x + width + rng.uniform(0.6, 2) * size, foot)
        writer.write(
            *pick(rng, (beside, (left, y + height + 1.6 * size))), 1.4 * size, rng.uniform(3, 9) * size
        )
    if rng.random() < 0.06:
        printer.emblem(x + width * rng.uniform(0.9, 1.2), y - rng.random() * height, rng.uniform(2, 6) * size)


def ground(
    printer: Printer, pitch: float, size: float, chance: float, kinds: Sequence[str] = _GROUNDS
) -> None:
    """By `chance`: ruled or squared paper, a security pattern, or the other side showing through."""
    rng, sheet = printer.rng, printer.sheet
    kind = pick(rng, kinds) if rng.random() < chance else ""
    if kind in ("ruled", "squared"):
        ruler, pitch = Printer(sheet, printer.stock, rng), pitch * spread(rng, 0.3, 1.3)
        ruler.weight, ruler.dashes = spread(rng, 0.6, 2.5), pick(rng, (0, 0, 0, 0, 0.1))
        ruler.line_colour = rng.uniform(0.25, 0.85) + rng.uniform(0, 0.2) * np.array([-1, 0, 1])
        rows, columns = (np.arange(rng.random() * pitch, side, pitch) for side in sheet.pixels.shape[:2])
        columns = columns if kind == "squared" else columns[1 : rng.integers(1, 3)]
        ruler.lines(
            [
                *(np.array([(0, y), (sheet.width, y)]) for y in rows),
                *(np.array([(x, 0), (x, sheet.height)]) for x in columns),
            ]
        )
    elif kind == "pattern":
        printer.pattern()
    elif kind == "thin":
        printer.show_through(size)
