"""Renders PDF pages, with their annotations and form fields, at a scan's own resolution."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import hypot
from threading import Lock
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from sigdesk.arrays import Pixels
from sigdesk.scans.refusals import MAX_PIXELS, NeedsPassword, damaged, too_large

VECTOR_DPI = 300
_POINTS_PER_INCH = 72
_PDFIUM = Lock()  # the library is not thread-safe, so nothing of it outlives a call either


class PdfFile:
    def __init__(self, content: bytes, name: str, password: str | None) -> None:
        self._content, self._name, self._password = content, name, password
        with self._open() as pdf:
            self.page_count = len(pdf)

    def decode(self, number: int) -> tuple[Pixels, float | None]:
        """The page's pixels, and its resolution if the page size is believable."""
        with self._open() as pdf:
            page = pdf[number - 1]
            width, height = page.get_size()
            scale = _scan_scale(page) or VECTOR_DPI / _POINTS_PER_INCH
            if not width * height * scale**2 <= MAX_PIXELS:
                raise too_large(self._name)
            # The renderer rounds sizes up, and one pixel too many would resample the whole scan.
            scale = min((max(round(side * scale), 1) - 0.01) / side for side in (width, height))
            with closing(page.render(scale=scale, rev_byteorder=True, bitmap_maker=_bitmap)) as bitmap:
                pixels = np.array(bitmap.to_numpy()[..., :3])
        dpi = round(scale * _POINTS_PER_INCH)
        return pixels, dpi if 100 <= dpi <= 4800 else None

    def may_hold_ink(self, number: int) -> bool:
        """False for a page of type and straight rules alone, which then need not be rendered."""
        with self._open() as pdf:
            page = pdf[number - 1]
            return raw.FPDFPage_GetAnnotCount(page) > 0 or any(
                item.type == raw.FPDF_PAGEOBJ_IMAGE
                or (item.type == raw.FPDF_PAGEOBJ_PATH and _is_drawn(item))
                for item in page.get_objects()
            )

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


def _is_drawn(path: Any) -> bool:
    left, bottom, right, top = path.get_bounds()
    segments = raw.FPDFPath_CountSegments(path)
    return segments != 5 and not (segments == 2 and max(right - left, top - bottom) > 20)


def _scan_scale(page: Any) -> float | None:
    """Pixels per point of the scan that makes up the page, if one does."""
    scans = []
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        matrix, container = image.get_matrix(), image.container
        while container is not None:
            matrix, container = matrix.multiply(container.get_matrix()), container.container
        across, down = hypot(matrix.a, matrix.b), hypot(matrix.c, matrix.d)
        if across * down > 0:
            columns, rows = image.get_px_size()
            scans.append((across * down, max(columns / across, rows / down)))
    width, height = page.get_size()
    if sum(area for area, _ in scans) < 0.5 * width * height:
        return None
    # Compact scans lay a fine mask of the writing over a coarse background of the same size.
    largest = max(area for area, _ in scans)
    scale = float(max(scale for area, scale in scans if area >= 0.25 * largest))
    return scale if scale**2 * width * height >= 100**2 else None  # not a stretched tint
