"""Training windows: parts of simulated pages and real letters, at the scales that the program looks at."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.ndimage import find_objects

from sigdesk.arrays import Floats
from sigdesk.simulate.pages import close_ups, layouts, real_letters
from sigdesk.simulate.pages.capture import captured, surface
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick, spread
from sigdesk.simulate.pages.stock import Stock
from sigdesk.training.segmenter.answers import Shape, Thumbnail, Window, glanced, window

# With one shape only, the network would learn to lean on where the window's edges are.
_SEARCHES = ((256, 352), (224, 544), (416, 576), (320, 224), (352, 448))
_CLEANINGS = ((96, 192), (160, 288), (192, 224), (128, 352), (192, 384), (256, 320), (160, 288), (128, 352))
_PAGES = (*[layouts.cheque] * 3, *[layouts.specimen_sheet] * 3, *[layouts.letter] * 2, *[layouts.form] * 2)
_CLOSE_UPS = (
    *[close_ups.close_up] * 8,
    *[close_ups.overprinted] * 10,
    *[close_ups.snapshot] * 4,
    *[close_ups.bare_signature] * 4,
    *[close_ups.in_company] * 3,
    *[close_ups.on_a_line] * 2,
    *[close_ups.picture] * 3,
)
_PIXELS_PER_THUMBNAIL = 32_000


class Lesson(NamedTuple):
    """Three batches. In each, the fields of its windows or thumbnails are stacked."""

    searching: list[Any]
    cleaning: list[Any]
    glancing: list[Any]


class Windows:
    """Making a page costs more than cutting a window from it, so recent pages are used several times."""

    def __init__(self, stock: Stock, rng: Generator) -> None:
        self._stock, self._rng = stock, rng
        self._pages: deque[Sheet] = deque(maxlen=60)
        self._close_ups: deque[Sheet] = deque(maxlen=200)
        self._signed_anew: deque[Sheet] = deque(maxlen=20)

    def lesson(self, pixels: int) -> Lesson:
        """With about that many pixels at the scale of searching a page, and of cleaning a region."""
        stock, rng = self._stock, self._rng
        for _ in range(pixels // 450_000 + 1):
            self._pages.append(captured(pick(rng, _PAGES)(stock, rng), stock, rng))
        for _ in range(pixels // 90_000 + 1):
            self._close_ups.append(captured(pick(rng, _CLOSE_UPS)(stock, rng), stock, rng))
        if len(stock.letters):
            self._signed_anew.append(real_letters.signed_anew(stock, rng))
        thumbnails: list[Thumbnail] = []
        while len(thumbnails) <= pixels // _PIXELS_PER_THUMBNAIL:
            thumbnails += filter(None, [self._thumbnail()])
        return Lesson(
            _batch(self._search, pick(rng, _SEARCHES), pixels),
            _batch(self._crop, pick(rng, _CLEANINGS), pixels),
            _stacked(thumbnails),
        )

    def _search(self, shape: Shape) -> Window:
        rng = self._rng
        is_real = len(self._stock.letters) > 0 and rng.random() < 0.5
        if is_real:
            sheet = self._letter() if rng.random() < 0.7 else pick(rng, self._signed_anew)
        else:
            sheet = pick(rng, pick(rng, [self._pages] * 5 + [self._close_ups]))
        zoom = spread(rng, 0.6, 1.0) if is_real else spread(rng, 0.65, 1.25)
        zoom *= 0.5 if rng.random() < 0.08 else 1
        if not is_real and rng.random() < 0.04:
            sheet = Sheet.of(surface(self._stock, shape[1], shape[0], rng))
        turns = int(rng.integers(1, 4)) if rng.random() < 0.13 else 0
        size = np.array(shape if turns % 2 else shape[::-1]) / zoom
        corner = _somewhere(sheet, rng) - size * rng.uniform(0.1, 0.9, 2)
        if is_real and rng.random() < 0.35:
            corner = np.array([rng.uniform(-0.3, 1) * sheet.width, 0])  # letterheads are most often mistaken
        corner = np.clip(corner, 0, np.maximum((sheet.width, sheet.height) - size, 0))
        return self._window(sheet.part(*corner, *(corner + size)), zoom, shape, turns, is_real)

    def _crop(self, shape: Shape) -> Window:
        rng = self._rng
        parts = [self._region() for _ in range(2)]
        part, is_real = min(parts, key=lambda p: abs(np.log(p[0].height / p[0].width * shape[1] / shape[0])))
        turns = int(rng.integers(1, 4)) if rng.random() < 0.05 else 0
        room = np.array(shape if turns % 2 else shape[::-1])
        zoom = min(*(room / (part.width, part.height)), 1.6) * min(rng.uniform(0.85, 1.4), 1)
        return self._window(part, zoom, shape, turns, is_real)

    def _thumbnail(self) -> Thumbnail | None:
        stock, rng = self._stock, self._rng
        if (source := rng.random()) < 0.4:
            part = _around_signature(captured(close_ups.bare_signature(stock, rng), stock, rng), rng)
        elif source < 0.48:
            part = close_ups.in_company(stock, rng)
        elif source < 0.56:
            part = close_ups.scrap_of_print(stock, rng)
        elif source < 0.64:
            part = _around_signature(close_ups.on_a_line(stock, rng).skewed(rng.normal(0, 2)), rng)
        elif source < 0.74:
            part = _around_signature(close_ups.snapshot(stock, rng), rng)
        else:
            part = self._region()[0]
        if not part.owners.any() and part.layers[..., Layer.NOTE].any():
            return None  # a word alone might well be a signature
        zoom = spread(rng, 0.35, 1) if rng.random() < 0.15 else 1
        part = part.resized(part.width * zoom, part.height * zoom) if zoom < 1 else part
        return glanced(part.turned(1) if rng.random() < 0.04 else part, rng)

    def _region(self) -> tuple[Sheet, bool]:
        """What someone might crop, and whether it is of a real letter."""
        stock, rng, source = self._stock, self._rng, self._rng.random()
        if source < 0.12 and len(stock.letters):
            return _around_signature(
                self._letter() if source < 0.06 else pick(rng, self._signed_anew), rng
            ), True
        if source < 0.2 and len(stock.letters):
            return _around_signature(real_letters.over_real_type(stock, rng), rng), False
        return _around_signature(pick(rng, self._pages if source < 0.32 else self._close_ups), rng), False

    def _window(self, part: Sheet, zoom: float, shape: Shape, turns: int, is_real: bool) -> Window:
        part = part.resized(part.width * zoom, part.height * zoom)
        part = part.skewed(self._rng.normal(0, 1.5)) if self._rng.random() < 0.2 else part
        return window(part, shape, turns, is_real, self._rng)

    def _letter(self) -> Sheet:
        """A real letter, more often a signed one."""
        first, second = (pick(self._rng, self._stock.letters) for _ in range(2))
        return first if first.count else second


def _batch(cut: Callable[[Shape], Window], shape: Shape, pixels: int) -> list[Any]:
    return _stacked([cut(shape) for _ in range(max(round(pixels / (shape[0] * shape[1])), 1))])


def _stacked(examples: Sequence[Window | Thumbnail]) -> list[Any]:
    return [np.stack(field) for field in zip(*examples, strict=True)]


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
    if sheet.width * sheet.height < 450_000 and (
        not sheet.count or rng.random() < 0.12 + 0.55 * (sheet.count > 1)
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
