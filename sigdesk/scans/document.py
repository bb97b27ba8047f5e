"""A file as evidence: its bytes, its pages, and the signatures on them."""

from collections.abc import Iterator
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.scans.decode.files import decoder
from sigdesk.scans.ink import as_positive
from sigdesk.scans.page import Candidate, Page, lone_clear
from sigdesk.scans.refusals import ChooseRegion
from sigdesk.scans.segmenter import SHIPPED
from sigdesk.scans.signature import NO_EDITS, Edits, Region, Signature

MAX_BYTES = 900_000_000
MAX_PAGES = 2_000

Box: TypeAlias = Region | tuple[int, int, int, int]


class Document:
    """Opening reads the header only. Pages count from 1, and the one last asked for stays decoded."""

    def __init__(
        self, content: bytes, name: str, password: str | None = None, segmenter: Path = SHIPPED
    ) -> None:
        if not content:
            raise SigDeskError(f"{name}: the file is empty.")
        self.content, self.name, self._segmenter = content, name, segmenter
        self.sha256 = sha256(content).hexdigest()
        self._decoder = decoder(content, name, password)
        self.page_count = self._decoder.page_count
        if self.page_count > MAX_PAGES:
            raise SigDeskError(f"{name}: the file has more than the limit of {MAX_PAGES:,} pages.")
        self._page: Page | None = None

    @classmethod
    def open(
        cls, path: str | PathLike[str], password: str | None = None, segmenter: Path = SHIPPED
    ) -> "Document":
        file = Path(path)
        try:
            if not file.is_file():
                raise SigDeskError(f"{file}: {'this is not a file' if file.exists() else 'no such file'}.")
            if file.stat().st_size > MAX_BYTES:
                raise SigDeskError(f"{file.name}: the file is over the limit of {MAX_BYTES // 10**6} MB.")
            return cls(file.read_bytes(), file.name, password, segmenter)
        except OSError as error:
            raise SigDeskError(f"{file}: the file cannot be read ({error.strerror}).") from error

    def page(self, number: int = 1) -> Page:
        if not 1 <= number <= self.page_count:
            raise SigDeskError(f"{self.name}: there is no page {number}; the last is {self.page_count}.")
        page = self._page
        if page is None or page.number != number:
            page = self._page = None  # let go of one large page before decoding the next
            pixels, dpi = self._decoder.decode(number)
            source = (self.name, self.sha256, number, dpi, self._decoder.pixel_height(number))
            page = self._page = Page(as_positive(pixels), *source, self._segmenter)
        return page

    def candidates(self, progress: Progress = silent) -> list[Candidate]:
        """What looks like a signature on any page, best first."""
        found = [candidate for page in self._searched(progress) for candidate in page.candidates]
        return sorted(found, key=lambda candidate: -candidate.confidence)

    def specimens(self, page: int | None = None, progress: Progress = silent) -> list[Region]:
        """Every signature on `page`, or in the whole file, in reading order."""
        if page is not None:
            return self.page(page).specimens
        return [region for searched in self._searched(progress) for region in searched.specimens]

    def _searched(self, progress: Progress) -> Iterator[Page]:
        for number in range(1, self.page_count + 1):
            progress(number - 1, self.page_count, f"Searching page {number} of {self.name}")
            if self._decoder.may_hold_ink(number):
                yield self.page(number)

    def signature(
        self,
        page: int | None = None,
        region: Box | None = None,
        edits: Edits = NO_EDITS,
        progress: Progress = silent,
    ) -> Signature:
        """The signature in `region`; without one, the only clear one on `page` or in the whole file."""
        if region is None and page is None and self.page_count > 1:
            found = self.candidates(progress)
            region = lone_clear(found)
            if region is None:
                raise ChooseRegion(self.name, [candidate.region for candidate in found])
        if isinstance(region, Region):
            return self.page(region.page if page is None else page).signature(region, edits)
        return self.page(1 if page is None else page).signature(region and Region(*region), edits)
