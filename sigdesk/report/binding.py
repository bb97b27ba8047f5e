"""Joins separately typeset parts into one PDF/A, with a running head and foot on every page."""

import io
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter

from sigdesk.progress import Progress

_MARGINS_AT_ONCE = 500


class _Cancellable(io.BytesIO):
    """Reports progress for each megabyte that is written to it."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, data: Any) -> int:
        before, written = self.tell(), super().write(data)
        if before >> 20 != self.tell() >> 20:
            self._progress(0, 1, "Joining the pages")
        return written


def bind(parts: Iterable[bytes], margins: Callable[[range, int], bytes], progress: Progress) -> bytes:
    """The first part gives the whole its metadata and colour profile.

    `margins` typesets otherwise blank pages with these numbers, out of this total, to lay over the parts'.
    """
    remaining = iter(parts)
    writer = PdfWriter(clone_from=io.BytesIO(next(remaining)), keep_initial_header=True)
    stored = {digest: pictures.raw_get(name) for pictures, name, digest in _pictures(writer.pages)}
    for part in remaining:
        reader, start = PdfReader(io.BytesIO(part)), len(writer.pages)
        # A known signature that several parts show is stored once.
        for pictures, name, digest in list(_pictures(reader.pages)):
            pictures[name] = stored.get(digest, pictures.raw_get(name))
        writer.append(reader)
        stored |= {
            digest: pictures.raw_get(name) for pictures, name, digest in _pictures(writer.pages[start:])
        }
    total = len(writer.pages)
    for start in range(0, total, _MARGINS_AT_ONCE):
        numbers = range(start + 1, min(start + _MARGINS_AT_ONCE, total) + 1)
        for number, margin in zip(numbers, PdfReader(io.BytesIO(margins(numbers, total))).pages, strict=True):
            progress(number, total, "Numbering the pages")
            page = writer.pages[number - 1]
            page.merge_page(margin)
            page.compress_content_streams(level=1)
    whole = _Cancellable(progress)
    writer.write(whole)
    return whole.getvalue()


def _pictures(pages: Iterable[PageObject]) -> Iterator[tuple[Any, str, bytes]]:
    """For each picture, its page's table of pictures, its name there and a digest of its content."""
    for page in pages:
        resources: Any = page["/Resources"]
        pictures = resources.get("/XObject", {})
        for name in pictures:
            if pictures[name]["/Subtype"] == "/Image":
                yield pictures, name, sha256(pictures[name].get_data()).digest()
