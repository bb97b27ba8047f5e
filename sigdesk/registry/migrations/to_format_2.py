"""From format 1 to format 2.

The trail stays as it is and only grows, and most rows stay byte for byte under their old seals. A row is
rewritten only by an ordinary change, which first verifies that seal. A case or writer that fails is left as
it is, to be refused on reading.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sigdesk.errors import SigDeskError
from sigdesk.registry.chain import Entry, Link, Owner, next_link
from sigdesk.registry.database import Database, watch_sealed_rows
from sigdesk.registry.encoding import encode
from sigdesk.registry.material import material
from sigdesk.registry.migrations import format_1
from sigdesk.registry.migrations.regions import Regions
from sigdesk.registry.procedure import Event, EventKind, Reveal, Shown
from sigdesk.registry.records import Timing
from sigdesk.registry.refusals import Altered
from sigdesk.registry.schema import STATEMENTS
from sigdesk.registry.store import Registry

_CARRIED = "Carried over to format 2 of the registry"
_REMOVAL = re.compile(r"(Q\d+) removed with its findings")  # format 1 kept this in words only


def migrate(database: Database) -> None:
    """Call it inside a transaction."""
    if not database.is_made_by(format_1.STATEMENTS):
        raise SigDeskError(f"{database.path}: the database's tables are not those of a SigDesk registry.")
    adopted = database.column("SELECT id FROM calibrations WHERE adopted")
    twins = database.rows(
        """SELECT a.case_id, a.id, b.id FROM twins JOIN items AS a ON a.id = item_id
        JOIN items AS b ON b.id = other_id WHERE a.id > b.id AND a.case_id = b.case_id"""
    )
    with database.writing() as connection:
        _change_tables(connection)
        watch_sealed_rows(connection)
    registry = Registry(database)
    history, regions = _History(database), Regions(registry)
    if registry.revision():  # one that was never used stays empty, so that it can still be restored into
        what = "Updated the registry to format 2"
        database.insert("audit", *next_link(registry.audit.last_hash(), Owner(), what, {}, restates=True))
    for calibration_id in adopted[:1]:
        registry.settings.put("calibration", calibration_id, f"{_CARRIED}: calibration {calibration_id}")
    for writer_id in database.column("SELECT id FROM writers"):
        with _unless_altered(database):
            regions.move_references(writer_id)
    for case_id in database.column("SELECT id FROM cases"):
        with _unless_altered(database):
            regions.move_case(case_id)
            _carry_case(registry, case_id, [pair for owner, *pair in twins if owner == case_id], history)
    database.run("DELETE FROM reference_sets WHERE sha256 NOT IN (SELECT reference_set FROM findings)")


def _change_tables(connection: sqlite3.Connection) -> None:
    kept = {
        "opinions": connection.execute("SELECT * FROM opinions").fetchall(),
        "calibrations": connection.execute("SELECT id, record FROM calibrations").fetchall(),
    }
    last_opinion = connection.execute("SELECT * FROM sqlite_sequence WHERE name = 'opinions'").fetchall()
    connection.execute("PRAGMA defer_foreign_keys = ON")
    for table in (*kept, "twins", "cache"):
        connection.execute(f"DROP TABLE {table}")
    connection.execute("DROP INDEX audit_by_case_id")
    standing = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    for statement in STATEMENTS:
        if statement not in standing:
            connection.execute(statement)
    connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_opinion)
    connection.executemany("INSERT INTO opinions VALUES (?, ?, ?, ?)", kept["opinions"])
    connection.executemany("INSERT INTO calibrations VALUES (?, ?)", kept["calibrations"])
    connection.execute("PRAGMA user_version = 2")


@contextmanager
def _unless_altered(database: Database) -> Iterator[None]:
    database.run("SAVEPOINT owner")
    try:
        yield
    except Altered:
        database.run("ROLLBACK TO owner")
    database.run("RELEASE owner")


class _History:
    """What the old trail says of when things happened."""

    def __init__(self, database: Database) -> None:
        self.sealed_at: dict[str, int] = defaultdict(int)
        """The number of the last entry that sealed each "table/id"."""
        self.last_of: dict[Owner, int] = defaultdict(int)
        self.opinions: dict[str, Entry] = {}
        self.removals: dict[int | None, list[Event]] = defaultdict(list)
        for link in map(Link._make, database.stream("SELECT * FROM audit")):
            if entry := link.entry():
                self.last_of[link.owner] = link.number
                self.sealed_at |= dict.fromkeys(entry.seals, link.number)
                self.opinions |= {key: entry for key in entry.seals if key.startswith("opinions/")}
                if removal := _REMOVAL.match(entry.what):
                    event = Event(EventKind.ITEM_REMOVED, entry.when, entry.who, removal[1])
                    self.removals[link.case_id].append(event)


def _carry_case(registry: Registry, case_id: int, twins: list[list[int]], history: _History) -> None:
    """Format 1 showed each result as it was made, and kept neither an opinion's time nor its material."""
    database, sealed_at = registry.database, history.sealed_at
    file = registry.case_file(case_id)
    first = {(one.item_id, one.writer_id): one for one in reversed(file.examinations)}
    for pair, one in first.items():
        database.insert("reveals", *pair, encode(Reveal(*pair, one.made, one.made_by, Shown.ON_EXAMINING)))
    for event in history.removals[case_id]:
        database.insert("events", case_id, encode(event))
    for opinion in file.versions:
        key, item_id, writer_id = f"opinions/{opinion.id}", opinion.item_id, opinion.writer_id
        before = [
            one.basis
            for one in registry.findings.on(file.item(item_id), writer_id)
            if sealed_at[f"findings/{one.id}"] < sealed_at[key]
        ]
        rests_on = material(file.item(item_id).scan, file.references[writer_id])
        last_change = max(sealed_at[f"items/{item_id}"], history.last_of[Owner(writer_id=writer_id)])
        if before and last_change > sealed_at[key]:
            rests_on = material(before[-1].questioned, before[-1].known)
        timing, entry = Timing.AFTER if before else Timing.UNRECORDED, history.opinions[key]
        dated = replace(
            opinion, id=0, made=entry.when, made_by=entry.who, timing=timing, reasons_timing=timing
        )
        record = encode(replace(dated, material=rests_on))
        database.run("UPDATE opinions SET record = ? WHERE id = ?", record, opinion.id)
    for alike in twins:  # these had no seal, so no item is marked as compared, and each is compared afresh
        database.insert("twins", *alike)
    if first or file.versions or twins or history.removals[case_id]:
        registry.audit.record(_CARRIED, case_id=case_id)
