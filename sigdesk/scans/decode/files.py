"""Picks the decoder that a file's content calls for."""

from typing import TYPE_CHECKING

from sigdesk.scans.decode.images import ImageFile

if TYPE_CHECKING:
    from sigdesk.scans.decode.pdfs import PdfFile


def decoder(content: bytes, name: str, password: str | None = None) -> "ImageFile | PdfFile":
    if b"%PDF-" not in content[:1024]:
        return ImageFile(content, name)
    from sigdesk.scans.decode.pdfs import PdfFile  # loading PDFium would slow every command's start

    return PdfFile(content, name, password)
