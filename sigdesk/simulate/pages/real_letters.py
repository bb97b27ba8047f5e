"""Signatures from the stock among a real letter's type, which no font quite imitates."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.simulate.pages.capture import captured, photocopy
from sigdesk.simulate.pages.furniture import blank
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread, stretched
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pages.writing import Writer


def signed_anew(stock: Stock, rng: Generator) -> Sheet:
    """The part of a letter around its signatures, with others in their places."""
    letter = pick(rng, [letter for letter in stock.letters if letter.count])
    rows = np.flatnonzero(letter.owners[::8, ::8].any(1)) * 8
    old = letter.part(0, rows[0] - 300, letter.width, rows[-1] + 250)
    erased = cv2.dilate(old.layers[..., Layer.SIGNATURE].copy(), np.ones((3, 3), np.uint8)) > 0
    pixels, layers = old.pixels.copy(), old.layers.copy()
    pixels[erased], layers[erased] = 255, 0
    sheet = replace(old, pixels=pixels, layers=layers, owners=np.zeros_like(old.owners), for_copier=True)
    sheet.count = 0
    for box in old.regions():
        writer = Writer(sheet, stock, rng)
        fine = writer.signature(2 * np.clip(0.25 * box.width, 30, 90) * spread(rng, 0.7, 1.2))
        toner = cv2.convertScaleAbs(photocopy(np.pad(fine, 4).astype(np.float32), rng), alpha=255)
        cover = stretched(toner, toner.shape[1] / 2, len(toner) / 2)
        x, y = np.add((box.x, box.y + (box.height - len(cover)) / 2), rng.normal(0, 12, 2))
        sheet.lay(cover, x, y, (0, 0, 0), Layer.SIGNATURE)
    return sheet


def over_real_type(stock: Stock, rng: Generator) -> Sheet:
    letter = pick(rng, stock.letters)
    x, y = rng.uniform(0.1, 0.7, 2) * (letter.width, letter.height)
    part = letter.part(x, y, x + 340, y + 170)
    sheet, zoom = blank(480, 240, rng, 0), rng.uniform(1, 1.8)
    sheet.for_copier = True
    printed = stretched(part.layers[..., Layer.PRINT].copy(), part.width * zoom, part.height * zoom)
    printed[int(rng.uniform(0, 90)) : int(rng.uniform(70, 170))] = 0
    sheet.lay(printed, 0, 0, Printer(sheet, stock, rng).colour, Layer.PRINT)
    writer = Writer(sheet, stock, rng)
    cover = writer.signature(spread(rng, 50, 85))
    writer.sign(cover, 240 - cover.shape[1] / 2, 110 - len(cover) / 2)
    return captured(sheet, stock, rng) if rng.random() < 0.7 else sheet
