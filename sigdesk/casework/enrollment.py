"""Enrolling a writer's known signatures."""

from collections.abc import Mapping
from dataclasses import dataclass

from sigdesk.casework import cached
from sigdesk.casework.desk import Desk
from sigdesk.casework.fitted import NONE_AT_HAND, appraisal, fit
from sigdesk.casework.intake import (
    Files,
    Incoming,
    Opener,
    Reading,
    gather,
    read,
    read_stored,
    recut,
    store_cache,
    work_through,
)
from sigdesk.errors import SigDeskError
from sigdesk.findings.rates import MeasuredRates, Trait
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.progress import Progress, silent
from sigdesk.registry.findings import known_set
from sigdesk.registry.records import UNRECORDED, Provenance, Reference, Scan, Writer
from sigdesk.registry.writers import check_room
from sigdesk.scans.refusals import NoInk
from sigdesk.scans.signature import Edits, Region, Signature


class AlreadyQuestioned(SigDeskError):
    """Enrolling a questioned signature would make it match itself, so the examiner must confirm."""


class SeveralSignatures(SigDeskError):
    """A region that holds more than one is never enrolled."""


@dataclass(frozen=True)
class Standing:
    """What a writer's references can support."""

    counted: int = 0
    notes: tuple[str, ...] = ()
    """What is poor about them."""
    rates: tuple[MeasuredRates, ...] = ()
    unmeasured: tuple[Trait, ...] = ()
    """The error rates that fit them, and their traits that none covers."""
    groups: tuple[tuple[int, ...], ...] = ()
    """The ids of the references in each, if they fall into two groups."""


@dataclass(frozen=True)
class Enrollment:
    writer: Writer
    added: list[Reference]
    duplicates: list[str]
    """The names of the files that were already enrolled."""
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Prepared:
    incoming: Incoming
    scan: Scan
    signature: Signature
    entries: dict[cached.Kind, bytes]


def enroll(
    desk: Desk,
    writer_name: str,
    files: Files,
    forged: bool = False,
    confirmed: bool = False,
    *,
    provenance: Provenance = UNRECORDED,
    progress: Progress = silent,
) -> Enrollment:
    """All or nothing, but for regions that the program itself chose badly. Creates the writer if new."""
    desk.writers.named(writer_name)  # an impossible name fails before any file is read
    incoming = gather(files, progress)
    if not incoming:
        raise SigDeskError("There are no files to enroll.")
    check_room(Writer(0, writer_name, len(incoming)))

    def prepare(one: Incoming, opener: Opener, progress: Progress) -> _Prepared | str:
        try:
            reading = read(desk, opener(), one, progress)
            _refuse_several(reading)
        except (NoInk, SeveralSignatures) as error:
            if not (one.found and isinstance(box := one.region, Region)):
                raise
            return f"Left out page {box.page}, region {box.x},{box.y},{box.width},{box.height} of {error}"
        return _Prepared(one, reading.scan, reading.signature, _cache_entries(reading))

    outcomes = list(work_through(prepare, incoming, "Reading the references", progress))
    prepared = [one for one in outcomes if isinstance(one, _Prepared)]
    left_out = [one for one in outcomes if isinstance(one, str)]
    if not prepared:
        raise SigDeskError(" ".join(left_out))
    added, duplicates = [], []
    with desk.database.writing():
        writer = desk.writers.named(writer_name) or desk.writers.add(writer_name)
        known = desk.references.of(writer.id)
        for done, one in enumerate(prepared):
            progress(done, len(prepared), "Saving")
            if not done or one.scan.sha256 != prepared[done - 1].scan.sha256:
                _store_original(desk, one)
            if _is_enrolled(one.scan, forged, known):
                duplicates.append(one.scan.name)
                continue
            if not confirmed:
                _refuse_questioned(desk, one.scan)
            added.append(desk.references.add(writer.id, one.scan, forged, provenance))
            known.append(added[-1])
            store_cache(desk, one.scan, one.entries)
        writer = desk.writers.get(writer.id)
    try:
        notes = standing(desk, writer.id, {one.scan: one.signature for one in prepared}).notes
    except SigDeskError as error:  # the enrollment is saved, so this must not read as its failure
        notes = (str(error),)
    return Enrollment(writer, added, duplicates, (*left_out, *notes))


def standing(
    desk: Desk,
    writer_id: int,
    at_hand: Mapping[Scan, Signature] = NONE_AT_HAND,
    *,
    progress: Progress = silent,
) -> Standing:
    known = known_set(desk.references.of(writer_id))
    if not known.references:
        return Standing(notes=("No references are in use, so nothing can be examined against this writer.",))
    model = fit(desk, known, DEFAULT_METHOD, desk.calibrations.current(), progress, at_hand)
    found = appraisal(desk, known, model)
    groups = tuple(tuple(known.references[position].id for position in one) for one in found.groups)
    return Standing(len(model.counted), found.notes, *model.rates, groups)


def edit_reference(desk: Desk, reference_id: int, region: Region, edits: Edits) -> Reference:
    reading = read_stored(desk, recut(desk.references.get(reference_id).scan, region, edits))
    _refuse_several(reading)
    entries = _cache_entries(reading)
    with desk.database.writing():
        desk.references.set_scan(reference_id, reading.scan)
        store_cache(desk, reading.scan, entries)
        return desk.references.get(reference_id)


def _refuse_several(reading: Reading) -> None:
    if (count := reading.signature.condition.signatures) > 1:
        raise SeveralSignatures(
            f"{reading.scan.name}: the region holds {count} signatures; give each its own."
        )


def _cache_entries(reading: Reading) -> dict[cached.Kind, bytes]:
    return reading.cache_entries() | {
        cached.THUMBNAIL: cached.pack_thumbnail(reading.picture),
        cached.LIKENESS: cached.pack_likeness(reading.signature),
    }


def _store_original(desk: Desk, prepared: _Prepared) -> None:
    document = prepared.incoming.open()  # read again, so that only one original is ever in memory
    if document.sha256 != prepared.scan.sha256:
        raise SigDeskError(f"{document.name}: the file changed while it was being enrolled.")
    desk.originals.add(document.content)


def _is_enrolled(scan: Scan, forged: bool, known: list[Reference]) -> bool:
    same = [
        one for one in known if one.scan.sha256 == scan.sha256 and _same_place(one.scan.region, scan.region)
    ]
    if same and all(one.forged != forged and one.set_aside for one in same):
        return False  # it was enrolled in the wrong role, and set aside for that
    if same and all(one.forged != forged for one in same):
        role = "genuine" if forged else "a known forgery"
        raise SigDeskError(f"{scan.name}: this signature is already enrolled for this writer as {role}.")
    return bool(same)


def _same_place(a: Region, b: Region) -> bool:
    return a.page == b.page and 2 * a.common_area(b) > max(a.area, b.area)


def _refuse_questioned(desk: Desk, scan: Scan) -> None:
    for item in desk.items.holding(scan.sha256):
        case = desk.cases.get(item.case_id).details.number
        raise AlreadyQuestioned(f"{scan.name}: this file is questioned item {item.label} of case {case}.")
