"""What someone might crop or photograph: one signature, at about 170 dpi, or something that is none."""

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.simulate.pages.capture import photographed, surface
from sigdesk.simulate.pages.furniture import blank, ground, signing_place
from sigdesk.simulate.pages.printing import Printer, drawn
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pages.writing import Writer
from sigdesk.simulate.pens import noise


def bare_signature(stock: Stock, rng: Generator) -> Sheet:
    """One signature and nothing else."""
    return close_up(stock, rng, bare=True)


def close_up(stock: Stock, rng: Generator, bare: bool = False) -> Sheet:
    """One signature and its surroundings, perhaps another signature among them."""
    radius, writer = spread(rng, 55, 90), Writer(blank(1, 1, rng), stock, rng)
    cover = writer.signature(radius)
    (height, width), room = cover.shape, radius * (0.5 if bare else rng.uniform(0.6, 1.3))
    others = 0 if bare else pick(rng, (0, 0, 0, 0, 0, 0, 1, 1, 2))
    across, down = (0, others) if rng.random() < 0.8 else (min(others, 1), 0)
    sheet = blank((1 + 1.3 * across) * width + 2.6 * room, (1 + 1.2 * down) * height + 2 * room, rng)
    writer.sheet, printer, size = sheet, Printer(sheet, stock, rng), radius * spread(rng, 0.22, 0.8)
    sheet.for_copier &= bool(writer.colour.mean() < 0.4)
    x, y = 1.3 * room, room
    if bare or rng.random() < (0.5 if others else 0.25):
        writer.sign(cover, x, y)
    else:
        signing_place(printer, writer, cover, x, y, size)
    for _ in range(across + down):
        x, y = (
            (x + cover.shape[1] + radius * rng.uniform(0.25, 1.2), y)
            if across
            else (x, y + len(cover) * rng.uniform(0.75, 1.25))
        )
        writer = Writer(sheet, stock, rng) if rng.random() < 0.6 else writer
        cover = writer.signature(radius * rng.uniform(0.8, 1.15))
        writer.sign(
            cover, x + rng.normal(0, 0.3 * radius) * (not across), y + rng.normal(0, 0.2 * radius) * across
        )
    if not bare:
        ground(printer, radius, size, 0.25 if sheet.layers[..., Layer.PRINT].any() or others else 0.9)
    return sheet


def snapshot(stock: Stock, rng: Generator) -> Sheet:
    """A phone's picture of one signature, mostly on ruled paper, with plenty of room around it."""
    radius, writer = spread(rng, 45, 80), Writer(blank(1, 1, rng), stock, rng)
    cover, room = writer.signature(radius), radius * rng.uniform(0.5, 2.2, 2)
    writer.sheet = sheet = blank(cover.shape[1] + 2 * room[0], len(cover) + 2 * room[1], rng)
    sheet.for_copier = False
    writer.sign(cover, *(room * rng.uniform(0.6, 1.4, 2)))
    ground(Printer(sheet, stock, rng), radius, 0.4 * radius, 0.8, ("ruled", "ruled", "squared"))
    return photographed(sheet, stock, rng, spread(rng, 0.04, 0.7) - 0.1)[0]


def in_company(stock: Stock, rng: Generator) -> Sheet:
    """On bare paper, a signature with one or two more, or with a few handwritten words, close by."""
    radius, sheet = spread(rng, 50, 70), blank(900, 640, rng)
    writer, is_stacked = Writer(sheet, stock, rng), rng.random() < 0.7
    place = np.array([60.0, 20.0])
    for position in range(pick(rng, (2, 2, 2, 3)) if is_stacked else 2):
        cover = writer.signature(radius * rng.uniform(0.8, 1.2))
        if position and rng.random() < 0.2:
            writer.write(place[0], place[1] + radius, 0.8 * radius, rng.uniform(1.5, 4) * radius)
            break
        writer.sign(cover, *place)
        below = (rng.normal(0, 0.25 * radius), len(cover) * rng.uniform(0.85, 1.3))
        beside = (cover.shape[1] + radius * rng.uniform(0.4, 1.3), rng.uniform(-0.2, 0.4) * radius)
        place += below if is_stacked else beside
        writer = Writer(sheet, stock, rng) if rng.random() < 0.6 else writer
    x, y, width, height = cv2.boundingRect(cv2.cvtColor(sheet.layers, cv2.COLOR_RGB2GRAY))
    room = rng.uniform(0, 20)
    return sheet.part(x - room, y - room, x + width + room, y + height + room)


