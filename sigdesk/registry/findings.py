"""Stored findings, which never change."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from sigdesk.errors import SigDeskError
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.material import references_key, what_changed
from sigdesk.registry.old_findings import with_typed_finding
from sigdesk.registry.originals import scan_key
from sigdesk.registry.procedure import Shown
from sigdesk.registry.records import Basis, Examination, Item, KnownSet, Material, Reference
from sigdesk.registry.refusals import Altered
from sigdesk.registry.table import Table, only

if TYPE_CHECKING:
    from sigdesk.evidence.calibration import Calibration


def known_set(known: Sequence[Reference]) -> KnownSet:
    return KnownSet(
        references=tuple(one for one in known if one.in_use),
        forgeries=tuple(one for one in known if not one.set_aside and one.forged),
        set_aside=tuple(one for one in known if one.set_aside),
    )


def read_examination(text: str) -> Examination:
    """From a findings row of any format. Its basis lacks the references, which are stored apart."""
    return decode(Examination, text, with_typed_finding)


class Findings(Table):
    def of(self, case_id: int, items: Iterable[Item] | None = None) -> list[Examination]:
        """Every finding in the case, oldest first. `items` are the case's, if they are at hand."""
        with self._database.reading():
            items = self._registry.items.of(case_id) if items is None else items
            return self._read(self._seals.rows("findings", case_id), items)

    def on(self, item: Item, writer_id: int = 0) -> list[Examination]:
        """One item's, against one writer or against any."""
        with self._database.reading():
            rows = self._seals.rows("findings", item.case_id, "item_id = ?", item.id)
            return self._read([row for row in rows if writer_id in (0, row[2])], [item])

    def get(self, finding_id: int) -> Examination:
        with self._database.reading():
            row = only(self._database.rows("SELECT * FROM findings WHERE id = ?", finding_id), "finding")
            item = self._registry.items.get(row[1])
            self._seals.verify("findings", item.case_id, row)
            return self._read([row], [item])[0]

    def by(self, method: str, item_id: int, writer_id: int) -> list[Examination]:
        with self._database.reading():
            found = self.on(self._registry.items.get(item_id), writer_id)
        return [one for one in found if one.finding.method == method]

    def add(self, item_id: int, examination: Examination, calibration: "Calibration") -> Examination:
        """Returns the latest finding instead when this one only repeats it."""
        finding, basis, writer_id = examination.finding, examination.basis, examination.writer_id
        registry, known = self._registry, basis.known
        with self._database.writing():
            item = registry.items.get(item_id)
            earlier = [one for one in self.on(item, writer_id) if one.finding.method == finding.method]
            if earlier and (earlier[-1].finding, earlier[-1].basis) == (finding, basis):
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
            registry.calibrations.keep(calibration)
            finding_id = self._database.insert(
                *("findings", item_id, writer_id, digest(reference_set), calibration.id, finding.method),
                encode(replace(examination, basis=Basis((), questioned=basis.questioned), outdated="")),
            )
            shown = not registry.cases.get(item.case_id).details.opinion_first
            if shown:
                registry.reveals.note(item, writer_id, Shown.ON_EXAMINING)
            else:
                shown = registry.reveals.is_logged(item, writer_id)
            self._audit.record(
                f"Finding {finding_id}, {item.label} against {examination.writer_name} by {finding.method}: "
                + (finding.figure if shown else "not yet shown"),
                case_id=item.case_id,
            )
            return self.get(finding_id)

    def reference_set(self, set_digest: str) -> tuple[Reference, ...]:
        texts = self._database.column("SELECT record FROM reference_sets WHERE sha256 = ?", set_digest)
        if not texts or digest(str(texts[0])) != set_digest:
            raise Altered("The list of references behind a finding has been altered.")
        return decode(tuple[Reference, ...], texts[0])

    def _read(self, rows: list[Any], items: Iterable[Item]) -> list[Examination]:
        """From verified rows, with what is worked out on reading: today's name, and whether outdated."""
        scans = {item.id: item.scan for item in items}

        @cache
        def writer(writer_id: int) -> tuple[str, str]:
            registry = self._registry
            return registry.writers.get(writer_id).name, references_key(registry.references.of(writer_id))

        @cache
        def used(set_digest: str) -> tuple[KnownSet, str]:
            known = self.reference_set(set_digest)
            return known_set(known), references_key(known)

        examinations = []
        for finding_id, item_id, writer_id, set_digest, _, _, text in rows:
            stored = read_examination(text)
            (name, key_today), (known, key_then) = writer(writer_id), used(set_digest)
            scan = stored.basis.questioned
            then, today = Material(scan_key(scan), key_then), Material(scan_key(scans[item_id]), key_today)
            examinations.append(
                replace(
                    stored,
                    basis=Basis(known.references, known.forgeries, known.set_aside, questioned=scan),
                    id=finding_id,
                    item_id=item_id,
                    outdated=stored.outdated or what_changed(then, today),
                    writer_name=name,
                    former_name="" if name == stored.writer_name else stored.writer_name,
                )
            )
        return examinations
