"""The hash-chained audit trail. Each entry also seals the rows that its change left behind."""

from collections import defaultdict
from collections.abc import Iterator

from sigdesk.registry.chain import Entry, Link, Owner, next_link
from sigdesk.registry.database import Database
from sigdesk.registry.encoding import decode, row_digest
from sigdesk.registry.procedure import Event, is_closed
from sigdesk.registry.records import AuditEntry
from sigdesk.registry.refusals import Altered, CaseClosed
from sigdesk.registry.schema import PAIR_TABLES, SEALED
from sigdesk.registry.seals import LINKS, Digests, Seals, fault, replayed

_WRITERS_OF_CASE = " UNION ".join(
    f"SELECT writer_id FROM {table} JOIN items ON items.id = item_id WHERE case_id = ?1"
    for table in PAIR_TABLES
    if table != "reveals"  # a trial outside the case leaves one too
)
_KEPT_WHILE_CLOSED = {"reports", "reveals"}


class Audit:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.seals = Seals(database)

    def record(self, what: str, *, case_id: int | None = None, writer_id: int | None = None) -> None:
        """Call this inside the change's own transaction, after the change.

        It refuses, which undoes the change, if a changed row had failed its seal or its case is closed.
        """
        owner = Owner(case_id, writer_id)
        with self._database.writing():
            touched = self._database.rows("SELECT name, id, was, min(rowid) FROM touched GROUP BY name, id")
            self._database.run("DELETE FROM touched")
            sealed = self.seals.of(owner) if touched else {}
            for table, row_id, was, _ in touched:
                if sealed.get(table, {}).get(row_id, "") != was:
                    raise Altered(fault(table, row_id))
            tables = {table for table, *_ in touched}
            if case_id and tables - _KEPT_WHILE_CLOSED and "events" not in tables:
                self.require_open(case_id)
            seals = {f"{table}/{row_id}": self._seal(table, row_id) for table, row_id, *_ in touched}
            self._database.insert("audit", *next_link(self.last_hash(), owner, what, seals))

    def require_open(self, case_id: int) -> None:
        if is_closed(decode(Event, row[-1]) for row in self.seals.rows("events", case_id)):
            raise CaseClosed(*self._database.column("SELECT number FROM cases WHERE id = ?", case_id))

    def last_hash(self) -> str:
        return "".join(map(str, self._database.column("SELECT hash FROM audit ORDER BY number DESC LIMIT 1")))

    def entries(self, case_id: int | None = None) -> list[AuditEntry]:
        """Oldest first. A case's trail includes the changes to the writers it relies on."""
        if case_id is None:
            return self._select("ORDER BY number")
        return self._select(
            f"AND (case_id = ?1 OR writer_id IN ({_WRITERS_OF_CASE})) ORDER BY number", case_id
        )

    def head(self) -> AuditEntry | None:
        return next(iter(self._select("ORDER BY number DESC LIMIT 1")), None)

    def faults(self) -> Iterator[str]:
        """Breaks in the chain, then rows that are not as the trail last sealed them."""
        with self._database.reading() as connection:
            present = {Owner(case_id=one) for one in self._database.column("SELECT id FROM cases")}
            present |= {Owner(writer_id=one) for one in self._database.column("SELECT id FROM writers")}
            entries: dict[Owner, list[Entry]] = defaultdict(list)
            withheld: dict[Owner, list[int]] = defaultdict(list)
            previous, last, cut = "", 0, 0
            for link in map(Link._make, connection.execute("SELECT * FROM audit")):
                if link.number != last + 1:
                    yield f"The audit trail has lost what came before entry {link.number}."
                elif not link.follows(previous):
                    yield f"The audit trail's chain is broken at entry {link.number}."
                if link.text is None:
                    withheld[link.owner].append(link.number)
                elif entry := link.entry():
                    # Without its words, which would otherwise all stay in memory.
                    entries[link.owner].append(Entry("", "", "", entry.seals, restates=entry.restates))
                    cut = link.number if entry.withholds else cut
                    if entry.withholds and entry.restates:
                        withheld.pop(link.owner, None)
                else:
                    yield f"Audit entry {link.number} has been altered."
                previous, last = link.hash, link.number
            for owner, numbers in withheld.items():
                blanked = (number for number in numbers if owner in present or number > cut)
                yield from (f"Audit entry {number} has been blanked." for number in blanked)
            if self._database.rows("SELECT 1 FROM sqlite_sequence WHERE name = 'audit' AND seq != ?", last):
                yield f"The audit trail has lost what came after entry {last}."
            sealed: Digests = defaultdict(dict)
            for own in entries.values():
                for table, digests in replayed({}, own).items():
                    sealed[table] |= digests
            for table in SEALED:
                for row in connection.execute(f"SELECT * FROM {table}"):
                    if sealed[table].pop(row[0], "") != row_digest(row):
                        yield fault(table, row[0])
            yield from (
                fault(table, row_id, present=False) for table, left in sealed.items() for row_id in left
            )

    def _seal(self, table: str, row_id: int) -> str:
        rows = self._database.rows(f"SELECT * FROM {table} WHERE id = ?", row_id)
        return row_digest(rows[0]) if rows else ""

    def _select(self, clauses: str, *values: object) -> list[AuditEntry]:
        entries = []
        for *columns, previous in self._database.rows(f"{LINKS} WHERE entry IS NOT NULL {clauses}", *values):
            link = Link(*columns)
            entry = link.entry()
            if entry is None or not link.follows(previous or ""):
                raise Altered(f"Audit entry {link.number} has been altered.")
            entries.append(AuditEntry(link.number, entry.when, entry.who, entry.what, link.hash))
        return entries
