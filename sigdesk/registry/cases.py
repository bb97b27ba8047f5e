"""Cases, their questioned items, and the examiner's opinions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from itertools import count

from sigdesk.errors import SigDeskError
from sigdesk.registry.audit import now
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.names import tidy_name
from sigdesk.registry.records import Annotation, Case, CaseDetails, Item, Opinion, Scan
from sigdesk.registry.table import Table, describe, describe_scale, only
from sigdesk.registry.writers import Writers


class Cases(Table):
    def all(self) -> list[Case]:
        """Newest first."""
        return self._select("ORDER BY id DESC")

    def get(self, case_id: int) -> Case:
        return only(self._select("WHERE id = ?", case_id), "case")

    def numbered(self, number: str) -> Case | None:
        return next(iter(self._select("WHERE number = ?", tidy_name(number, "A case number"))), None)

    def add(self, details: CaseDetails, *, draft: bool = False) -> Case:
        with self._database.writing():
            details = self._with_free_number(details)
            case_id = self._database.run(
                "INSERT INTO cases VALUES (NULL, ?, ?, ?, ?, 0)",
                details.number,
                encode(details),
                now(),
                draft,
            )
            self._audit.record(f"Opened case {details.number}", case_id=case_id)
            return self.get(case_id)

    def add_draft(self) -> Case:
        with self._database.writing():
            numbers = (f"Draft {date.today()}-{serial}" for serial in count(1))
            return self.add(CaseDetails(next(n for n in numbers if not self.numbered(n))), draft=True)

    def update(self, case_id: int, details: CaseDetails) -> Case:
        with self._database.writing():
            case = self.get(case_id)
            details = self._with_free_number(details, case_id)
            if changes := [
                "notes" if field == "notes" else f"{field.replace('_', ' ')} to “{value}”"
                for field, value in vars(details).items()
                if value != getattr(case.details, field)
            ]:
                self._database.run(
                    "UPDATE cases SET number = ?, details = ?, draft = ? WHERE id = ?",
                    *(details.number, encode(details), case.draft and details.number == case.details.number),
                    case_id,
                )
                self._audit.record(f"Changed the case's {', '.join(changes)}", case_id=case_id)
            return self.get(case_id)

    def delete(self, case_id: int) -> None:
        with self._erasing():
            number = self.get(case_id).details.number
            self._database.run("DELETE FROM cases WHERE id = ?", case_id)
            self._audit.record(f"Deleted case {number} with its items and findings", case_id=case_id)

    def _with_free_number(self, details: CaseDetails, case_id: int = 0) -> CaseDetails:
        if (other := self.numbered(details.number)) and other.id != case_id:
            raise SigDeskError(f"There is already a case numbered {other.details.number}.")
        return replace(details, number=tidy_name(details.number, "A case number"))

    def _select(self, clauses: str, *values: object) -> list[Case]:
        items_in_case = "SELECT count(*) FROM items WHERE case_id = cases.id"
        query = f"SELECT id, details, opened, draft, ({items_in_case}) FROM cases"
        return [
            Case(case_id, decode(CaseDetails, details), opened, bool(draft), items)
            for case_id, details, opened, draft, items in self._database.rows(f"{query} {clauses}", *values)
        ]


class Items(Table):
    def of(self, case_id: int) -> list[Item]:
        return self._select("case_id = ?", case_id)

    def get(self, item_id: int) -> Item:
        return only(self._select("id = ?", item_id), "questioned item")

    def holding(self, sha256: str) -> list[Item]:
        """The items, in any case, that are on this file."""
        return self._select("sha256 = ?", sha256)

    def at(self, case_id: int, scan: Scan) -> Item | None:
        """Within a case, the same region of the same file is the same item."""
        items = self.holding(scan.sha256)
        return next((one for one in items if (one.case_id, one.scan.region) == (case_id, scan.region)), None)

    def add(self, case_id: int, scan: Scan) -> Item:
        """The scan's original must already be stored."""
        with self._database.writing():
            if item := self.at(case_id, scan):
                self.set_scan(item.id, scan)
                return self.get(item.id)
            number = self._next_number("cases", case_id)
            item_id = self._database.run("INSERT INTO items VALUES (NULL, ?, ?, '')", case_id, scan.sha256)
            item = Item(item_id, case_id, number, scan, now())
            self._save(item, f"added: {describe(scan)}")
        return item

    def annotate(self, item_id: int, annotations: Iterable[Annotation]) -> None:
        arrows = tuple(annotations)
        self._change(item_id, f"annotations changed, now {len(arrows)}", annotations=arrows)

    def set_scale(self, item_id: int, dpi: float | None) -> None:
        self._change(item_id, f"scale set to {describe_scale(dpi)}", set_dpi=dpi)

    def set_scan(self, item_id: int, scan: Scan) -> None:
        with self._database.writing():
            if self._change(item_id, f"changed to {describe(scan)}", scan=scan):
                self._database.run("DELETE FROM twins WHERE ? IN (item_id, other_id)", item_id)

    def remove(self, item_id: int) -> None:
        """Its findings go with it, but their results stay in the audit trail, which the report prints."""
        with self._erasing():
            item = self.get(item_id)
            self._database.run("DELETE FROM items WHERE id = ?", item_id)
            self._audit.record(
                f"{item.label} removed with its findings: {item.scan.name}", case_id=item.case_id
            )

    def compared(self, case_id: int) -> set[int]:
        """The ids of the items that have been laid over the case's others."""
        query = "SELECT id FROM items JOIN twins ON item_id = id AND other_id = id WHERE case_id = ?"
        return set(self._database.column(query, case_id))

    def set_twins(self, item: Item, twins: Iterable[Item]) -> None:
        """Ignores any item that was changed or removed while it was being compared."""
        with self._database.writing():
            if self._is_current(item) and not self._database.rows(
                "SELECT 1 FROM twins WHERE item_id = ?1 AND other_id = ?1", item.id
            ):
                for other in (item, *filter(self._is_current, twins)):
                    self._database.run(
                        "INSERT OR IGNORE INTO twins VALUES (?1, ?2), (?2, ?1)", item.id, other.id
                    )
                    if other is not item:
                        self._audit.record(
                            f"{item.label} superimposes on {other.label}", case_id=item.case_id
                        )

    def _is_current(self, item: Item) -> bool:
        return any(stored.scan == item.scan for stored in self._select("id = ?", item.id))

    def _change(self, item_id: int, what: str, **fields: object) -> bool:
        with self._database.writing():
            before = self.get(item_id)
            if changed := (after := replace(before, **fields)) != before:  # type: ignore[arg-type]
                self._save(after, what)
        return changed

    def _save(self, item: Item, what: str) -> None:
        self._database.run(
            "UPDATE items SET record = ? WHERE id = ?", encode(replace(item, twins=())), item.id
        )
        self._audit.record(f"{item.label} {what}", case_id=item.case_id)

    def _select(self, condition: str, value: object) -> list[Item]:
        with self._database.reading():
            records = self._database.column(f"SELECT record FROM items WHERE {condition} ORDER BY id", value)
            pairs = self._database.rows(
                f"""SELECT id, other_id FROM items JOIN twins ON item_id = id
                WHERE {condition} AND other_id != id ORDER BY other_id""",
                value,
            )
        twins = defaultdict(list)
        for item_id, other_id in pairs:
            twins[item_id].append(other_id)
        items = (decode(Item, text) for text in records)
        return [replace(item, twins=tuple(twins[item.id])) for item in items]


