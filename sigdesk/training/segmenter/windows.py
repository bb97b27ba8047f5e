"""Training windows: parts of simulated pages and real letters, at the scales that the program looks at."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from scipy.ndimage import find_objects

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.ink import darkness
from sigdesk.scans.segmenter import CELL, DISTANCE_UNIT, as_input
from sigdesk.simulate.pages import close_ups, layouts
from sigdesk.simulate.pages.capture import captured, digitised, surface
from sigdesk.simulate.pages.furniture import blank
from sigdesk.simulate.pages.printing import Printer
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread
from sigdesk.simulate.pages.stock import Stock
from sigdesk.simulate.pages.writing import Writer

Shape = tuple[int, int]

# With one shape only, the network would learn to lean on where the window's edges are.
_SEARCHES = (
    ((256, 352), 2),
    ((192, 480), 2),
    ((352, 512), 1),
    ((224, 256), 3),
    ((160, 288), 4),
    ((128, 352), 4),
)
_CLEANINGS = (((160, 288), 3), ((192, 224), 3), ((128, 352), 3), ((128, 256), 4), ((96, 320), 5))
_GLANCES = (((64, 160), 6), ((96, 128), 5), ((64, 128), 7), ((128, 128), 4), ((96, 192), 4), ((64, 224), 5))
_PAGES = (*[layouts.cheque] * 3, *[layouts.specimen_sheet] * 3, *[layouts.letter] * 2, *[layouts.form] * 2)
_CLOSE_UPS = (
    *[close_ups.close_up] * 7,
    *[close_ups.overprinted] * 9,
    *[close_ups.bare_signature] * 6,
    *[close_ups.picture] * 2,
)
_SMALLEST = 40  # a box's diagonal; in less, a signature cannot be told from a word
_MODEL_LABELLED = 0.15  # the weight of a pixel that an earlier segmenter labelled


class Window(NamedTuple):
    darkness: Floats
    """(height, width, 3)."""
    pixels: Floats
    """(6, height, width): the three answers for each pixel, then the weight of each."""
    cells: Floats
    """(9, rows, columns): core and its weight, four distances and their two weights, the turn's weight."""
    turns: int


