"""Renders PDF pages, with their annotations and form fields, at the resolution of their finest layer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import ceil, hypot, sqrt
from threading import Lock
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from sigdesk.arrays import Pixels
from sigdesk.lazy import lazy
from sigdesk.scans.decode.pdf_layers import LayerReader, Layers, Picture
from sigdesk.scans.refusals import MAX_PIXELS, NeedsPassword, damaged, too_large

_POINTS_PER_INCH = 72
VECTOR_SCALE = 300 / _POINTS_PER_INCH
"""Pixels per point at which type and drawn lines are rendered."""
_COARSE_SCALE = 150 / _POINTS_PER_INCH  # below this a drawn line is about a pixel wide
# A small pasted photograph may hold thousands of pixels to the inch, which no whole page can be given.
_FINEST_LAYER_SCALE, _MOST_LAYER_PIXELS = 600 / _POINTS_PER_INCH, 40_000_000
_SMALLEST_SIGNATURE = (8, 28)  # points, short side first; smaller pictures are bullets and rules
_PDFIUM = Lock()  # the library is not thread-safe, so nothing of it outlives a call either


class PdfFile:
    def __init__(self, content: bytes, name: str, password: str | None) -> None:
        self._content, self._name = content, name
        self._password: str | None = None
        try:  # one password may be given for a batch, and a file that needs none would refuse it
            self.page_count = self._count_pages()
        except NeedsPassword:
            self._password = password
            self.page_count = self._count_pages()

    def decode(self, number: int) -> tuple[Pixels, float | None]:
        """The page's pixels, and its resolution if the page size is believable."""
        with self.opened_page(number) as page:
            scale, unit = self.resolution(page, number)
            if not page.get_width() * page.get_height() * scale**2 <= MAX_PIXELS:
                raise too_large(self._name)
            scale = _exact(page, scale)
            with closing(page.render(scale=scale, rev_byteorder=True, bitmap_maker=_bitmap)) as bitmap:
                pixels = np.array(bitmap.to_numpy()[..., :3])
        dpi = round(scale * _POINTS_PER_INCH / unit)
        return pixels, dpi if 100 <= dpi <= 4800 else None

    def resolution(self, page: Any, number: int) -> tuple[float, float]:
        """The pixels to render for each unit of the open page, and the points in that unit."""
        try:
            layers, is_known = self._layer_reader.layers(number), True
        except Exception:  # PDFium forgives more damage than pypdf, and what it draws is what counts
            layers, is_known = Layers(1.0, ()), False
        unit = layers.unit
        scale = scan_scale(page) or VECTOR_SCALE * unit
        finer = [
            picture.scale
            for picture in (*_pictures(page), *layers.pictures)
            if (np.sort((picture.width, picture.height)) * unit >= _SMALLEST_SIGNATURE).all()
        ]
        if scale < _COARSE_SCALE * unit and (not is_known or _has_drawing(page)):
            finer.append(VECTOR_SCALE * unit)
        limit = min(
            _FINEST_LAYER_SCALE * unit, sqrt(_MOST_LAYER_PIXELS / (page.get_width() * page.get_height()))
        )
        finest = min(max(finer, default=0), limit)
        return finest if finest > 1.1 * scale else scale, unit  # a scan is not resampled for a slight gain

    def pixel_height(self, number: int) -> float:
        return 1.0

    def may_hold_ink(self, number: int) -> bool:
        """False for a page of type and straight rules alone, which then need not be rendered."""
        with self.opened_page(number) as page:
            return any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])) or _has_drawing(page)

    @contextmanager
    def opened_page(self, number: int) -> Iterator[Any]:
        with self._open() as pdf:
            yield pdf[number - 1]

    def _count_pages(self) -> int:
        with self._open() as pdf:
            return len(pdf)

    @lazy
    def _layer_reader(self) -> LayerReader:
        return LayerReader(self._content, self._password)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with _PDFIUM:
            try:
                with closing(pdfium.PdfDocument(self._content, password=self._password)) as pdf:
                    pdf.init_forms()
                    yield pdf
            except pdfium.PdfiumError as error:
                if error.err_code != raw.FPDF_ERR_PASSWORD:
                    raise damaged(self._name) from error
                cause = "that password does not open it" if self._password else "needs its password"
                raise NeedsPassword(f"{self._name}: the PDF is encrypted and {cause}.") from None


def _bitmap(width: int, height: int, **options: Any) -> Any:
    """The library would clear its own buffer while holding Python's lock, which stalls a window."""
    buffer = np.ctypeslib.as_ctypes(np.empty(4 * width * height, np.uint8))
    return pdfium.PdfBitmap.new_native(width, height, buffer=buffer, **options)


def _has_drawing(page: Any) -> bool:
    paths = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH])
    return raw.FPDFPage_GetAnnotCount(page) > 0 or any(map(_is_drawn, paths))


def _is_drawn(path: Any) -> bool:
    """Neither a rectangle nor a long straight rule."""
    left, bottom, right, top = path.get_bounds()
    segments = raw.FPDFPath_CountSegments(path)
    return segments != 5 and not (segments == 2 and max(right - left, top - bottom) > 20)


def scan_scale(page: Any) -> float | None:
    """Pixels per unit of the scan that makes up the page, if one does, whatever masks it has."""
    scans = [(picture.width * picture.height, picture.scale) for picture in _pictures(page)]
    width, height = page.get_size()
    if sum(area for area, _ in scans) < 0.5 * width * height:
        return None
    # Compact scans lay a fine stencil of the writing over a coarse background of the same size.
    largest = max(area for area, _ in scans)
    scale = max(scale for area, scale in scans if area >= 0.25 * largest)
    return scale if scale**2 * width * height >= 100**2 else None  # not a stretched tint


def rendered_size(page: Any, scale: float) -> tuple[int, int]:
    scale = _exact(page, scale)
    return ceil(page.get_width() * scale), ceil(page.get_height() * scale)


def _exact(page: Any, scale: float) -> float:
    """The renderer rounds sizes up, and one pixel too many would resample the whole scan."""
    return float(min((max(round(side * scale), 1) - 0.01) / side for side in page.get_size()))


def _pictures(page: Any) -> Iterator[Picture]:
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        matrix, container = image.get_matrix(), image.container
        while container is not None:
            matrix, container = matrix.multiply(container.get_matrix()), container.container
        across, down = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
        if across * down > 0:
            yield Picture(across, down, *image.get_px_size())