class Opinions(Table):
    def of(self, case_id: int) -> list[Opinion]:
        return self._select("item_id IN (SELECT id FROM items WHERE case_id = ?)", case_id)

    def get(self, item_id: int, writer_id: int) -> Opinion:
        """Blank until the examiner gives one."""
        found = self._select("item_id = ? AND writer_id = ?", item_id, writer_id)
        return found[0] if found else Opinion(item_id, writer_id)

    def save(self, opinion: Opinion) -> None:
        with self._database.writing():
            item, writer = (
                Items(self._database).get(opinion.item_id),
                Writers(self._database).get(opinion.writer_id),
            )
            before = self.get(item.id, writer.id)
            if opinion == before:
                return
            self._database.run("DELETE FROM opinions WHERE item_id = ? AND writer_id = ?", item.id, writer.id)
            if opinion.conclusion or opinion.reasons:
                self._database.run(
                    "INSERT INTO opinions VALUES (NULL, ?, ?, ?)", item.id, writer.id, encode(opinion)
                )
            what = (
                "reasons changed"
                if opinion.conclusion == before.conclusion
                else opinion.conclusion or "withdrawn"
            )
            self._audit.record(
                f"Examiner's opinion on {item.label} against {writer.name}: {what}", case_id=item.case_id
            )

    def _select(self, condition: str, *values: object) -> list[Opinion]:
        query = f"SELECT record FROM opinions WHERE {condition} ORDER BY item_id, writer_id"
        return [decode(Opinion, text) for text in self._database.column(query, *values)]
