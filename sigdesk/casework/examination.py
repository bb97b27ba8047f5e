"""Examining questioned signatures against a writer, and storing the findings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from sigdesk.casework import cached, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.intake import Files, Incoming, gather, read, read_stored, store_cache
from sigdesk.casework.parallel import in_parallel
from sigdesk.casework.reproduction import Reproduction, reproduce
from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.progress import Progress, silent
from sigdesk.registry.audit import now, user
from sigdesk.registry.findings import known_set
from sigdesk.registry.records import Basis, Examination, Item, KnownSet, Scan
from sigdesk.scans.signature import NO_EDITS, Edits, Region, Signature

__all__ = ["Outcome", "Reproduction", "edit_item", "examine", "examine_item", "reproduce", "second_opinions"]


@dataclass(frozen=True)
class Outcome:
    """For one file of a batch, its examination or why there is none."""

    incoming: Incoming
    examination: Examination | None = None
    error: SigDeskError | None = None
    item: Item | None = None
    """What the file became in the case."""


@dataclass(frozen=True)
class _Unsaved:
    examination: Examination
    signature: Signature
    original: bytes = b""
    entries: dict[cached.Kind, bytes] = field(default_factory=dict)


class _Comparer:
    """One method fitted to one writer's known signatures, whose originals have just passed their hashes."""

    def __init__(
        self, desk: Desk, writer_id: int, known: KnownSet | None, method: str, progress: Progress
    ) -> None:
        with desk.database.reading():
            self._writer = desk.writers.get(writer_id)
            self._known = known = known or known_set(desk.references.of(writer_id))
            if not known.references:
                raise SigDeskError(f"{self._writer.name} has no references in use; enroll at least one.")
            for fingerprint in {scan.sha256 for scan in known.scans}:
                desk.originals.verify(fingerprint)
        self.calibration: Calibration = desk.calibrations.current()
        self._model = viewing.fit(desk, known, method, self.calibration, progress)
        self._scores, self._notes = (
            tuple(map(float, self._model.reference_scores())),
            tuple(self._model.notes),
        )

    def examine(self, scan: Scan, signature: Signature) -> Examination:
        known = self._known
        return Examination(
            self._model.examine(signature),
            Basis(known.references, known.forgeries, known.set_aside, questioned=scan),
            self._writer.id,
            self._writer.name,
            self._scores,
            self._notes,
            made=now(),
            made_by=user(),
        )


def examine(
    desk: Desk,
    writer_id: int,
    files: Files,
    case_id: int | Callable[[], int] | None = None,
    method: str = DEFAULT_METHOD,
    *,
    progress: Progress = silent,
) -> Iterator[Outcome]:
    """Yields each file's outcome in order, once it is stored. Without a case nothing is stored.

    A function given as `case_id` opens the case when the first file succeeds, so bad input leaves none.
    """
    incoming = gather(files)
    comparer = _Comparer(desk, writer_id, None, method, progress)

    def attempt(one: Incoming, progress: Progress) -> _Unsaved | SigDeskError:
        try:
            document = one.open()
            reading = read(desk, document, one, progress)
            if isinstance(case_id, int) and (item := desk.items.at(case_id, reading.scan)):
                # Bringing a file in again must not undo the examiner's cleaning of it.
                edits = item.scan.edits if one.edits == NO_EDITS else one.edits
                if edits != one.edits:
                    reading = read(desk, document, replace(one, region=item.scan.region, edits=edits))
                reading = replace(reading, scan=replace(item.scan, edits=edits))
            examination = comparer.examine(reading.scan, reading.signature)
        except Cancelled:
            raise
        except SigDeskError as error:
            return error.with_traceback(None)
        if case_id is None:
            return _Unsaved(examination, reading.signature)
        return _Unsaved(examination, reading.signature, document.content, reading.cache_entries())

    for one, result in zip(incoming, in_parallel(attempt, incoming, "Examining", progress), strict=True):
        if isinstance(result, SigDeskError):
            yield Outcome(one, error=result)
            continue
        examination, scan = result.examination, result.examination.basis.questioned
        item = None
        if case_id is not None:
            with desk.database.writing():
                case_id = case_id() if callable(case_id) else case_id
                desk.originals.add(result.original)
                item = desk.items.add(case_id, scan)
                store_cache(desk, scan, result.entries)
                examination = desk.findings.add(item.id, examination, comparer.calibration)
        if len(incoming) == 1:  # its plots come next
            desk.signatures.put(scan, result.signature)
        yield Outcome(one, examination, item=item)


def examine_item(
    desk: Desk, item_id: int, writer_id: int, method: str = DEFAULT_METHOD, *, progress: Progress = silent
) -> Examination:
    """A stored item against the writer's references as they now stand."""
    scan = desk.items.get(item_id).scan
    return _examine_stored(desk, item_id, scan, _Comparer(desk, writer_id, None, method, progress))


def second_opinions(
    desk: Desk, examination: Examination, *, progress: Progress = silent
) -> list[Examination]:
    """The two further methods on exactly the material of a stored finding."""
    opinions = []
    for done, method in enumerate(SECOND_OPINIONS):
        progress(done, len(SECOND_OPINIONS), f"Second opinion: {method}")
        opinions.append(by_method(desk, examination, method))
    return opinions


def by_method(desk: Desk, examination: Examination, method: str) -> Examination:
    """This method's finding on the same material, made and stored if there is none yet."""
    basis, writer_id = examination.basis, examination.writer_id
    for stored in reversed(desk.findings.by(method, examination.item_id, writer_id)):
        if stored.basis == basis:
            return stored
    comparer = _Comparer(desk, writer_id, basis, method, silent)
    return _examine_stored(desk, examination.item_id, basis.questioned, comparer)


def edit_item(desk: Desk, item_id: int, region: Region, edits: Edits) -> Item:
    reading = read_stored(desk, replace(desk.items.get(item_id).scan, region=region, edits=edits))
    entries = reading.cache_entries()
    with desk.database.writing():
        desk.items.set_scan(item_id, reading.scan)
        store_cache(desk, reading.scan, entries)
        return desk.items.get(item_id)


def _examine_stored(desk: Desk, item_id: int, scan: Scan, comparer: _Comparer) -> Examination:
    desk.originals.verify(scan.sha256)
    examination = comparer.examine(scan, viewing.signature(desk, scan))
    return desk.findings.add(item_id, examination, comparer.calibration)
