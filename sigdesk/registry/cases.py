"""Cases, with what each has one of: details, bench notes and a grouping of its items."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

from sigdesk.errors import SigDeskError
from sigdesk.registry.chain import now
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.names import same_person, tidy_name
from sigdesk.registry.procedure import UNGROUPED, Event, EventKind, Grouping, is_closed
from sigdesk.registry.records import Case, CaseDetails
from sigdesk.registry.seals import fault
from sigdesk.registry.table import Table, changed_fields, only, refuse_stale


class Cases(Table):
    def all(self) -> list[Case]:
        """Newest first. One whose record fails its seal is listed without it."""
        events = defaultdict(list)
        with self._database.reading():
            rows = dict(self._seals.every_owner("cases"))
            items = Counter(self._database.column("SELECT case_id FROM items"))
            for (_, case_id, text), is_sound in self._seals.everywhere("events"):
                if is_sound:
                    events[case_id].append(decode(Event, text))
                else:
                    rows[case_id] = None
        return [
            _case(row, items[key], events[key])
            if (row := rows[key])
            else Case(key, CaseDetails(f"Case {key} (altered)"), "", damage=fault("cases", key))
            for key in sorted(rows, reverse=True)
        ]

    def get(self, case_id: int) -> Case:
        with self._database.reading():
            row = only(self._seals.rows("cases", case_id), "case")
            [items] = self._database.column("SELECT count(*) FROM items WHERE case_id = ?", case_id)
            return _case(row, items, self._registry.events.of(case_id))

    def numbered(self, number: str) -> Case | None:
        with self._database.reading():
            query = "SELECT id FROM cases WHERE number = ?"
            return next(map(self.get, self._database.column(query, tidy_name(number, "A case number"))), None)

    def origin(self, case_id: int) -> str:
        """What identifies a case in any registry and under any number: the hash of its first entry."""
        with self._database.reading():
            sent = [one for one in self._registry.events.of(case_id) if one.kind is EventKind.SENT_FOR_REVIEW]
            query = "SELECT hash FROM audit WHERE case_id = ? ORDER BY number LIMIT 1"
            return sent[0].sha256 if sent else str(only(self._database.column(query, case_id), "case"))

    def add(self, details: CaseDetails, *, draft: bool = False) -> Case:
        with self._database.writing():
            details = self._with_free_number(details)
            case_id = self._database.insert("cases", details.number, encode(details), now(), draft, 0)
            self._audit.record(f"Opened case {details.number}", case_id=case_id)
            return self.get(case_id)

    def add_draft(self) -> Case:
        with self._database.writing():
            numbers = (f"Draft {date.today()}-{serial}" for serial in count(1))
            number = next(one for one in numbers if not self._ids_numbered(one))
            return self.add(self._registry.settings.laboratory().new_case(number), draft=True)

    def update(self, case_id: int, details: CaseDetails) -> Case:
        with self._database.writing():
            case = self.get(case_id)
            details = self._with_free_number(details, case_id)
            changes = changed_fields(case.details, details)
            if changes.keys() & {"examiner", "reviewer"}:
                reviewers = {one.reviewer for one in self._registry.opinions.of(case_id)}
                for reviewer in reviewers | {details.reviewer}:
                    refuse_own_review(reviewer, details)
            if changes:
                self._database.run(
                    "UPDATE cases SET number = ?, details = ?, draft = ? WHERE id = ?",
                    *(details.number, encode(details), case.draft and "number" not in changes, case_id),
                )
                self._audit.record(f"Changed the case's {in_words(changes)}", case_id=case_id)
            return self.get(case_id)

    def delete(self, case_id: int) -> None:
        with self._erasing():
            number = self.get(case_id).details.number
            self._audit.require_open(case_id)
            self._database.run("DELETE FROM cases WHERE id = ?", case_id)
            self._audit.record(f"Deleted case {number} with its items and findings", case_id=case_id)

    def bench_notes(self, case_id: int) -> str:
        return "".join(self._records(str, "bench_notes", case_id))

    def set_bench_notes(self, case_id: int, text: str, seen: str | None = None) -> None:
        """The trail says that they changed, and never what they say."""
        with self._database.writing():
            stored = self.bench_notes(case_id)
            refuse_stale("The text of the bench notes", stored, seen, text)
            if text != stored:
                self._replace("bench_notes", case_id, text, "Changed the bench notes")

    def grouping(self, case_id: int) -> Grouping:
        return next(iter(self._records(Grouping, "groupings", case_id)), UNGROUPED)

    def set_grouping(self, case_id: int, grouping: Grouping) -> None:
        with self._database.writing():
            if grouping != self.grouping(case_id):
                what = "The examiner regrouped the items" if grouping.by_examiner else "Grouped the items"
                self._replace("groupings", case_id, grouping, what)

    def _replace(self, table: str, case_id: int, record: object, what: str) -> None:
        self.get(case_id)
        self._database.run(f"DELETE FROM {table} WHERE case_id = ?", case_id)
        self._database.insert(table, case_id, encode(record))
        self._audit.record(what, case_id=case_id)

    def _ids_numbered(self, number: str) -> list[int]:
        return self._database.column("SELECT id FROM cases WHERE number = ?", number)

    def _with_free_number(self, details: CaseDetails, case_id: int = 0) -> CaseDetails:
        number = tidy_name(details.number, "A case number")
        if set(self._ids_numbered(number)) - {case_id}:
            raise SigDeskError(f"There is already a case numbered {number}.")
        return replace(details, number=number)


def refuse_own_review(reviewer: str, details: CaseDetails) -> None:
    if same_person(reviewer, details.examiner):
        raise SigDeskError(f"{reviewer} cannot be both the examiner and a reviewer of case {details.number}.")


def in_words(changes: dict[str, object]) -> str:
    """For the trail, which leaves out the text of notes."""
    return ", ".join(
        name
        if name == "notes"
        else f"{name} to “{('no', 'yes')[value] if isinstance(value, bool) else value}”"
        for name, value in changes.items()
    )


def _case(row: tuple[Any, ...], items: int, events: list[Event]) -> Case:
    case_id, _, details, opened, draft, _ = row
    for_review = any(event.kind is EventKind.SENT_FOR_REVIEW for event in events)
    return Case(
        case_id, decode(CaseDetails, details), opened, bool(draft), items, is_closed(events), for_review
    )
