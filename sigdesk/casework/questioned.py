"""Takes questioned files into a case, one at a time, with or without examining them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

from sigdesk.casework import cached
from sigdesk.casework.desk import Desk
from sigdesk.casework.intake import Files, Incoming, Opener, Reading, gather, read, store_cache, work_through
from sigdesk.casework.items import describe
from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.progress import Progress
from sigdesk.registry.records import Examination, Item, Scan
from sigdesk.scans.document import Document
from sigdesk.scans.signature import NO_EDITS, Signature

CaseId: TypeAlias = int | Callable[[], int]
"""A function opens the case when the first file succeeds, so that bad input leaves none."""


@dataclass(frozen=True)
class FileResult:
    """For one file of a batch, what became of it."""

    incoming: Incoming
    examination: Examination | None = None
    error: SigDeskError | None = None
    item: Item | None = None


class Examiner(Protocol):
    calibration: Calibration

    def examine(self, scan: Scan, signature: Signature) -> Examination: ...


@dataclass(frozen=True)
class _Unsaved:
    scan: Scan
    signature: Signature
    examination: Examination | None
    original: bytes = b""
    entries: dict[cached.Kind, bytes] = field(default_factory=dict)


def take_in(
    desk: Desk,
    files: Files,
    case_id: CaseId | None,
    what: str,
    progress: Progress,
    *,
    examiner: Examiner | None = None,
    exhibit: Mapping[str, object] | None = None,
) -> Iterator[FileResult]:
    """Yields each file's outcome in order, once it is stored. Without a case nothing is stored."""
    if isinstance(case_id, int):
        desk.audit.require_open(case_id)
    incoming = gather(files, progress)

    def attempt(one: Incoming, opener: Opener, progress: Progress) -> _Unsaved | SigDeskError:
        try:
            document = opener()
            reading = _read_item(desk, document, one, case_id if isinstance(case_id, int) else 0, progress)
            examination = examiner.examine(reading.scan, reading.signature) if examiner else None
        except Cancelled:
            raise
        except SigDeskError as error:
            return error.with_traceback(None)
        unsaved = _Unsaved(reading.scan, reading.signature, examination)
        if case_id is None:
            return unsaved
        return replace(unsaved, original=document.content, entries=reading.cache_entries())

    for one, result in zip(incoming, work_through(attempt, incoming, what, progress), strict=True):
        if isinstance(result, SigDeskError):
            yield FileResult(one, error=result)
            continue
        examination, item = result.examination, None
        if case_id is not None:
            with desk.database.writing():
                case_id = case_id() if callable(case_id) else case_id
                desk.originals.add(result.original)
                item = desk.items.add(case_id, result.scan)
                store_cache(desk, result.scan, result.entries)
                if exhibit:
                    [item] = describe(desk, [item.id], exhibit)
                if examiner and examination:
                    examination = desk.findings.add(item.id, examination, examiner.calibration)
        if len(incoming) == 1:  # its plots come next
            desk.signatures.put(result.scan, result.signature)
        yield FileResult(one, examination, item=item)


def _read_item(desk: Desk, document: Document, one: Incoming, case_id: int, progress: Progress) -> Reading:
    """Bringing a file in again keeps the examiner's cleaning of it, but for what is given anew."""
    reading = read(desk, document, one, progress)
    item = desk.items.at(case_id, reading.scan) if case_id else None
    if item is None:
        return reading
    if one.edits == NO_EDITS:
        again = replace(one, region=item.scan.region, edits=item.scan.edits)
        if again.turned_edits != reading.scan.edits:
            reading = read(desk, document, again)
    return replace(reading, scan=replace(item.scan, edits=reading.scan.edits))
