"""Writers and their known signatures."""

from collections import Counter
from dataclasses import replace

from sigdesk.errors import SigDeskError
from sigdesk.registry.chain import now
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.names import tidy_name
from sigdesk.registry.originals import scan_key
from sigdesk.registry.procedure import Worksheet
from sigdesk.registry.records import Provenance, Reference, Scan, Writer
from sigdesk.registry.schema import PAIR_TABLES
from sigdesk.registry.seals import fault
from sigdesk.registry.table import Table, describe, describe_scale, only

MOST_REFERENCES = 200
"""In use for one writer, and as many known forgeries. Fitting a writer compares every pair."""


class Writers(Table):
    def all(self) -> list[Writer]:
        """By name. One whose record fails its seal is listed without it."""
        with self._database.reading():
            rows = list(self._seals.every_owner("writers"))
            roles = Counter(self._database.rows("SELECT writer_id, role FROM known_signatures"))
        writers = [
            Writer(key, row[1], roles[key, "reference"], roles[key, "forgery"])
            if row
            else Writer(key, f"Writer {key} (altered)", damage=fault("writers", key))
            for key, row in rows
        ]
        return sorted(writers, key=lambda writer: writer.name.casefold())

    def get(self, writer_id: int) -> Writer:
        with self._database.reading():
            _, name, _ = only(self._seals.rows("writers", writer_id), "writer")
            roles = self._database.column("SELECT role FROM known_signatures WHERE writer_id = ?", writer_id)
        return Writer(writer_id, name, roles.count("reference"), roles.count("forgery"))

    def named(self, name: str) -> Writer | None:
        with self._database.reading():
            query = "SELECT id FROM writers WHERE name = ?"
            return next(map(self.get, self._database.column(query, tidy_name(name, "A writer's name"))), None)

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
            items = " UNION ".join(
                f"SELECT item_id FROM {table} WHERE writer_id = ?1" for table in PAIR_TABLES
            )
            query = f"SELECT number FROM cases WHERE id IN (SELECT case_id FROM items WHERE id IN ({items}))"
            if cases := self._database.column(query, writer_id):
                raise SigDeskError(
                    f"{writer.name} cannot be deleted while a case relies on them: {', '.join(cases)}."
                )
            self._database.run("DELETE FROM writers WHERE id = ?", writer_id)
            self._audit.record(f"Deleted writer {writer.name} and their references", writer_id=writer_id)

    def _unused(self, name: str) -> str:
        if existing := self.named(name):
            raise SigDeskError(f"There is already a writer called {existing.name}.")
        return tidy_name(name, "A writer's name")


class References(Table):
    def of(self, writer_id: int) -> list[Reference]:
        """In the order of enrollment, with known forgeries and those set aside."""
        return self._records(Reference, "known_signatures", writer_id)

    def get(self, reference_id: int) -> Reference:
        return decode(Reference, self._row("known_signatures", reference_id, "reference")[-1])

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
            query = "SELECT record FROM worksheets WHERE writer_id = ?"
            sheets = (decode(Worksheet, text) for text in self._database.column(query, reference.writer_id))
            if any(reference_id in sheet.reference_ids for sheet in sheets):
                raise SigDeskError(
                    f"{reference.scan.name} is on a worksheet, so it can be set aside but not removed."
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
        self._record(reference, what)
        check_room(self._registry.writers.get(reference.writer_id))

    def _record(self, reference: Reference, what: str) -> None:
        [name] = self._database.column("SELECT name FROM writers WHERE id = ?", reference.writer_id)
        self._audit.record(f"{reference.label} of {name} {what}", writer_id=reference.writer_id)
        self._registry.writers.get(
            reference.writer_id
        )  # verifies that name, now that its row is sealed again


def check_room(writer: Writer) -> None:
    if max(writer.references, writer.forgeries) > MOST_REFERENCES:
        raise SigDeskError(
            f"{writer.name} can have at most {MOST_REFERENCES} references in use, and as many forgeries."
        )
