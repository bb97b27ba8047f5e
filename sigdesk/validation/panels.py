"""Reads a corpus a few writers at a time, so that memory stays flat and each image is read once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from sigdesk.errors import SigDeskError
from sigdesk.scans.reading import read_signature
from sigdesk.scans.signature import Signature
from sigdesk.validation.corpora import Scan, Writer
from sigdesk.validation.trials import grouped

T = TypeVar("T")

_PANEL = 4
_LENT = 4


def panels(writers: Iterable[Writer]) -> list[list[Writer]]:
    """Groups of about four writers of one corpus, whose signatures are each other's random forgeries."""
    groups = []
    for members in grouped(writers, lambda writer: writer.corpus).values():
        count = -(-len(members) // _PANEL)
        groups += [members[start::count] for start in range(count)]
    return groups


def shuffled(scans: Iterable[Scan]) -> list[Scan]:
    """By hash: as good as random, and the same on every machine."""
    return sorted(scans, key=lambda scan: scan.sha256)


def read_file(path: Path) -> Signature | None:
    """None if the program would refuse the file."""
    try:
        return read_signature(path)
    except SigDeskError:
        return None


def read_scan(scan: Scan) -> Signature | None:
    return read_file(scan.path)


def with_strangers(
    panel: Sequence[Writer], read: Callable[[Scan], T]
) -> Iterator[tuple[Writer, Callable[[Scan], T], list[T]]]:
    """Each writer, a reader that reuses what is already read, and the other writers' lent signatures."""
    lent = {scan: read(scan) for writer in panel for scan in shuffled(writer.genuine)[:_LENT]}
    for writer in panel:
        strangers = [item for scan, item in lent.items() if scan not in writer.genuine]
        yield writer, lambda scan: lent[scan] if scan in lent else read(scan), strangers
