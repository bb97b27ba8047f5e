"""Writers and their known signatures."""

from dataclasses import replace

from sigdesk.errors import SigDeskError
from sigdesk.registry.audit import now
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.names import tidy_name
from sigdesk.registry.originals import scan_key
from sigdesk.registry.records import Provenance, Reference, Scan, Writer
from sigdesk.registry.table import Table, describe, describe_scale, only

MOST_REFERENCES = 200
"""In use for one writer, and as many known forgeries. Fitting a writer compares every pair."""


class Writers(Table):
    def all(self) -> list[Writer]:
        return sorted(self._select(""), key=lambda writer: writer.name.casefold())

    def get(self, writer_id: int) -> Writer:
        return only(self._select("WHERE id = ?", writer_id), "writer")

    def named(self, name: str) -> Writer | None:
        return next(iter(self._select("WHERE name = ?", tidy_name(name, "A writer's name"))), None)

    def add(self, name: str) -> Writer:
        with self._database.writing():
            name = self._unused(name)
            writer_id = self._database.run("INSERT INTO writers VALUES (NULL, ?, 0)", name)
            self._audit.record(f"Added writer {name}", writer_id=writer_id)
        return Writer(writer_id, name)

    def rename(self, writer_id: int, name: str) -> None:
        with self._database.writing():
            writer = self.get(writer_id)
            if self.named(name) != writer:
                name = self._unused(name)
                self._database.run("UPDATE writers SET name = ? WHERE id = ?", name, writer_id)
                self._audit.record(f"Renamed writer {writer.name} to {name}", writer_id=writer_id)

    def delete(self, writer_id: int) -> None:
        with self._erasing():
            writer = self.get(writer_id)
            if cases := self._database.column(
                """SELECT DISTINCT number FROM cases JOIN items ON case_id = cases.id WHERE items.id IN (
                SELECT item_id FROM findings WHERE writer_id = ?1
                UNION SELECT item_id FROM opinions WHERE writer_id = ?1)""",
                writer_id,
            ):
                raise SigDeskError(
                    f"{writer.name} cannot be deleted while a case relies on them: {', '.join(cases)}."
                )
            self._database.run("DELETE FROM writers WHERE id = ?", writer_id)
            self._audit.record(f"Deleted writer {writer.name} and their references", writer_id=writer_id)

    def _unused(self, name: str) -> str:
        if existing := self.named(name):
            raise SigDeskError(f"There is already a writer called {existing.name}.")
        return tidy_name(name, "A writer's name")

    def _select(self, clauses: str, *values: object) -> list[Writer]:
        count = "SELECT count(*) FROM known_signatures WHERE writer_id = writers.id AND role ="
        query = f"SELECT id, name, ({count} 'reference'), ({count} 'forgery') FROM writers {clauses}"
        return [Writer(key, str(name), *counts) for key, name, *counts in self._database.rows(query, *values)]


class References(Table):
    def of(self, writer_id: int) -> list[Reference]:
        """In the order of enrollment, with known forgeries and those set aside."""
        return self._select("writer_id = ?", writer_id)

    def get(self, reference_id: int) -> Reference:
        return only(self._select("id = ?", reference_id), "reference")

    def add(self, writer_id: int, scan: Scan, forged: bool, provenance: Provenance) -> Reference:
        """The scan's original must already be stored."""
        with self._database.writing():
            number = self._next_number("writers", writer_id)
            reference_id = self._database.run(
                "INSERT INTO known_signatures VALUES (NULL, ?, ?, '', '', '')", writer_id, scan.sha256
            )
            reference = Reference(reference_id, writer_id, number, scan, now(), forged, provenance)
            self._save(
                reference, f"enrolled as {'a known forgery' if forged else 'genuine'}: {describe(scan)}"
            )
        return reference

    def describe(self, reference_id: int, provenance: Provenance) -> None:
        what = (
            f"date: {provenance.signed_on or 'not recorded'}; collected or requested: "
            f"{provenance.acquisition}; original or copy: {provenance.medium}"
        )
        self._change(reference_id, what, provenance=provenance)

    def set_aside(self, reference_id: int, reason: str) -> None:
        if not reason.strip():
            raise SigDeskError("Give a reason for setting the reference aside; the report prints it.")
        self._change(reference_id, f"set aside: {reason.strip()}", set_aside=reason.strip())

    def reinstate(self, reference_id: int) -> None:
        self._change(reference_id, "put back in use", set_aside="")

    def set_scale(self, reference_id: int, dpi: float | None) -> None:
        self._change(reference_id, f"scale set to {describe_scale(dpi)}", set_dpi=dpi)

    def set_scan(self, reference_id: int, scan: Scan) -> None:
        self._change(reference_id, f"changed to {describe(scan)}", scan=scan)

    def remove(self, reference_id: int) -> None:
        with self._erasing():
            reference = self.get(reference_id)
            sets = self._database.column(
                "SELECT record FROM reference_sets WHERE writer_id = ?", reference.writer_id
            )
            if any(used.id == reference_id for text in sets for used in decode(tuple[Reference, ...], text)):
                raise SigDeskError(
                    f"{reference.scan.name} is part of a finding, so it can be set aside but not removed."
                )
            self._database.run("DELETE FROM known_signatures WHERE id = ?", reference_id)
            self._record(reference, f"removed: {describe(reference.scan)}")

    def _change(self, reference_id: int, what: str, **fields: object) -> None:
        with self._database.writing():
            before = self.get(reference_id)
            if (after := replace(before, **fields)) != before:  # type: ignore[arg-type]
                self._save(after, what)

    def _save(self, reference: Reference, what: str) -> None:
        role = "set aside" if reference.set_aside else "forgery" if reference.forged else "reference"
        self._database.run(
            "UPDATE known_signatures SET scan_key = ?, role = ?, record = ? WHERE id = ?",
            *(scan_key(reference.scan), role, encode(reference), reference.id),
        )
        check_room(Writers(self._database).get(reference.writer_id))
        self._record(reference, what)

    def _record(self, reference: Reference, what: str) -> None:
        writer = Writers(self._database).get(reference.writer_id)
        self._audit.record(f"{reference.label} of {writer.name} {what}", writer_id=writer.id)

    def _select(self, condition: str, value: object) -> list[Reference]:
        query = f"SELECT record FROM known_signatures WHERE {condition} ORDER BY id"
        return [decode(Reference, text) for text in self._database.column(query, value)]


def check_room(writer: Writer) -> None:
    if max(writer.references, writer.forgeries) > MOST_REFERENCES:
        raise SigDeskError(
            f"{writer.name} can have at most {MOST_REFERENCES} references in use, and as many forgeries."
        )