def overprinted(stock: Stock, rng: Generator) -> Sheet:
    """A signature that type, a stamp, a frame or rules run through."""
    radius, sheet = spread(rng, 55, 85), blank(480, 260, rng, 0.25)
    writer, printer = Writer(sheet, stock, rng), Printer(sheet, stock, rng)
    if rng.random() < 0.3:
        writer.colour = printer.colour + rng.uniform(-0.05, 0.15)
    cover, size = writer.signature(radius), radius * spread(rng, 0.25, 0.9)
    (height, width), (y, x) = cover.shape, np.subtract((260, 480), cover.shape) / 2
    writer.sign(cover, x, y)
    left, top = x + rng.uniform(-0.2, 0.4) * width, y + rng.uniform(0.3, 1) * height - size / 2
    kind = pick(rng, ("type",) * 5 + ("stamp",) * 3 + ("rule", "rule", "bracket"))
    if kind == "type":
        if rng.random() < 0.1:
            printer.emblem(x + width * rng.uniform(0.8, 1), y + rng.normal(0, 30), radius * rng.uniform(1, 2))
        for row in range(rng.integers(1, 3)):
            printer.type(left, top + row * size, size, rng.uniform(5, 14) * size)
    elif kind == "stamp":
        printer.stamp(x + rng.random() * width, y + rng.random() * height, radius * rng.uniform(1.8, 3.5))
    elif kind == "bracket":
        room = rng.uniform(-0.05, 0.3, 3) * radius
        printer.bracket(x - room[0], y - room[1], y + height + room[2], 0.7 * size)
    if kind == "rule" or rng.random() < 0.15:
        printer.rule(x - rng.uniform(0, 120), x + width + rng.uniform(0, 120), top + size / 2)
    ground(printer, radius, size, 0.5 if kind == "rule" else 0.1)
    return sheet


def on_a_line(stock: Stock, rng: Generator) -> Sheet:
    """A signature and one fine rule, which is easily taken for the writer's own."""
    sheet = bare_signature(stock, rng)
    printer, box = Printer(sheet, stock, rng), sheet.regions()[0]
    printer.weight, y = spread(rng, 0.7, 2), box.y + rng.uniform(0.5, 1.05) * box.height
    printer.rule(0, sheet.width, y)
    return sheet


def scrap_of_print(stock: Stock, rng: Generator) -> Sheet:
    """From one word to a few lines."""
    size = spread(rng, 18, 110)
    sheet = blank(rng.uniform(240, 520), size * rng.uniform(1.5, 4), rng, 0.4)
    printer = Printer(sheet, stock, rng)
    printer.face = pick(rng, [*stock.logos, printer.face]) if rng.random() < 0.2 else printer.face
    printer.paragraph(10, 0.2 * size, sheet.height, size, sheet.width - 20)
    if rng.random() < 0.3:
        printer.frame(4, 4, sheet.width - 4, sheet.height - 4)
    return sheet


def picture(stock: Stock, rng: Generator) -> Sheet:
    """No handwriting at all: a photograph, a texture, heaped shapes, a chart or a scrap of print."""
    width, height = rng.integers(240, 520, 2).tolist()
    kind = pick(rng, ("texture", "texture", "shapes", "chart", "print", "print"))
    if kind == "print":
        return scrap_of_print(stock, rng)
    sheet = (
        Sheet.of(surface(stock, width, height, rng)) if kind == "texture" else blank(width, height, rng, 0.4)
    )
    printer = Printer(sheet, stock, rng)
    if kind == "shapes":
        for _ in range(rng.integers(2, 14)):
            shape = (rng.uniform(0.2, 0.8, 2) * (width, height), rng.uniform(20, 250, 2), rng.uniform(0, 180))
            outline = cv2.boxPoints((shape[0].tolist(), shape[1].tolist(), shape[2])).astype(np.int32)
            if rng.random() < 0.3:
                outline = cv2.ellipse2Poly(
                    shape[0].astype(int).tolist(),
                    (shape[1] / 2).astype(int).tolist(),
                    int(shape[2]),
                    0,
                    360,
                    8,
                )  # type: ignore[assignment]
            for shift, tone in ((rng.integers(5), 0.3), (0, 1)):
                cv2.fillPoly(
                    sheet.pixels, [outline + shift], (tone * rng.uniform(0, 255, 3)).tolist(), cv2.LINE_AA
                )
    elif kind == "chart":
        printer.frame(30, 20, width - 20, height - 30)
        printer.type(30, height - 28, 16, width - 50)
        for _ in range(rng.integers(1, 4)):
            y = height * (0.5 + 0.13 * noise(rng, (1, 60), spread(rng, 2, 30))[0])
            cover, corner = drawn([np.column_stack([np.linspace(30, width - 20, 60), y])], printer.weight)
            sheet.lay(cover, corner[0], corner[1], rng.uniform(0, 0.7, 3), Layer.PRINT)
    return sheet
