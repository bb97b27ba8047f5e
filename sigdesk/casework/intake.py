"""Files as the user hands them in, read and made ready to store."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TypeAlias

from sigdesk.arrays import Pixels
from sigdesk.casework import cached
from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.names import readable
from sigdesk.registry.records import Scan
from sigdesk.scans.document import Box, Document
from sigdesk.scans.folders import expand
from sigdesk.scans.signature import NO_EDITS, Edits, Signature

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

    def open(self) -> Document:
        if self.data is not None:
            return Document(self.data, self.path.name, self.password)
        if self.path.is_dir():
            expand([self.path])  # says why `gather` found nothing in it
        return Document.open(self.path, self.password)


Files: TypeAlias = Iterable[Incoming | str | PathLike[str]]


def gather(files: Files) -> list[Incoming]:
    """Folders become their scans. An unusable one is left in, to fail in its turn."""
    gathered = []
    for file in files:
        incoming = file if isinstance(file, Incoming) else Incoming(Path(file))
        try:
            paths = expand([incoming.path]) if incoming.data is None else [incoming.path]
        except (OSError, SigDeskError):
            paths = [incoming.path]
        gathered += [replace(incoming, path=path) for path in paths]
    return gathered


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
        signature = document.signature(incoming.page, incoming.region, incoming.edits, progress)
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
    return read(desk, document, Incoming(Path(), region=scan.region, edits=scan.edits, password=password))


def store_cache(desk: Desk, scan: Scan, entries: dict[cached.Kind, bytes]) -> None:
    for kind, data in entries.items():
        desk.cache.put(scan, *kind, data)
