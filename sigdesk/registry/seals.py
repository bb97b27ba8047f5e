"""Reading rows only as the audit trail sealed them.

The seals of a case or a writer come from replaying its own entries, so there is no second list that could be
changed along with a row. A replay is remembered, and goes on from where it stopped.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Any

from cachetools import LRUCache

from sigdesk.registry.chain import Entry, Link, Owner
from sigdesk.registry.database import Database
from sigdesk.registry.encoding import row_digest
from sigdesk.registry.refusals import Altered
from sigdesk.registry.schema import SEALED

Digests = dict[str, dict[int, str]]
"""By table, then by row id."""

LINKS = "SELECT *, (SELECT hash FROM audit AS before WHERE before.number = audit.number - 1) FROM audit"
"""Each row of the trail, followed by the hash of the one before."""


@dataclass(frozen=True)
class _Replay:
    number: int = 0
    hash: str = ""
    digests: Digests = field(default_factory=dict)


class Seals:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._replays: LRUCache[Owner, _Replay] = LRUCache(64)
        self._lock = Lock()

    def rows(self, table: str, owner_id: int, condition: str = "", *values: object) -> list[Any]:
        """A writer's or a case's rows that meet the condition, oldest first.

        Raises `Altered` if one of them has been changed, or if any of the owner's rows has come or gone.
        """
        own = f"FROM {table} WHERE {SEALED[table][1]}"
        with self._database.reading():
            sealed = self.of(owner_of(table, owner_id)).get(table, {})
            rows = self._database.rows(f"SELECT * {own} AND {condition or 1} ORDER BY id", owner_id, *values)
            ids = self._database.column(f"SELECT id {own}", owner_id) if condition else [r[0] for r in rows]
            for row in rows:
                if sealed.get(row[0]) != row_digest(row):
                    raise self.refusal(table, row[0], owner_id)
            for row_id in sealed.keys() ^ ids:
                raise self.refusal(table, row_id, owner_id)
        return rows

    def verify(self, table: str, owner_id: int, row: tuple[Any, ...]) -> None:
        if self.of(owner_of(table, owner_id)).get(table, {}).get(row[0]) != row_digest(row):
            raise self.refusal(table, row[0], owner_id)

    def every_owner(self, table: str) -> Iterator[tuple[int, tuple[Any, ...] | None]]:
        """The id and row of each writer, or each case, with None for a row that fails its seal.

        It reads only the last entry that sealed each, so that a long list needs no replay.
        """
        key = f"{table.removesuffix('s')}_id"
        last = f"""SELECT max(number) FROM audit
            WHERE {key} IS NOT NULL AND instr(entry, '"{table}/' || {key} || '":') GROUP BY {key}"""
        with self._database.reading():
            rows = {row[0]: row for row in self._database.rows(f"SELECT * FROM {table}")}
            sealed = self._sealed_by(f"number IN ({last})").get(table, {})
        for row_id in rows.keys() | sealed.keys():
            row = rows.get(row_id)
            yield row_id, row if row and row_digest(row) == sealed.get(row_id) else None

    def everywhere(self, table: str) -> Iterator[tuple[tuple[Any, ...], bool]]:
        """Each row of a small table, oldest first, and whether it is as sealed. It needs no replay either."""
        with self._database.reading():
            rows = self._database.rows(f"SELECT * FROM {table} ORDER BY id")
            sealed = self._sealed_by(f"""instr(entry, '"{table}/')""").get(table, {})
        return ((row, row_digest(row) == sealed.get(row[0])) for row in rows)

    def _sealed_by(self, condition: str) -> Digests:
        """By the sound ones among these entries, which may have many owners."""
        links = map(Link._make, self._database.rows(f"SELECT * FROM audit WHERE {condition} ORDER BY number"))
        entries = filter(None, (link.entry() for link in links))
        return replayed({}, (replace(one, restates=False) if one.restates else one for one in entries))

    def of(self, owner: Owner) -> Digests:
        """What the trail, as this transaction sees it, says that the owner's rows are."""
        with self._lock:
            known = self._replays.get(owner, _Replay())
        query = f"{LINKS} WHERE case_id IS ? AND writer_id IS ? AND number >= ? ORDER BY number"
        with self._database.reading():
            links = self._database.rows(query, *owner, known.number)
            if links and Link(*links[0][:-1]).hash == known.hash:
                del links[0]
            elif known.number:  # that replay went on past a rollback, or past this reader's moment
                known, links = _Replay(), self._database.rows(query, *owner, 0)
        if links:
            last = Link(*links[-1][:-1])
            known = _Replay(last.number, last.hash, replayed(known.digests, sound_entries(links)))
            with self._lock:
                self._replays[owner] = known
        return known.digests

    def refusal(self, table: str, row_id: int, owner_id: int) -> Altered:
        """Names the row, and its case or writer."""
        owner = owner_of(table, owner_id)
        names = self._database.column(
            """SELECT 'Case ' || number || ': ' FROM cases WHERE id = ?
            UNION SELECT 'Writer ' || name || ': ' FROM writers WHERE id = ?""",
            *owner,
        )
        present = bool(self._database.rows(f"SELECT 1 FROM {table} WHERE id = ?", row_id))
        return Altered("".join(map(str, names)) + fault(table, row_id, present))


def owner_of(table: str, owner_id: int) -> Owner:
    if table == "settings":
        return Owner()
    return Owner(writer_id=owner_id) if table in ("writers", "known_signatures") else Owner(case_id=owner_id)


def fault(table: str, row_id: int, present: bool = True) -> str:
    noun = SEALED[table][0] if table in SEALED else table
    return f"The record of {noun} {row_id} is {'not as the audit trail sealed it' if present else 'missing'}."


def sound_entries(rows: Iterable[Any]) -> list[Entry]:
    """One owner's entries, from rows of `LINKS`, all of which must be sound since the last restating."""
    entries, damage = [], ""
    for *columns, previous_hash in rows:
        link = Link(*columns)
        entry = link.entry()
        if link.text is None:
            damage = f"Audit entry {link.number} has been blanked."
        elif entry is None or not link.follows(previous_hash or ""):
            damage = f"Audit entry {link.number} has been altered."
        else:
            entries.append(entry)
            damage = "" if entry.restates else damage
    if damage:
        raise Altered(damage)
    return entries


def replayed(start: Digests, entries: Iterable[Entry]) -> Digests:
    """The seals that stand after these entries. `start` is left as it is."""
    digests = {table: rows.copy() for table, rows in start.items()}
    for entry in entries:
        if entry.restates:
            digests = {}
        for key, seal in entry.seals.items():
            table, _, row_id = key.partition("/")
            if not row_id.isdecimal():
                raise Altered("An audit entry seals something that is not a row.")
            rows = digests.setdefault(table, {})
            if seal:
                rows[int(row_id)] = seal
            else:
                rows.pop(int(row_id), None)
    return digests
