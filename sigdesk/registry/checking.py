"""Verifies a registry from the file's structure up, and names what is damaged."""

from collections.abc import Iterator
from contextlib import suppress

from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.encoding import decode
from sigdesk.registry.records import Item, Reference
from sigdesk.registry.refusals import Altered
from sigdesk.registry.schema import STATEMENTS, TABLES
from sigdesk.registry.store import Registry


def faults(registry: Registry, progress: Progress = silent) -> list[str]:
    """A sentence for each fault; none when the registry is sound."""
    found: list[str] = []
    try:
        with registry.database.reading():
            # An archive from elsewhere gets no other query until it is known to hold only our tables.
            if not registry.database.is_made_by(STATEMENTS):
                return ["The database's tables are not those of a SigDesk registry."]
            found += _wrong_types(registry)  # the last two steps rely on the types
            for step in (_structure, _originals, *(() if found else (_trail, _records))):
                for fault in step(registry, progress):
                    found.append(fault)  # one at a time, since damage can end the step
    except Cancelled:
        raise
    except SigDeskError as error:
        found.append(str(error))
    return found


def _wrong_types(registry: Registry) -> Iterator[str]:
    for table in TABLES:
        columns = registry.database.rows(f"PRAGMA table_info({table})")
        wrong = " OR ".join(
            f"typeof({name}) NOT IN ('{kind.lower()}', '{'' if required else 'null'}')"
            for _, name, kind, required, *_ in columns
        )
        for row in registry.database.column(f"SELECT rowid FROM {table} WHERE {wrong} LIMIT 5"):
            yield f"Row {row} of {table} is damaged."


def _structure(registry: Registry, progress: Progress) -> Iterator[str]:
    progress(0, 1, "Checking the database")
    for complaint in registry.database.column("PRAGMA integrity_check(5)"):
        if complaint != "ok":
            yield f"The database is damaged: {' '.join(complaint.split())}."
    for table, row, parent, _ in registry.database.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} refers to something that is missing from {parent}."


def _originals(registry: Registry, progress: Progress) -> Iterator[str]:
    fingerprints = registry.database.column("SELECT sha256 FROM originals")
    for done, fingerprint in enumerate(fingerprints):
        progress(done, len(fingerprints), "Checking the originals")
        if not registry.originals.is_sound(fingerprint):
            yield registry.originals.describe_damage(fingerprint)


def _trail(registry: Registry, progress: Progress) -> Iterator[str]:
    progress(0, 1, "Checking the audit trail")
    yield from registry.audit.faults()


def _records(registry: Registry, progress: Progress) -> Iterator[str]:
    """Reads everything once, so that a registry that passes can also be opened."""
    database = registry.database
    for stated, writer_id in database.rows("SELECT sha256, writer_id FROM reference_sets"):
        if any(one.writer_id != writer_id for one in registry.findings.reference_set(stated)):
            yield "The list of references behind a finding has been given to another writer."
    for calibration_id in database.column("SELECT id FROM calibrations"):
        registry.calibrations.text(calibration_id)
    with database.reading() as connection:
        for table, kind in (("known_signatures", Reference), ("items", Item)):
            for row_id, fingerprint, text in connection.execute(f"SELECT id, sha256, record FROM {table}"):
                record: Reference | Item = decode(kind, text)  # type: ignore[assignment]
                if (record.id, record.scan.sha256) != (row_id, fingerprint):
                    yield f"The record of {record.scan.name} does not match its row."
    cases = registry.cases.all()
    for done, case in enumerate(cases):
        progress(done, len(cases), "Checking the cases")
        with suppress(Altered):  # the trail's step has named it
            registry.case_file(case.id)
