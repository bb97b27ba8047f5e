"""Stored findings, which never change, and the calibrations they were made under."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sigdesk.errors import SigDeskError
from sigdesk.registry.cases import Items
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.old_findings import with_typed_finding
from sigdesk.registry.originals import scan_key
from sigdesk.registry.records import Basis, Examination, KnownSet, Reference, Scan
from sigdesk.registry.table import Table, only

if TYPE_CHECKING:
    from sigdesk.evidence.calibration import Calibration


def known_set(known: Sequence[Reference]) -> KnownSet:
    return KnownSet(
        references=tuple(one for one in known if not one.set_aside and not one.forged),
        forgeries=tuple(one for one in known if not one.set_aside and one.forged),
        set_aside=tuple(one for one in known if one.set_aside),
    )


def read_examination(text: str) -> Examination:
    """From a findings row of any format. Its basis lacks the references, which are stored apart."""
    return decode(Examination, text, with_typed_finding)


class Findings(Table):
    def of(self, case_id: int) -> list[Examination]:
        """Every finding in the case, oldest first."""
        return self._select("item_id IN (SELECT id FROM items WHERE case_id = ?)", case_id)

    def get(self, finding_id: int) -> Examination:
        return only(self._select("id = ?", finding_id), "finding")

    def by(self, method: str, item_id: int, writer_id: int) -> list[Examination]:
        # The plus steers SQLite to the index on items: one writer can have thousands of findings.
        return self._select("method = ? AND item_id = ? AND +writer_id = ?", method, item_id, writer_id)

    def add(self, item_id: int, examination: Examination, calibration: "Calibration") -> Examination:
        """Returns the latest finding instead when this one only repeats it."""
        finding, basis, writer_id = examination.finding, examination.basis, examination.writer_id
        known = (*basis.references, *basis.forgeries, *basis.set_aside)
        with self._database.writing():
            item = Items(self._database).get(item_id)
            earlier = self.by(finding.method, item_id, writer_id)
            if earlier and _substance(earlier[-1]) == _substance(examination):
                return earlier[-1]
            enrolled = self._database.column("SELECT id FROM known_signatures WHERE writer_id = ?", writer_id)
            if not {one.id for one in known} <= set(enrolled):
                raise SigDeskError(
                    f"{item.scan.name}: a reference of {examination.writer_name} was removed during "
                    "the examination, so examine it again."
                )
            reference_set = encode(known)  # stored once, however many findings share it
            self._database.run(
                "INSERT OR IGNORE INTO reference_sets VALUES (?, ?, ?)",
                *(digest(reference_set), writer_id, reference_set),
            )
            Calibrations(self._database).keep(calibration)
            finding_id = self._database.run(
                "INSERT INTO findings VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                *(item_id, writer_id, digest(reference_set), calibration.id, finding.method),
                encode(replace(examination, basis=Basis((), questioned=basis.questioned))),
            )
            self._audit.record(
                f"Finding {finding_id}, {item.label} against {examination.writer_name} by {finding.method}: "
                f"{finding.verdict}. {finding.statement}",
                case_id=item.case_id,
            )
            outdated = _outdated(basis, item.scan, self._in_use(writer_id))
        return replace(examination, id=finding_id, item_id=item_id, outdated=outdated)

    def _select(self, condition: str, *values: object) -> list[Examination]:
        query = f"SELECT id, item_id, record, reference_set FROM findings WHERE {condition} ORDER BY id"
        scan_now = cache(lambda item_id: Items(self._database).get(item_id).scan)
        in_use_now = cache(self._in_use)
        reference_set = cache(self._reference_set)
        examinations = []
        with self._database.reading():
            for finding_id, item_id, text, set_digest in self._database.rows(query, *values):
                stored, known = read_examination(text), reference_set(set_digest)
                basis = replace(stored.basis, **vars(known))
                outdated = _outdated(basis, scan_now(item_id), in_use_now(stored.writer_id))
                examinations.append(
                    replace(stored, basis=basis, id=finding_id, item_id=item_id, outdated=outdated)
                )
        return examinations

    def _in_use(self, writer_id: int) -> dict[int, str]:
        query = "SELECT id, scan_key FROM known_signatures WHERE writer_id = ? AND role != 'set aside'"
        return dict(self._database.rows(query, writer_id))

    def _reference_set(self, set_digest: str) -> KnownSet:
        texts = self._database.column("SELECT record FROM reference_sets WHERE sha256 = ?", set_digest)
        return known_set(decode(tuple[Reference, ...], only(texts, "set of references")))


def _outdated(basis: Basis, scan: Scan, in_use: dict[int, str]) -> str:
    if {one.id: scan_key(one.scan) for one in (*basis.references, *basis.forgeries)} != in_use:
        return "Based on an earlier set of references."
    return "" if basis.questioned == scan else "Based on an earlier region or cleaning of this item."


def _substance(examination: Examination) -> object:
    return examination.finding, examination.basis


class Calibrations(Table):
    def current(self) -> "Calibration":
        """The laboratory's own if it has adopted one, else the one that ships."""
        from sigdesk.evidence.calibration import Calibration

        adopted = self._database.column("SELECT id FROM calibrations WHERE adopted")
        return self.get(adopted[0]) if adopted else Calibration.shipped()

    def get(self, calibration_id: str) -> "Calibration":
        from sigdesk.evidence.calibration import Calibration

        shipped = Calibration.shipped()
        return shipped if calibration_id == shipped.id else _parse_calibration(self.text(calibration_id))

    def text(self, calibration_id: str) -> str:
        texts = self._database.column("SELECT record FROM calibrations WHERE id = ?", calibration_id)
        if not texts or digest(str(texts[0]))[:12] != calibration_id:
            raise SigDeskError(f"Calibration {calibration_id} is altered, or missing from the registry.")
        return str(texts[0])

    def keep(self, calibration: "Calibration") -> None:
        if not self._database.rows("SELECT 1 FROM calibrations WHERE id = ?", calibration.id):
            self._database.run(
                "INSERT INTO calibrations VALUES (?, 0, ?)", calibration.id, calibration.to_json()
            )

    def adopt(self, calibration: "Calibration | None") -> None:
        """Uses this calibration from now on, or with None the one that ships. Findings keep their own."""
        with self._database.writing():
            if calibration:
                self.keep(calibration)
            self._database.run("UPDATE calibrations SET adopted = id IS ?", calibration and calibration.id)
            self._audit.record(
                f"Adopted calibration {calibration.id}: {calibration.population}"
                if calibration
                else "Returned to the calibration that ships with SigDesk"
            )


@lru_cache(maxsize=4)
def _parse_calibration(text: str) -> "Calibration":
    from sigdesk.evidence.calibration import Calibration

    return Calibration.from_json(text)
