"""Examining questioned signatures against a writer, and storing the findings."""

from collections.abc import Iterator

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.fitted import appraisal, fit
from sigdesk.casework.intake import Files, read_stored, recut, store_cache
from sigdesk.casework.parallel import in_parallel
from sigdesk.casework.questioned import CaseId, FileResult, take_in
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.progress import Progress, silent
from sigdesk.registry.chain import now, user
from sigdesk.registry.findings import known_set
from sigdesk.registry.records import Basis, Examination, Item, KnownSet, Scan
from sigdesk.scans.signature import Edits, Region, Signature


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
        self._model = fit(desk, known, method, self.calibration, progress)
        self._appraisal = appraisal(desk, known, self._model)

    def examine(self, scan: Scan, signature: Signature) -> Examination:
        known = self._known
        return Examination(
            self._model.examine(signature),
            Basis(known.references, known.forgeries, known.set_aside, questioned=scan),
            self._writer.id,
            self._writer.name,
            self._appraisal.reference_scores,
            self._appraisal.notes,
            made=now(),
            made_by=user(),
        )


def examine(
    desk: Desk,
    writer_id: int,
    files: Files,
    case_id: CaseId | None = None,
    method: str = DEFAULT_METHOD,
    *,
    progress: Progress = silent,
) -> Iterator[FileResult]:
    """Yields each file's outcome in order, once it is stored. Without a case nothing is stored."""
    comparer = _Comparer(desk, writer_id, None, method, progress)
    yield from take_in(desk, files, case_id, "Examining", progress, examiner=comparer)


def examine_case(desk: Desk, case_id: int, *, progress: Progress = silent) -> Iterator[Examination]:
    """Examines each of the case's pairs that lacks a current finding, and yields each once it is stored.

    A writer with no references in use is passed over.
    """
    file = desk.case_file(case_id)
    desk.audit.require_open(case_id)
    wanted = sorted(
        (writer_id, item_id)
        for item_id, writer_id in file.pairs
        if file.writers[writer_id].references
        and _is_wanting(file.leading(item_id, writer_id, DEFAULT_METHOD))
    )
    comparers = {key: _Comparer(desk, key, None, DEFAULT_METHOD, progress) for key in dict(wanted)}

    def attempt(pair: tuple[int, int], progress: Progress) -> Examination:
        return _compare(desk, file.item(pair[1]).scan, comparers[pair[0]])

    for (writer_id, item_id), made in zip(
        wanted, in_parallel(attempt, wanted, "Examining", progress), strict=True
    ):
        yield desk.findings.add(item_id, made, comparers[writer_id].calibration)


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
        if stored.basis == basis and (examination.finding.superseded or not stored.finding.superseded):
            return stored
    comparer = _Comparer(desk, writer_id, basis, method, silent)
    return _examine_stored(desk, examination.item_id, basis.questioned, comparer)


def edit_item(desk: Desk, item_id: int, region: Region, edits: Edits) -> Item:
    reading = read_stored(desk, recut(desk.items.get(item_id).scan, region, edits))
    entries = reading.cache_entries()
    with desk.database.writing():
        desk.items.set_scan(item_id, reading.scan)
        store_cache(desk, reading.scan, entries)
        return desk.items.get(item_id)


def _is_wanting(leading: Examination | None) -> bool:
    return leading is None or not leading.is_current


def _compare(desk: Desk, scan: Scan, comparer: _Comparer) -> Examination:
    desk.originals.verify(scan.sha256)
    return comparer.examine(scan, viewing.signature(desk, scan))


def _examine_stored(desk: Desk, item_id: int, scan: Scan, comparer: _Comparer) -> Examination:
    return desk.findings.add(item_id, _compare(desk, scan, comparer), comparer.calibration)
