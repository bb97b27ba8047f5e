"""Files as the user hands them in, read and made ready to store."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TypeAlias, TypeVar

from sigdesk.arrays import Pixels
from sigdesk.casework import cached
from sigdesk.casework.desk import Desk
from sigdesk.casework.parallel import in_parallel
from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.names import readable
from sigdesk.registry.records import Scan
from sigdesk.scans.document import Box, Document
from sigdesk.scans.folders import expand
from sigdesk.scans.signature import NO_EDITS, Edits, Region, Signature

T = TypeVar("T")
Opener: TypeAlias = Callable[[], Document]

_LARGE_FILE = 12_000_000
_one_large_file = Lock()  # a page at 1200 dpi takes a gigabyte to decode


@dataclass(frozen=True)
class Incoming:
    path: Path
    data: bytes | None = field(default=None, repr=False)
    """The content, when it was pasted and `path` is only a name for it."""
    page: int | None = None
    region: Box | None = None
    edits: Edits = NO_EDITS
    password: str | None = field(default=None, repr=False)
    rotation: float | None = None
    """In place of that in `edits`, or of the one already stored for the same item."""
    take_all: bool = False
    """Whether it stands for every signature on its page, or in the whole file."""
    found: bool = False
    """Whether the program chose its region, as one of all those on a sheet."""

    @property
    def turned_edits(self) -> Edits:
        return self.edits if self.rotation is None else replace(self.edits, rotation=self.rotation)

    def open(self) -> Document:
        if self.data is not None:
            return Document(self.data, self.path.name, self.password)
        if self.path.is_dir():
            expand([self.path])  # says why `gather` found nothing in it
        return Document.open(self.path, self.password)


Files: TypeAlias = Iterable[Incoming | str | PathLike[str]]


def gather(files: Files, progress: Progress = silent) -> list[Incoming]:
    """Folders become their scans, and sheets their signatures. An unusable one stays, to fail in its turn."""
    gathered = []
    for file in files:
        incoming = file if isinstance(file, Incoming) else Incoming(Path(file))
        try:
            paths = expand([incoming.path]) if incoming.data is None else [incoming.path]
        except (OSError, SigDeskError):
            paths = [incoming.path]
        gathered += [replace(incoming, path=path) for path in paths]
    return [each for one in gathered for each in (_specimens(one, progress) if one.take_all else [one])]


def _specimens(sheet: Incoming, progress: Progress) -> list[Incoming]:
    sheet = replace(sheet, take_all=False)
    try:
        regions = sheet.open().specimens(sheet.page, progress)
    except Cancelled:
        raise
    except SigDeskError:
        regions = []
    return [replace(sheet, region=region, found=True) for region in regions] or [sheet]


def work_through(
    work: Callable[[Incoming, Opener, Progress], T],
    incoming: Iterable[Incoming],
    what: str,
    progress: Progress,
) -> Iterator[T]:
    """Does the work on each, in order. Neighbours on one page share its opener, so it is decoded once."""

    def page_of(one: Incoming) -> tuple[object, ...]:
        return one.path, one.data, one.password, one.page or getattr(one.region, "page", None)

    def on_page(run: list[Incoming], progress: Progress) -> list[T]:
        opener, results = cache(run[0].open), []
        for done, one in enumerate(run):
            progress(done, len(run), what)
            results.append(work(one, opener, progress))
        return results

    pages = [list(run) for _, run in groupby(incoming, page_of)]
    return (result for results in in_parallel(on_page, pages, what, progress) for result in results)


@dataclass(frozen=True)
class Reading:
    scan: Scan
    signature: Signature
    picture: Pixels
    """The untouched pixels of the region."""
    keeps_picture: bool
    """Whether getting them again would take a password or the decoding of a whole page."""

    def cache_entries(self) -> dict[cached.Kind, bytes]:
        entries = {cached.INK: cached.pack_ink(self.signature)}
        if self.keeps_picture:
            entries[cached.PICTURE] = cached.pack_picture(self.picture)
        return entries


def read(desk: Desk, document: Document, incoming: Incoming, progress: Progress = silent) -> Reading:
    with _one_large_file if len(document.content) > _LARGE_FILE else nullcontext():
        signature = document.signature(incoming.page, incoming.region, incoming.turned_edits, progress)
        page = document.page(signature.region.page)
        picture, whole = page.crop(signature.region).copy(), page.whole
    if incoming.password:
        desk.passwords[document.sha256] = incoming.password
    scan = Scan(readable(document.name), document.sha256, signature.region, signature.edits, signature.dpi)
    return Reading(scan, signature, picture, bool(incoming.password) or signature.region != whole)


def read_stored(desk: Desk, scan: Scan) -> Reading:
    """From the stored original, never from the cache."""
    password = desk.password_for(scan.sha256)
    document = Document(desk.originals.read(scan.sha256), scan.name, password)
    scan = in_todays_pixels(scan, document, password)
    return read(desk, document, Incoming(Path(), region=scan.region, edits=scan.edits, password=password))


def in_todays_pixels(scan: Scan, document: Document, password: str | None) -> Scan:
    """Does for an encrypted file what the migration could not."""
    if not scan.old_pixels:
        return scan
    from sigdesk.scans.decode.upgrade import upgraded

    region, edits = upgraded(document.content, scan.name, scan.region, scan.edits, password)
    return replace(scan, region=region, edits=edits, old_pixels=False)


def recut(scan: Scan, region: Region, edits: Edits) -> Scan:
    """The same file with another region and edits, as drawn on today's page."""
    return replace(scan, region=region, edits=edits, old_pixels=scan.old_pixels and region == scan.region)


def store_cache(desk: Desk, scan: Scan, entries: dict[cached.Kind, bytes]) -> None:
    for kind, data in entries.items():
        desk.cache.put(scan, *kind, data)