class Windows:
    """Making a page costs as much as learning from a window of it, so recent pages are used several times."""

    def __init__(self, stock: Stock, rng: Generator) -> None:
        self._stock, self._rng = stock, rng
        self._pages: deque[Sheet] = deque(maxlen=60)
        self._close_ups: deque[Sheet] = deque(maxlen=200)

    def batches(self) -> list[list[Window]]:
        """One batch each at the scale of searching a page, of cleaning a region and of glancing at a crop."""
        stock, rng = self._stock, self._rng
        if rng.random() < 0.22 or not self._pages:
            self._pages.append(captured(pick(rng, _PAGES)(stock, rng), stock, rng))
        self._close_ups.extend(captured(pick(rng, _CLOSE_UPS)(stock, rng), stock, rng) for _ in range(2))
        kinds = ((self._search, _SEARCHES), (self._crop, _CLEANINGS), (self._crop, _GLANCES))
        return [
            [cut(shape) for _ in range(count)]
            for cut, shapes in kinds
            for shape, count in [pick(rng, shapes)]
        ]

    def _search(self, shape: Shape) -> Window:
        rng = self._rng
        is_real = len(self._stock.letters) > 0 and rng.random() < 0.68
        sheet = self._letter() if is_real else pick(rng, pick(rng, [self._pages] * 4 + [self._close_ups]))
        zoom = spread(rng, 0.6, 1.0) if is_real else spread(rng, 0.65, 1.2)
        if not is_real and rng.random() < 0.08:
            sheet = Sheet.of(surface(self._stock, int(shape[1] / zoom), int(shape[0] / zoom), rng))
        turns = int(rng.integers(1, 4)) if rng.random() < 0.13 else 0
        size = np.array(shape if turns % 2 else shape[::-1]) / zoom
        corner = _somewhere(sheet, rng) - size * rng.uniform(0.2, 0.8, 2)
        corner = np.clip(corner, 0, np.maximum((sheet.width, sheet.height) - size, 0))
        part = sheet.part(*corner, *(corner + size))
        return window(part.resized(part.width * zoom, part.height * zoom), shape, turns, is_real, rng)

    def _crop(self, shape: Shape) -> Window:
        rng, source = self._rng, self._rng.random()
        is_real = source < 0.09 and len(self._stock.letters) > 0
        if source < 0.21 and len(self._stock.letters):
            sheet = self._letter() if is_real else self._over_real_type()
            part = _around_signature(sheet, rng)
        else:
            parts = [
                _around_signature(pick(rng, self._pages if source < 0.28 else self._close_ups), rng)
                for _ in range(3)
            ]
            part = min(parts, key=lambda part: abs(np.log(part.height / part.width * shape[1] / shape[0])))
        turns = int(rng.integers(1, 4)) if rng.random() < 0.05 else 0
        room = np.array(shape if turns % 2 else shape[::-1])
        zoom = min(*(room / (part.width, part.height)), 1.6) * min(rng.uniform(0.8, 1.3), 1)
        return window(part.resized(part.width * zoom, part.height * zoom), shape, turns, is_real, rng)

    def _letter(self) -> Sheet:
        """A real letter, more often a signed one."""
        first, second = (pick(self._rng, self._stock.letters) for _ in range(2))
        return first if first.count else second

    def _over_real_type(self) -> Sheet:
        """A known signature across a real letter's type, which no font quite imitates."""
        rng, letter = self._rng, pick(self._rng, self._stock.letters)
        x, y = rng.uniform(0.1, 0.7, 2) * (letter.width, letter.height)
        part = letter.part(x, y, x + 340, y + 170)
        sheet, zoom = blank(480, 240, rng, 0), rng.uniform(1, 1.8)
        sheet.for_copier = True
        printed = part.resized(part.width * zoom, part.height * zoom).layers[..., Layer.PRINT].copy()
        printed[int(rng.uniform(0, 90)) : int(rng.uniform(70, 170))] = 0
        sheet.lay(printed, 0, 0, Printer(sheet, self._stock, rng).colour, Layer.PRINT)
        writer = Writer(sheet, self._stock, rng)
        cover = writer.signature(spread(rng, 50, 85))
        writer.sign(cover, 240 - cover.shape[1] / 2, 110 - len(cover) / 2)
        return captured(sheet, self._stock, rng) if rng.random() < 0.7 else sheet


def _somewhere(sheet: Sheet, rng: Generator) -> Floats:
    """A point on a signature, on other handwriting or on print."""
    layers = sheet.layers[::8, ::8]
    for layer, chance in ((Layer.SIGNATURE, 0.55), (Layer.NOTE, 0.7), (Layer.PRINT, 1)):
        if rng.random() < chance and len(points := np.argwhere(layers[..., layer] > 60)):
            point: Floats = 8 * points[rng.integers(len(points)), ::-1]
            return point
    return rng.random(2) * (sheet.width, sheet.height)


def _around_signature(sheet: Sheet, rng: Generator) -> Sheet:
    """What someone might crop: one signature with some margin, or all of a small sheet."""
    if sheet.width * sheet.height < 400_000 and (
        not sheet.count or rng.random() < 0.15 + 0.4 * (sheet.count > 1)
    ):
        return sheet
    boxes = [box for box in find_objects(sheet.owners[::4, ::4]) if box]
    if not boxes:
        x, y = _somewhere(sheet, rng)
        return sheet.part(x - 130, y - 60, x + 130, y + 60)
    rows, columns = pick(rng, boxes)
    box = 4 * np.array([columns.start - 1, rows.start - 1, columns.stop, rows.stop])
    margins = rng.uniform(-0.1, 1, 4) * pick(rng, (0.03, 0.1, 0.25)) * np.hypot(*(box[2:] - box[:2]))
    return sheet.part(*(box + margins * (-1, -1, 1, 1)))


