"""What is printed on simulated pages: type, rules, frames, stamps, emblems and security patterns."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.simulate.pages.sheet import Colour, Layer, Sheet, pick, spread, stretched, tight, warped
from sigdesk.simulate.pages.stock import Stock, line_of_words
from sigdesk.simulate.pens import noise

_STAMP_INKS = ((0.85, 0.2, 0.22), (0.42, 0.25, 0.68), (0.2, 0.3, 0.7), (0.2, 0.55, 0.35), (0.25, 0.25, 0.25))


class Printer:
    """Prints on one sheet, in one typeface, colour and style of line."""

    def __init__(self, sheet: Sheet, stock: Stock, rng: Generator) -> None:
        self.sheet, self.stock, self.rng = sheet, stock, rng
        self.face = pick(rng, stock.typefaces)
        self.colour = np.full(3, rng.uniform(0, 0.25))
        if not sheet.for_copier and rng.random() < 0.25:
            self.colour = rng.uniform(0, 0.6, 3) if rng.random() < 0.6 else np.full(3, rng.uniform(0.3, 0.6))
        self.line_colour = self.colour
        if not sheet.for_copier and rng.random() < 0.3:
            self.line_colour = rng.uniform(0.3, 0.8) + rng.normal(0, 0.08, 3)
        self.weight, self.breadth = spread(rng, 0.7, 5), spread(rng, 0.8, 1.2)
        # From worn type, which is thin, to a wet ribbon or a bold copy.
        self.inking = (255 * (np.arange(256) / 255) ** spread(rng, 0.45, 2.2)).astype(np.uint8)
        self.dashes = pick(rng, (0,) * 10 + (0.1, 0.3, 0.6))

    def type(self, x: float, y: float, height: float, width: float) -> float:
        """One line of at most about `width`, with its top left at (x, y). Returns where it ends."""
        face = self.face if self.rng.random() < 0.75 else pick(self.rng, self.stock.typefaces)
        line = line_of_words(face, height, width / self.breadth, self.rng)
        line = cv2.LUT(stretched(line, line.shape[1] * self.breadth, len(line)), self.inking)
        self.sheet.lay(line, x, y, self.colour, Layer.PRINT)
        return float(x + line.shape[1])

    def logo(self, x: float, y: float, height: float) -> None:
        """A firm's name, often in printed script."""
        face = pick(self.rng, [*self.stock.logos, self.face])
        line = line_of_words(face, height, self.rng.uniform(2, 7) * height, self.rng)
        self.sheet.lay(line, x, y, self.colour, Layer.PRINT)

    def edges(self) -> None:
        """The dark lines that a fold or the edge of the paper leaves in a scan."""
        rng, size = self.rng, np.array([self.sheet.width, self.sheet.height])
        for _ in range(rng.integers(1, 4)):
            place = pick(rng, (rng.uniform(0, 0.05), rng.uniform(0.95, 1), rng.random()))
            ends = np.column_stack([place + rng.normal(0, 0.004, 2), rng.uniform((-0.5, 0.6), (0.4, 1.5))])
            cover, corner = drawn([ends[:, :: pick(rng, (1, -1))].clip(0, 1) * size], spread(rng, 0.7, 12))
            self.sheet.lay(cover, corner[0], corner[1], np.full(3, rng.uniform(0, 0.7)), Layer.PRINT)

    def paragraph(self, x: float, top: float, bottom: float, height: float, width: float) -> None:
        for y in np.arange(top, bottom - height, height * self.rng.uniform(0.85, 1.4)):
            if self.rng.random() < 0.85:
                self.type(x, y, height, width * min(self.rng.uniform(0.2, 3), 1))

    def lines(self, paths: Iterable[Floats], layer: Layer | None = Layer.PRINT) -> None:
        """Solid, dotted or dashed lines through each path's (x, y) points."""
        period = self.rng.uniform(3, 9) + 2 * self.weight
        pieces = [piece for path in paths for piece in dashed(np.asarray(path, float), self.dashes, period)]
        if pieces:
            cover, corner = drawn(pieces, self.weight)
            self.sheet.lay(cover, corner[0], corner[1], self.line_colour, layer)

    def rule(self, left: float, right: float, y: float) -> None:
        self.lines([np.array([(left, y), (right, y + self.rng.normal(0, 0.006) * (right - left))])])

    def frame(self, left: float, top: float, right: float, bottom: float) -> None:
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
        self.lines(corners[side : side + 2] for side in range(4) if self.rng.random() < 0.9)

    def bracket(self, left: float, top: float, bottom: float, height: float) -> None:
        """A signing service's frame: a rounded bracket, with a caption above and a code below."""
        bend, arm = self.rng.uniform(0.05, 0.3) * (bottom - top), self.rng.uniform(1, 4) * height
        quarter = np.linspace(0, np.pi / 2, 6)
        x, dip = left + bend * (1 - np.sin(quarter)), bend * (1 - np.cos(quarter))
        points = [(x[0] + arm, top), *zip(x, top + dip, strict=True)]
        path = np.array([*points, *[(px, top + bottom - py) for px, py in points[::-1]]])
        cover, corner = drawn([path], self.weight)
        self.sheet.lay(
            cover, corner[0], corner[1], pick(self.rng, (self.colour, np.array((0.1, 0.3, 0.8)))), Layer.PRINT
        )
        for y in (top, bottom):
            self.type(x[0] + arm + 3, y - height / 2, height, self.rng.uniform(5, 12) * height)

    def stamp(self, x: float, y: float, size: float, colour: Colour | None = None) -> None:
        """Round or square, askew and unevenly inked, centred on (x, y)."""
        rng = self.rng
        cover: Pixels = np.zeros((200, 200), np.uint8)
        for row in range(rng.integers(1, 4)):
            line = line_of_words(pick(rng, self.stock.typefaces), rng.uniform(22, 36), 140, rng)[:, :150]
            cover[55 + 32 * row :, 100 - line.shape[1] // 2 :][: len(line), : line.shape[1]] |= line
        if rng.random() < 0.5:
            band = np.zeros((100, 520), np.uint8)
            band[70:94] = stretched(line_of_words(self.face, 24, 520, rng), 520, 24)[::-1]
            cover |= cv2.warpPolar(
                band.T,
                (200, 200),
                (100, 100),
                100,
                cv2.WARP_INVERSE_MAP | cv2.WARP_FILL_OUTLIERS | cv2.INTER_LINEAR,
            )
            for radius in (96, 68)[: rng.integers(1, 3)]:
                cv2.circle(cover, (100, 100), radius, (255,), int(rng.integers(2, 6)), cv2.LINE_AA)
        elif rng.random() < 0.8:
            cv2.rectangle(cover, (6, 45), (194, 160), (255,), int(rng.integers(2, 7)))
        uneven = (
            1
            + rng.uniform(0, 0.3) * noise(rng, (200, 200), 40)
            + rng.uniform(0, 0.3) * noise(rng, (200, 200), 3)
        )
        cover = stretched((cover * uneven.clip(0, 1)).astype(np.uint8), size * rng.uniform(1, 1.3), size)
        cover = warped(cover, rng.normal(0, 12))
        ink = np.add(pick(rng, _STAMP_INKS), rng.normal(0.05, 0.06, 3)) if colour is None else colour
        self.sheet.lay(cover, x - cover.shape[1] / 2, y - len(cover) / 2, ink, Layer.PRINT)

    def emblem(self, x: float, y: float, size: float) -> None:
        """A logo, bar code, punched hole or smudge, with its top left at (x, y)."""
        rng = self.rng
        cover: Pixels = np.zeros((96, 96), np.uint8)
        if rng.random() < 0.3:
            cells = pick(rng, ((1, 48), (48, 1), (20, 20)))
            cover = cv2.resize(
                (rng.random(cells) < 0.5) * np.uint8(255), (96, 96), interpolation=cv2.INTER_NEAREST
            )
        elif rng.random() < 0.35:  # a monogram
            letters = pick(rng, pick(rng, self.stock.typefaces))[:, : rng.integers(22, 50)]
            cover = cv2.dilate(stretched(tight(letters), 96, 96), np.ones(rng.integers(1, 9, 2), np.uint8))
            cover = cv2.convertScaleAbs(cv2.subtract(cover, np.full_like(cover, 80)), alpha=3)
        elif rng.random() < 0.2:
            smudge = np.outer(np.hanning(96), np.hanning(96)) * (
                0.5 + 0.4 * noise(rng, (96, 96), spread(rng, 2, 20))
            )
            cover = cv2.convertScaleAbs(smudge, alpha=255)
        else:
            for _ in range(rng.integers(1, 4)):
                angles = np.linspace(
                    0, 2 * np.pi, pick(rng, (3, 4, 5, 6, 40, 40)), endpoint=False
                ) + rng.uniform(0, 6)
                outline = rng.uniform(38, 58, 2) + rng.uniform(12, 38, 2) * np.column_stack(
                    [np.cos(angles), np.sin(angles)]
                )
                cv2.drawContours(
                    cover, [outline.astype(np.int32)], 0, (255,), pick(rng, (-1, 2, 4, 8)), cv2.LINE_AA
                )
        colour = self.colour if rng.random() < 0.5 else rng.uniform(0, 0.8, 3)
        self.sheet.lay(stretched(cover, size * spread(rng, 0.5, 2), size), x, y, colour, Layer.PRINT)

    def pattern(self) -> None:
        """A pale ground over the whole sheet: guilloche, hatching, a dot screen, microprint or mottling."""
        rng, (height, width) = self.rng, self.sheet.pixels.shape[:2]
        kind = rng.integers(4)
        cover: Pixels = np.zeros((height, width), np.uint8)
        if kind == 0:
            x, pitch = np.arange(-10, width + 10, 5.0), spread(rng, 4, 22)
            for _ in range(rng.integers(1, 3)):
                sway, period, shift, slope = (
                    rng.uniform(0, 40),
                    spread(rng, 7, 90),
                    rng.normal(0, 0.15),
                    rng.normal(0, 0.25),
                )
                rows = np.arange(-abs(slope) * width - sway, height + abs(slope) * width + sway, pitch)[
                    :, None
                ]
                y = rows + slope * x + sway * np.sin(x / period + shift * rows / pitch)
                points = np.stack(np.broadcast_arrays(x, y), -1) * 16
                cv2.polylines(cover, list(points.astype(np.int32)), False, (255,), 1, cv2.LINE_8, 4)
            cover = cv2.GaussianBlur(cover, (3, 3), 0.6)
        elif kind == 3:
            cover = cv2.convertScaleAbs(
                noise(rng, (height, width), spread(rng, 1.5, 40)).clip(0, 1), alpha=150
            )
        else:
            tile = line_of_words(self.face, spread(rng, 4, 22), 60, rng)
            if kind == 2:
                tile = stretched((rng.random((3, 3)) < 0.4) * np.uint8(255), *[spread(rng, 3, 24)] * 2)
            cover = np.tile(tile, (height // len(tile) + 1, width // tile.shape[1] + 1))
        self.sheet.lay(cover, 0, 0, 1 - spread(rng, 0.08, 0.5) * rng.uniform(0.3, 1, 3), None)

    def show_through(self, height: float) -> None:
        """The other side's type or signature, mirrored and faint."""
        rng, colour = self.rng, np.full(3, self.rng.uniform(0.86, 0.97))
        if rng.random() < 0.3:
            behind = cv2.blur(pick(rng, self.stock.signer(rng))[:, ::-1], (5, 5))
            x, y = rng.uniform(-0.1, 0.7, 2) * (self.sheet.width, self.sheet.height)
            self.sheet.lay(stretched(behind, 0.6 * behind.shape[1], 0.6 * len(behind)), x, y, colour, None)
            return
        for y in np.arange(rng.uniform(0, self.sheet.height / 2), self.sheet.height, 1.3 * height)[:8]:
            line = line_of_words(self.face, height, self.sheet.width, rng)
            self.sheet.lay(cv2.blur(line[:, ::-1], (3, 3)), 0, y, colour, None)


def drawn(paths: list[Floats], weight: float) -> tuple[Pixels, Floats]:
    """Lines through each path's points, as a cover and the place of its top left."""
    points = np.concatenate(paths)
    corner = np.floor(points.min(0) - weight - 2)
    width, height = (points.max(0) - corner + weight + 3).astype(int)
    cover, fixed = (
        np.zeros((height, width), np.uint8),
        [((path - corner) * 16).astype(np.int32) for path in paths],
    )
    cv2.polylines(cover, fixed, False, (255 * min(weight, 1),), max(int(weight), 1), cv2.LINE_AA, 4)
    return cover, corner


def dashed(path: Floats, inked: float, period: float) -> list[Floats]:
    """The dashes from a path's first point to its last, each `inked` of `period` long; for 0, the path."""
    if not inked:
        return [path]
    count = max(1, int(np.hypot(*(path[-1] - path[0])) / period))
    steps = np.arange(count)[:, None, None] + np.array([0, inked])[:, None]
    return list(path[0] + steps / count * (path[-1] - path[0]))
