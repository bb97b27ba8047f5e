"""Carries a region and its brush strokes, as SigDesk 0.2.0 stored them, over to today's pages.

That version counted every image of a TIFF as a page, ignored an aspect that has no unit, and saw
neither a PDF's unit nor any layer but the scan that fills the page.
"""

from dataclasses import replace
from math import sqrt

from sigdesk.scans.decode.files import decoder
from sigdesk.scans.decode.images import ImageFile, is_scanner_resolution, squared_size
from sigdesk.scans.decode.pdfs import VECTOR_SCALE, PdfFile, rendered_size, scan_scale
from sigdesk.scans.signature import Edits, Region

_Move = tuple[int, tuple[int, int], tuple[int, int]]
"""Today's page number, the page's size then, and its size today."""


def upgraded(
    content: bytes, name: str, region: Region, edits: Edits, password: str | None = None
) -> tuple[Region, Edits]:
    """The same part of the same sheet, and the same brush strokes, in today's page numbers and pixels.

    Raises `NeedsPassword` for an encrypted PDF, and `SigDeskError` for a file that does not open.
    """
    file = decoder(content, name, password)
    move = _pdf_move(file, region.page) if isinstance(file, PdfFile) else _image_move(file, region.page)
    page, (old_width, old_height), (width, height) = move
    across, down = width / old_width, height / old_height
    left, right = round(region.x * across), round((region.x + region.width) * across)
    top, bottom = round(region.y * down), round((region.y + region.height) * down)
    brushes = tuple(
        replace(
            brush,
            points=tuple((x * across, y * down) for x, y in brush.points),
            radius=brush.radius * sqrt(across * down),
        )
        for brush in edits.brushes
    )
    box = replace(region, x=left, y=top, width=right - left, height=bottom - top, page=page)
    return box, replace(edits, brushes=brushes)


def _pdf_move(file: PdfFile, number: int) -> _Move:
    with file.opened_page(number) as page:
        then = rendered_size(page, scan_scale(page) or VECTOR_SCALE)
        return number, then, rendered_size(page, file.resolution(page, number)[0])


def _image_move(file: ImageFile, number: int) -> _Move:
    position = number - 1
    # A region on a preview goes to its page: the next where the file starts with a preview, else the last.
    before = sum(frame < position for frame in file.frames)
    follows = position in file.frames or file.frames[0] > 0
    page = min(before + follows, file.page_count)
    old, new = file.geometry(position), file.geometry(file.frames[page - 1])
    dpi = old.tagged_dpi
    then = squared_size(old.size, dpi) if is_scanner_resolution(dpi) else old.size
    return page, then, squared_size(new.size, new.density)