def window(sheet: Sheet, shape: Shape, turns: int, is_real: bool, rng: Generator) -> Window:
    """The sheet turned anticlockwise, digitised and padded to `shape`, with the answers for it."""
    sheet = (sheet.turned(turns) if turns else sheet).part(0, 0, shape[1], shape[0])
    top, left = (
        int(rng.random() * pick(rng, (0, 1)) * spare) for spare in np.subtract(shape, sheet.owners.shape)
    )
    borders = (top, shape[0] - sheet.height - top, left, shape[1] - sheet.width - left, cv2.BORDER_CONSTANT)
    dark = darkness(digitised(sheet.pixels, rng))
    dark, layers, owners = (
        cv2.copyMakeBorder(image, *borders) for image in (dark, sheet.layers, sheet.owners)
    )
    signature, note, printed = cv2.split(layers)
    written = cv2.max(signature, note)
    # A stroke's blurred edge is the stroke's, unless print lies there.
    pen = (written > 40) | ((cv2.blur(written, (3, 3)) > 6) & (printed < 25))
    seen = (as_input(cv2.cvtColor(dark, cv2.COLOR_RGB2GRAY)) - 0.06).clip(0, 0.6)
    is_signed = cv2.blur(signature, (3, 3)) >= cv2.blur(note, (3, 3))
    trusted = seen * np.float32(_MODEL_LABELLED if is_real else 1)
    # What is hard, and matters, is print beside a stroke. The edge of a stroke is neither.
    beside = (cv2.dilate(written, np.ones((21, 21), np.uint8)) > 90) & (printed > 90) & ~pen
    emphasis = np.where(
        pen,
        np.where(written > 90, np.float32(2), np.float32(0.5)),
        np.float32(0.7) + beside * np.float32(1.8),
    )
    pixels = np.stack(
        [pen, printed > 70, is_signed, trusted * emphasis, trusted, seen * pen], dtype=np.float32
    )
    cells = _cell_answers(owners, signature, note, cv2.max(written, printed))
    cells[1] *= (0.5 if turns else 1) * (2 if is_real else 1)
    cells[6:8] *= 2 if is_real else 1
    return Window(as_input(dark), pixels, cells, turns)


def _cell_answers(owners: Pixels, signature: Pixels, note: Pixels, anything: Pixels) -> Floats:
    """Only the middle of a box is its core, so that two signatures that touch stay two."""
    owner, has_signature, has_note, has_marks = (
        cv2.dilate(image, np.ones((CELL, CELL), np.uint8))[CELL // 2 :: CELL, CELL // 2 :: CELL]
        for image in (owners, signature, note, anything)
    )
    y, x = (np.indices(owner.shape, np.float32) + 0.5) * CELL
    cells = np.zeros((9, *owner.shape), np.float32)
    cells[1], cells[8] = 1 + 2 * (has_note > 60), has_marks > 60
    for number, box in enumerate(find_objects(owners), 1):
        if box is None:
            continue
        top, bottom, left, right = box[0].start, box[0].stop, box[1].start, box[1].stop
        width, height = max(right - left, 3 * CELL), max(bottom - top, 3 * CELL)
        across, down = np.abs(x - (left + right) / 2) / width, np.abs(y - (top + bottom) / 2) / height
        core = (across < 0.3) & (down < 0.22)
        cells[1, (across < 0.42) & (down < 0.34) & (cells[0] == 0)] = 0
        is_sliver = min(right - left, bottom - top) < 2 * CELL and (
            min(left, top) == 0 or bottom == len(owners) or right == owners.shape[1]
        )
        if np.hypot(right - left, bottom - top) >= _SMALLEST and not is_sliver:
            cells[:2, core] = [[1], [2]]
        own = core | ((owner == number) & (has_signature > 40) & (cells[0] == 0))
        cells[2:6, own] = (
            np.stack([x[own] - left, y[own] - top, right - x[own], bottom - y[own]]) / DISTANCE_UNIT
        )
        cells[6:8, own] = np.outer((DISTANCE_UNIT / width, DISTANCE_UNIT / height), 1 + core[own])
    return cells
