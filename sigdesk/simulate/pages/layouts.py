"""The kinds of page. Each function makes a new random sheet, at about 100 dpi."""

import numpy as np
from numpy.random import Generator

from sigdesk.simulate.pages.furniture import blank, ground, signing_place
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread, stretched
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pages.writing import Writer


def letter(stock: Stock, rng: Generator, signers: int | None = None) -> Sheet:
    """A letter or contract with that many signatures, by default none to three."""
    sheet = blank(rng.uniform(560, 760), rng.uniform(480, 640), rng)
    printer, size, margin = Printer(sheet, stock, rng), spread(rng, 11, 24), rng.uniform(20, 90)
    printer.emblem(rng.uniform(0, sheet.width), 5, rng.uniform(30, 70))
    printer.logo(rng.uniform(0, sheet.width / 2), 10, size * rng.uniform(1.3, 4))
    y = sheet.height * rng.uniform(0.45, 0.7)
    printer.paragraph(margin, 80, y - rng.uniform(1, 4) * size, size, sheet.width - 2 * margin)
    signers = pick(rng, (0, 1, 1, 1, 2, 2, 3)) if signers is None else signers
    x, radius = margin + rng.random() * sheet.width * 0.5 / max(signers, 1) ** 2, spread(rng, 28, 70)
    for _ in range(signers):
        writer = Writer(sheet, stock, rng)
        cover = writer.signature(radius * rng.uniform(0.8, 1.2))
        signing_place(printer, writer, cover, x, y + rng.normal(0, 0.2 * radius), size)
        x += cover.shape[1] + radius * spread(rng, 0.3, 3)
        if x + 3 * radius > sheet.width:
            x, y = margin, y + len(cover) * rng.uniform(1, 1.8)
    if not signers:
        printer.rule(x, x + 200, y + 50)
        printer.type(x, y + 52, size, 200)
        printer.stamp(sheet.width * rng.random(), y + 100 * rng.random(), rng.uniform(70, 160))
    for _ in range(rng.integers(3)):
        Writer(sheet, stock, rng).scratch(
            rng.random() * sheet.width, rng.random() * (y - 60), spread(rng, 6, 40)
        )
    if rng.random() < 0.2:  # a reader's note
        x, y = rng.uniform(0.5, 0.8) * sheet.width, rng.uniform(40, 120)
        reader, climb = Writer(sheet, stock, rng), rng.uniform(0, 30)
        for row in range(rng.integers(1, 4)):
            reader.write(x, y + 30 * row, 28, rng.uniform(60, 180), climb)
    ground(printer, 50, size, 0.15)
    return sheet


def form(stock: Stock, rng: Generator) -> Sheet:
    """Labelled fields filled in by hand, or a handwritten page; usually signed below."""
    sheet = blank(rng.uniform(560, 760), rng.uniform(440, 600), rng)
    printer, writer = Printer(sheet, stock, rng), Writer(sheet, stock, rng)
    size, hand, margin = spread(rng, 11, 20), spread(rng, 22, 48), rng.uniform(10, 70)
    cover, style = (
        writer.signature(hand * rng.uniform(1.1, 2)),
        pick(rng, ("rules", "rules", "boxes", "plain")),
    )
    end, pitch = sheet.height - len(cover) - rng.uniform(20, 100), hand * rng.uniform(1, 1.8)
    for y in np.arange(rng.uniform(30, 70), end - 5, pitch):
        x = (
            margin
            if style == "plain"
            else printer.type(margin, y - size, size, rng.uniform(3, 10) * size) + 5
        )
        if style == "rules":
            printer.rule(x, sheet.width - margin, y)
        elif style == "boxes":
            printer.frame(x, y + 4 - pitch, sheet.width - margin, y + 4)
        if rng.random() < 0.85:
            share = rng.uniform(0.7 if style == "plain" else 0.2, 1)
            writer.write(x + rng.uniform(0, 40), y, hand, share * (sheet.width - x - margin - 40))
    if rng.random() < 0.8:
        x = margin + rng.random() * (sheet.width - 2 * margin - cover.shape[1])
        signing_place(printer, writer, cover, x, end + 10, size)
    ground(printer, pitch, size, 0.5 if style == "plain" else 0.1)
    return sheet


