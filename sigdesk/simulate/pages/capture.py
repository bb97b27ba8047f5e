"""How a sheet becomes a file: by scanner, copier, fax or camera."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.ink import to_grey
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Sheet, pick, spread, stretched
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pens import noise


def photocopy(ink: Floats, rng: Generator) -> Floats:
    """Black and white, with the ragged, thickened or broken line that a copier leaves."""
    blurred = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.1))
    level = float(np.percentile(blurred[blurred >= 0.05 * blurred.max()][::7], 80))
    height, width = ink.shape
    grain = cv2.resize(rng.standard_normal((height // 2 + 1, width // 2 + 1), np.float32), (width, height))
    ragged = blurred * (1 + rng.uniform(0.05, 0.3) * grain)
    return (ragged > level * rng.uniform(0.3, 0.8)).astype(np.float32)


def copied(sheet: Sheet, rng: Generator) -> Sheet:
    """Through a copier or a fax, with its specks."""
    grey = to_grey(sheet.pixels)
    fineness = pick(rng, ((1.5, 1.5), (1.5, 1.5), (1, 1), (1.5, 0.8)))
    ink = cv2.resize(
        cv2.subtract(np.full_like(grey, np.median(grey[::8, ::8])), grey),
        None,
        fx=fineness[0],
        fy=fineness[1],
    )
    toner = (255 * photocopy(ink.astype(np.float32), rng)).astype(np.uint8)
    specks = np.zeros_like(toner)
    specks.ravel()[rng.integers(toner.size, size=int(toner.size * spread(rng, 1e-6, 4e-3)))] = 255
    cv2.max(toner, cv2.dilate(specks, np.ones(rng.integers(1, 4, 2), np.uint8)), toner)
    return replace(
        sheet, pixels=cv2.cvtColor(~stretched(toner, sheet.width, sheet.height), cv2.COLOR_GRAY2RGB)
    )


def surface(stock: Stock, width: int, height: int, rng: Generator) -> Pixels:
    """What a sheet may lie on: wood, cloth, stone, or anything that has been photographed."""
    if len(stock.pictures) and rng.random() < 0.4:
        whole = pick(rng, stock.pictures)
        top, left = (rng.uniform(0, 0.6, 2) * whole.shape[:2]).astype(int)
        return stretched(whole[top:, left:], width, height)
    side = int(np.hypot(width, height))
    grain = cv2.resize(
        noise(rng, (side, int(side / spread(rng, 1, 40)) + 2), spread(rng, 1.5, 12)), (side, side)
    )
    turn: Floats = cv2.getRotationMatrix2D((side / 2, side / 2), pick(rng, (0, 90, rng.uniform(0, 180))), 1)
    turn[:, 2] -= ((side - width) / 2, (side - height) / 2)
    shade = cv2.convertScaleAbs(
        cv2.warpAffine(grain, turn, (width, height)), alpha=spread(rng, 2, 40), beta=128
    )
    colour = rng.uniform(30, 210) * pick(rng, (np.array([1, 0.68, 0.4]), np.ones(3), rng.uniform(0.4, 1, 3)))
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel / 128) for channel in colour])


def photographed(sheet: Sheet, stock: Stock, rng: Generator, desk: float) -> tuple[Sheet, Floats]:
    """Bowed, in perspective and unevenly lit, and where its corners lie, clockwise.

    `desk` is how much shows around the sheet, as a share of its shorter side.
    """
    size = np.array([sheet.width, sheet.height])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    margin = desk * size.min()
    width, height = (size + 2 * margin).astype(int).tolist()
    turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 4), 1)[:, :2]
    seen = (corners - size / 2) @ turn + size / 2 + margin + rng.normal(0, 0.03 * size.min(), (4, 2))
    back = cv2.getPerspectiveTransform(seen.astype(np.float32), corners.astype(np.float32))
    knots = np.dstack(np.meshgrid((np.arange(24) + 0.5) * width / 24, (np.arange(24) + 0.5) * height / 24))
    source = cv2.perspectiveTransform(knots, back).astype(np.float32)
    source[..., 1] += rng.normal(0, 0.016) * size[0] * np.sin(np.pi * source[..., 0] / size[0])
    x, y = cv2.split(cv2.resize(source, (width, height)))
    pixels = surface(stock, width, height, rng)
    cv2.remap(sheet.pixels, x, y, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)
    layers, owners = (
        cv2.remap(sheet.layers, x, y, cv2.INTER_LINEAR),
        cv2.remap(sheet.owners, x, y, cv2.INTER_NEAREST),
    )
    return replace(sheet, pixels=_lit(pixels, rng), layers=layers, owners=owners), seen


def _lit(pixels: Pixels, rng: Generator) -> Pixels:
    shape = (len(pixels) // 4 + 1, pixels.shape[1] // 4 + 1)
    light = rng.uniform(0.68, 0.98) + 0.07 * noise(rng, shape, max(shape))
    if rng.random() < 0.3:  # creases
        light -= rng.uniform(0.01, 0.07) * np.exp(-8 * np.abs(noise(rng, shape, spread(rng, 8, 60))))
    if rng.random() < 0.5:  # the shadow of a hand or of the phone
        light *= 1 - rng.uniform(0.1, 0.5) * np.clip(
            noise(rng, shape, max(shape) / 2) * spread(rng, 2, 60), 0, 1
        )
    shade = cv2.resize(cv2.convertScaleAbs(light, alpha=255), pixels.shape[1::-1])
    return cv2.multiply(pixels, cv2.cvtColor(shade, cv2.COLOR_GRAY2RGB), scale=1 / 255)


def digitised(pixels: Pixels, rng: Generator) -> Pixels:
    """With a sensor's blur, tone curve and noise, perhaps in grey, perhaps as a JPEG."""
    if rng.random() < 0.35:
        pixels = cv2.GaussianBlur(pixels, (5, 5), spread(rng, 0.4, 1.3))
    elif rng.random() < 0.15:  # sharpened, as phones and scanning apps do
        pixels = cv2.addWeighted(pixels, 1.8, cv2.blur(pixels, (3, 3)), -0.8, 0)
    curve = 255 * (np.arange(256) / 255) ** spread(rng, 0.75, 1.5) * rng.uniform(0.9, 1.1)
    pixels = cv2.LUT(pixels, curve.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.5:
        grain = rng.integers(0, int(spread(rng, 2, 16)), pixels.shape[:2], np.uint8)
        pixels = cv2.subtract(pixels, cv2.cvtColor(grain, cv2.COLOR_GRAY2RGB))
    if rng.random() < 0.3:
        encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])[1]
        pixels = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return cv2.cvtColor(to_grey(pixels), cv2.COLOR_GRAY2RGB) if rng.random() < 0.25 else pixels


def captured(sheet: Sheet, stock: Stock, rng: Generator) -> Sheet:
    """Copied if it was made for that; otherwise now and then photographed."""
    if rng.random() < 0.08:
        Printer(sheet, stock, rng).edges()
    if sheet.for_copier:
        return copied(sheet, rng)
    return photographed(sheet, stock, rng, spread(rng, 0.05, 0.55) - 0.1)[0] if rng.random() < 0.22 else sheet
