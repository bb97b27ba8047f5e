"""A case's questioned items: their exhibits, the writers they are compared with, and their twins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sigdesk.registry.cases import in_words
from sigdesk.registry.chain import now, user
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.procedure import Event, EventKind, Pair, Shown
from sigdesk.registry.records import Annotation, Exhibit, Item, Scan
from sigdesk.registry.table import Table, changed_fields, describe, describe_scale


class Items(Table):
    def of(self, case_id: int) -> list[Item]:
        with self._database.reading():
            items, twins = self._records(Item, "items", case_id), self._twins(case_id)
        return [replace(item, twins=twins[item.id]) if item.id in twins else item for item in items]

    def get(self, item_id: int) -> Item:
        with self._database.reading():
            item = decode(Item, self._row("items", item_id, "questioned item")[-1])
            return replace(item, twins=self._twins(item.case_id).get(item_id, ()))

    def holding(self, sha256: str) -> list[Item]:
        """The items, in any case, that are on this file."""
        with self._database.reading():
            ids = self._database.column("SELECT id FROM items WHERE sha256 = ? ORDER BY id", sha256)
            return [self.get(item_id) for item_id in ids]

    def at(self, case_id: int, scan: Scan) -> Item | None:
        """Within a case, the same region of the same file is the same item."""
        with self._database.reading():
            items = self._records(Item, "items", case_id, "sha256 = ?", scan.sha256)
            return next((self.get(one.id) for one in items if one.scan.region == scan.region), None)

    def add(self, case_id: int, scan: Scan) -> Item:
        """The scan's original must already be stored."""
        with self._database.writing():
            if item := self.at(case_id, scan):
                self.set_scan(item.id, scan)
                return self.get(item.id)
            number = self._next_number("cases", case_id)
            item = Item(
                self._database.insert("items", case_id, scan.sha256, ""), case_id, number, scan, now()
            )
            self._save(item, f"added: {describe(scan)}")
        return item

    def describe(self, item_id: int, exhibit: Exhibit) -> None:
        """The item is from now on compared with the writer whose name it bears, in place of the last."""
        with self._database.writing():
            before = self.get(item_id).exhibit
            changes = changed_fields(before, exhibit)
            if changes.pop("writer id", None) is not None:
                query = "DELETE FROM pairs WHERE item_id = ? AND writer_id = ?"
                self._database.run(query, item_id, before.writer_id)
                changes["name borne"] = ""
                if exhibit.writer_id:
                    changes["name borne"] = self._registry.writers.get(exhibit.writer_id).name
                    self._add_pair(item_id, exhibit.writer_id)
            self._change(item_id, f"as an exhibit: changed {in_words(changes)}", exhibit=exhibit)

    def compare_with(self, item_id: int, writer_id: int) -> None:
        with self._database.writing():
            item, writer = self.get(item_id), self._registry.writers.get(writer_id)
            if self._add_pair(item_id, writer_id):
                self._audit.record(f"{item.label} is to be compared with {writer.name}", case_id=item.case_id)

    def requested(self, case_id: int) -> list[Pair]:
        """The comparisons that were asked for, whether or not they have been made."""
        return [(item_id, writer_id) for _, item_id, writer_id in self._seals.rows("pairs", case_id)]

    def annotate(self, item_id: int, annotations: Iterable[Annotation]) -> None:
        arrows = tuple(annotations)
        self._change(item_id, f"annotations changed, now {len(arrows)}", annotations=arrows)

    def set_scale(self, item_id: int, dpi: float | None) -> None:
        self._change(item_id, f"scale set to {describe_scale(dpi)}", set_dpi=dpi)

    def set_scan(self, item_id: int, scan: Scan) -> None:
        with self._database.writing():
            if (item := self.get(item_id)).scan != scan:
                self._database.run("DELETE FROM twins WHERE item_id = ?1 OR other_id = ?1", item_id)
                self._save(replace(item, scan=scan), f"changed to {describe(scan)}")

    def remove(self, item_id: int) -> None:
        """Its findings go with it, but their results stay in the audit trail, which the report prints."""
        with self._erasing():
            item = self.get(item_id)
            self._audit.require_open(item.case_id)
            shown = tuple(sorted({one.writer_id for one in self._registry.findings.on(item)}))
            self._registry.reveals.add([(item_id, writer_id) for writer_id in shown], Shown.ON_REMOVAL)
            self._database.run("DELETE FROM items WHERE id = ?", item_id)
            event = Event(EventKind.ITEM_REMOVED, now(), user(), item.label, "", (), item.scan.sha256, shown)
            what = f"{item.label} removed with its findings: {item.scan.name}"
            self._registry.events.add(item.case_id, event, what)

    def compared(self, case_id: int) -> set[int]:
        """The ids of the items that have been laid over the case's others."""
        return {row[1] for row in self._seals.rows("twins", case_id, "item_id = other_id")}

    def set_twins(self, case_id: int, found: Mapping[Item, Iterable[Item]]) -> None:
        """Marks these items as compared. Ignores any that was changed or removed in the meantime."""
        with self._database.writing():
            current = {(item.id, item.scan) for item in self.of(case_id)}
            stored = {frozenset(row[1:]) for row in self._seals.rows("twins", case_id)}
            before, alike = len(stored), []
            for item, twins in found.items():
                for other in (item, *twins):
                    pair = frozenset((item.id, other.id))
                    if {(item.id, item.scan), (other.id, other.scan)} <= current and pair not in stored:
                        stored.add(pair)
                        self._database.insert("twins", item.id, other.id)
                        alike += [f"{item.label} superimposes on {other.label}"] * (other is not item)
            if len(stored) > before:
                if self._registry.cases.get(case_id).details.opinion_first:
                    alike = []  # the trail can be read before the opinions are given
                what = "; ".join(alike) or "Laid the new or changed items over the case's others"
                self._audit.record(what, case_id=case_id)

    def _twins(self, case_id: int) -> dict[int, tuple[int, ...]]:
        twins = defaultdict(set)
        for _, item_id, other_id in self._seals.rows("twins", case_id, "item_id != other_id"):
            twins[item_id].add(other_id)
            twins[other_id].add(item_id)
        return {item_id: tuple(sorted(others)) for item_id, others in twins.items()}

    def _add_pair(self, item_id: int, writer_id: int) -> bool:
        query = "SELECT 1 FROM pairs WHERE item_id = ? AND +writer_id = ?"
        is_new = not self._database.rows(query, item_id, writer_id)
        if is_new:
            self._database.insert("pairs", item_id, writer_id)
        return is_new

    def _change(self, item_id: int, what: str, **fields: object) -> None:
        with self._database.writing():
            before = self.get(item_id)
            if (after := replace(before, **fields)) != before:  # type: ignore[arg-type]
                self._save(after, what)

    def _save(self, item: Item, what: str) -> None:
        self._database.run(
            "UPDATE items SET record = ? WHERE id = ?", encode(replace(item, twins=())), item.id
        )
        self._audit.record(f"{item.label} {what}", case_id=item.case_id)