def cheque(stock: Stock, rng: Generator) -> Sheet:
    """Payee, amounts and date in handwriting, on a security pattern; usually signed, at the lower right."""
    width = rng.uniform(800, 1150)
    height = width * rng.uniform(0.4, 0.5)
    sheet, is_real = blank(width, height, rng, coloured=0.85), len(stock.cheques) > 0 and rng.random() < 0.3
    if is_real:
        sheet = Sheet.of(stretched(pick(rng, stock.cheques), sheet.width, sheet.height))
        sheet.layers[..., Layer.PRINT] = 255 * (sheet.pixels[..., 1] < 110)
    printer, writer = Printer(sheet, stock, rng), Writer(sheet, stock, rng)
    size, hand = height * rng.uniform(0.035, 0.055), height * rng.uniform(0.065, 0.13)
    printer.weight = spread(rng, 0.7, 2)
    first, pitch = height * rng.uniform(0.24, 0.38), height * rng.uniform(0.09, 0.13)
    date = (rng.uniform(0.62, 0.78) * width, first - rng.uniform(0.9, 1.3) * pitch, 0.2 * width)
    figures = (rng.uniform(0.72, 0.8) * width, first + pick(rng, (0, 1, 2, 2)) * pitch, 0.18 * width)
    rows = [
        (0.1 * width, first + row * pitch, (0.6 if figures[1] == first + row * pitch else 0.75) * width)
        for row in (0, 1)
    ]
    memo = [(0.1 * width, rng.uniform(0.75, 0.85) * height, 0.3 * width)] * (rng.random() < 0.3)
    for field in (date, figures, *rows, *memo):
        x, y, room = field
        start = rng.uniform(0, 0.3 if field in rows else 0.15)
        length = room * rng.uniform(0.3, 1 - start)
        writer.write(x + start * room, y, hand, length)
        if field is not date and rng.random() < 0.4:
            writer.close_amount(x + start * room + length, y, hand)
        if not is_real:
            printer.type(x - 4 * size, y - size, size, 3.5 * size)
            printer.rule(x, x + room, y + 2)
            if field in (date, figures) and rng.random() < 0.7:
                for left in np.linspace(x, x + room, pick(rng, (2, 9)) if field is date else 2)[1:]:
                    printer.frame(x, y - 0.8 * pitch, left, y + 2)
    if not is_real:
        left, bank = rng.uniform(0.02, 0.3) * width, Printer(sheet, stock, rng)
        bank.colour = rng.uniform(0, 0.8, 3)
        bank.emblem(left, 0.03 * height, rng.uniform(0.08, 0.17) * height)
        bank.type(left + 0.08 * width, 0.03 * height, rng.uniform(1.5, 3) * size, 0.3 * width)
        printer.paragraph(0.05 * width, first + 2 * pitch, 0.75 * height, size, 0.4 * width)
        printer.type(0.2 * width, 0.88 * height, 1.5 * size, 0.6 * width)
        printer.emblem(0.96 * width, rng.uniform(0.4, 0.7) * height, 0.15 * height)
        if rng.random() < 0.8:
            printer.pattern()
    if rng.random() < 0.9:
        cover = writer.signature(width * spread(rng, 0.022, 0.065))
        x = min(width * rng.uniform(0.62, 0.9), 0.99 * width - cover.shape[1])
        signing_place(printer, writer, cover, x, height * rng.uniform(0.68, 0.8) - len(cover) / 2, 0.8 * size)
    return sheet


def specimen_sheet(stock: Stock, rng: Generator) -> Sheet:
    """One person's signatures in a grid, on ruled lines or on bare paper; or a list of many people's."""
    sheet = blank(rng.uniform(520, 760), rng.uniform(420, 620), rng)
    printer, writer, radius = Printer(sheet, stock, rng), Writer(sheet, stock, rng), spread(rng, 17, 66)
    style, is_list = pick(rng, ("grid", "grid", "grid", "ruled", "bare", "bare")), rng.random() < 0.2
    room = rng.uniform((0.15, 0), 0.8) * radius * pick(rng, (1, 1, 1, 1.5, 3, 5, 8))
    cell = (
        np.array(writer.signature(radius).shape[::-1]) * (1.1, 1.0)
        + room
        + (0.4 * radius * (style != "grid"), 0)
    )
    corner = rng.uniform((5, 45), (60, 90))
    columns, rows = np.clip(((sheet.width, sheet.height) - corner) // cell, 1, 14).astype(int)
    xs, ys = corner[0] + cell[0] * np.arange(columns + 1), corner[1] + cell[1] * np.arange(rows + 1)
    start = printer.type(rng.uniform(20, 300), corner[1] - 40, 16, 80)
    printer.rule(start, start + 200, corner[1] - 24)
    if rng.random() < 0.7:
        writer.write(start + 15, corner[1] - 24, rng.uniform(18, 30), 180)
    printer.lines(np.array([(xs[0], y), (xs[-1], y)]) for y in ys if style != "bare")
    printer.lines(np.array([(x, ys[0]), (x, ys[-1])]) for x in xs if style == "grid")
    numbered, sunk = rng.random() < 0.2, rng.uniform(0.8, 1.3) if style == "ruled" else 0.5
    for y in ys[:-1]:
        for x in xs[:-1]:
            if numbered:
                printer.type(x + 2, y + 2, 11, 5)
            if rng.random() < 0.93:
                writer = Writer(sheet, stock, rng) if is_list else writer
                cover = writer.signature(radius)
                shrink = min(1, *(cell * (1.05 if style == "grid" else 0.95, 1.2) / cover.shape[::-1]))
                cover = stretched(cover, shrink * cover.shape[1], shrink * len(cover))
                writer.sign(cover, *((x, y) + (cell - cover.shape[::-1]) * rng.normal((0.5, sunk), 0.15)))
    return sheet
