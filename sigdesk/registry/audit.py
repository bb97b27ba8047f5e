"""The hash-chained audit trail. Each entry also seals the rows that its change left behind."""

import getpass
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sigdesk.registry.database import Database
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.records import AuditEntry
from sigdesk.registry.schema import SEALED

WRITERS_OF_CASE = """
    SELECT writer_id FROM findings JOIN items ON items.id = item_id WHERE case_id = ?1
    UNION SELECT writer_id FROM opinions JOIN items ON items.id = item_id WHERE case_id = ?1"""
ENTRIES_OF_CASE = f"SELECT number FROM audit WHERE case_id = ?1 OR writer_id IN ({WRITERS_OF_CASE})"


@dataclass(frozen=True)
class _Entry:
    when: str
    who: str
    what: str
    seals: dict[str, str]
    """The digest of each changed row by "table/id"; empty for a row that was deleted."""
    withholds: bool = False
    """Marks where a case bundle was cut from a registry: earlier entries may be digests only."""


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def user() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # an account without a name, as in some containers
        return "unknown"


class Audit:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, what: str, *, case_id: int | None = None, writer_id: int | None = None) -> None:
        """Call this inside the change's own transaction, after the change."""
        with self._database.writing():
            touched = self._database.rows("SELECT DISTINCT name, id FROM touched")
            self._database.run("DELETE FROM touched")
            seals = {f"{table}/{row_id}": self._seal(table, row_id) for table, row_id in touched}
            row = self.next_row(what, seals, case_id, writer_id)
            self._database.run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?)", *row)

    def next_row(
        self,
        what: str,
        seals: dict[str, str],
        case_id: int | None,
        writer_id: int | None,
        *,
        cut: bool = False,
    ) -> tuple[int | None, int | None, str, str, str]:
        entry = encode(_Entry(now(), user(), what, seals, cut))
        [previous] = self._database.column("SELECT hash FROM audit ORDER BY number DESC LIMIT 1") or [""]
        return case_id, writer_id, digest(entry), _link(previous, case_id, writer_id, digest(entry)), entry

    def entries(self, case_id: int | None = None) -> list[AuditEntry]:
        """Oldest first. A case's trail includes the changes to the writers it relies on."""
        if case_id is None:
            return self._select("ORDER BY number")
        return self._select(f"AND number IN ({ENTRIES_OF_CASE}) ORDER BY number", case_id)

    def head(self) -> AuditEntry | None:
        return next(iter(self._select("ORDER BY number DESC LIMIT 1")), None)

    def faults(self) -> Iterator[str]:
        """Breaks in the chain, then rows that are not as the trail last sealed them."""
        with self._database.reading() as connection:
            cases = set(self._database.column("SELECT id FROM cases"))
            writers = set(self._database.column("SELECT id FROM writers"))
            seals: dict[str, str] = {}
            withheld: list[int] = []
            previous, last = "", 0
            for number, case_id, writer_id, stated, link, text in connection.execute("SELECT * FROM audit"):
                if number != last + 1:
                    yield f"The audit trail has lost what came before entry {number}."
                elif link != _link(previous, case_id, writer_id, stated):
                    yield f"The audit trail's chain is broken at entry {number}."
                if text is None and case_id not in cases and writer_id not in writers:
                    withheld.append(number)
                elif text is None or digest(text) != stated:
                    yield f"Audit entry {number} has been altered."
                else:
                    entry = decode(_Entry, text)
                    seals |= entry.seals
                    if entry.withholds:
                        withheld.clear()
                previous, last = link, number
            yield from (f"Audit entry {number} has been blanked." for number in withheld)
            if self._database.rows("SELECT 1 FROM sqlite_sequence WHERE name = 'audit' AND seq != ?", last):
                yield f"The audit trail has lost what came after entry {last}."
            for table, noun in SEALED.items():
                for row in connection.execute(f"SELECT * FROM {table}"):
                    if seals.pop(f"{table}/{row[0]}", "") != _row_digest(row):
                        yield f"The record of {noun} {row[0]} is not as the audit trail sealed it."
            for key in filter(seals.get, seals):
                table, _, row_id = key.partition("/")
                yield f"The record of {SEALED.get(table, table)} {row_id} is missing."

    def _seal(self, table: str, row_id: int) -> str:
        rows = self._database.rows(f"SELECT * FROM {table} WHERE id = ?", row_id)
        return _row_digest(rows[0]) if rows else ""

    def _select(self, clauses: str, *values: object) -> list[AuditEntry]:
        query = f"SELECT number, hash, entry FROM audit WHERE entry IS NOT NULL {clauses}"
        rows = self._database.rows(query, *values)
        entries = ((number, link, decode(_Entry, text)) for number, link, text in rows)
        return [
            AuditEntry(number, entry.when, entry.who, entry.what, link) for number, link, entry in entries
        ]


def _link(previous: str, case_id: int | None, writer_id: int | None, entry_digest: str) -> str:
    return digest(f"{previous} {case_id or 0} {writer_id or 0} {entry_digest}")


def _row_digest(row: tuple[object, ...]) -> str:
    return digest(
        json.dumps(row, separators=(",", ":"), default=repr)
    )  # damage can leave bytes in any column
