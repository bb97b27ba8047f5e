"""The examiner's worksheets, and the log of when each result was first shown."""

from collections.abc import Iterable

from sigdesk.errors import SigDeskError
from sigdesk.registry.chain import now, user
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.procedure import CHOICES, ITEM_FEATURES, Event, Pair, Reveal, Shown, Worksheet
from sigdesk.registry.records import Item
from sigdesk.registry.table import Table, as_stored, refuse_stale

_OF_PAIR = "item_id = ? AND +writer_id IS ?"  # the plus steers SQLite to the index on items


class Worksheets(Table):
    def of(self, case_id: int) -> list[Worksheet]:
        return self._records(Worksheet, "worksheets", case_id)

    def save(self, sheet: Worksheet, seen: Worksheet | None = None) -> Worksheet:
        sheet, key = as_stored(sheet), (sheet.item_id, sheet.writer_id or None)
        blank = Worksheet(sheet.item_id, sheet.writer_id)
        with self._database.writing():
            item = self._registry.items.get(sheet.item_id)
            against = (
                f" against {self._registry.writers.get(sheet.writer_id).name}" if sheet.writer_id else ""
            )
            [before] = self._records(Worksheet, "worksheets", item.case_id, _OF_PAIR, *key) or [blank]
            refuse_stale(f"The worksheet on {item.label}{against}", before, seen and as_stored(seen), sheet)
            if sheet != before:
                self._check(sheet)
                self._database.run(f"DELETE FROM worksheets WHERE {_OF_PAIR}", *key)
                if sheet != blank:
                    self._database.insert("worksheets", *key, encode(sheet))
                self._audit.record(f"Changed the worksheet on {item.label}{against}", case_id=item.case_id)
        return sheet

    def _check(self, sheet: Worksheet) -> None:
        for one in sheet.observations:
            if (one.feature in ITEM_FEATURES) == bool(sheet.writer_id):
                subject = "the item alone" if sheet.writer_id else "an item against a writer"
                raise SigDeskError(f"{one.feature.capitalize()} is assessed on {subject}.")
            if one.assessment not in (None, *CHOICES[one.feature]):
                raise SigDeskError(
                    f"{one.feature.capitalize()} is one of: {', '.join(CHOICES[one.feature])}."
                )
        for reference_id in sheet.reference_ids:
            reference = self._registry.references.get(reference_id)
            if reference.writer_id != sheet.writer_id:
                raise SigDeskError(
                    f"{reference.scan.name} is not a known signature of this worksheet's writer."
                )


class Reveals(Table):
    def of(self, case_id: int) -> list[Reveal]:
        return self._records(Reveal, "reveals", case_id)

    def is_logged(self, item: Item, writer_id: int) -> bool:
        return bool(self._seals.rows("reveals", item.case_id, _OF_PAIR, item.id, writer_id))

    def unlogged(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Unverified, which is safe: a row that is falsely there makes its case refuse to be read."""
        query = f"SELECT 1 FROM reveals WHERE {_OF_PAIR}"
        return [pair for pair in pairs if not self._database.rows(query, *pair)]

    def was_shown(self, item: Item, writer_id: int) -> bool:
        """Counts the same writing as another item too: in another case, or in one since removed."""
        with self._database.reading():
            query = "SELECT record FROM events WHERE instr(record, ?)"
            removed = (decode(Event, text) for text in self._database.column(query, item.scan.sha256))
            return any(writer_id in event.shown_against for event in removed) or any(
                self.is_logged(other, writer_id)
                for other in self._registry.items.holding(item.scan.sha256)
                if other.scan.overlaps(item.scan)
            )

    def add(self, pairs: Iterable[Pair], how: Shown) -> None:
        """Only the first showing is logged. Its entry gives the results that the trail has kept back."""
        registry = self._registry
        with self._database.writing():
            for item_id, writer_id in pairs:
                item = registry.items.get(item_id)
                if self.note(item, writer_id, how):
                    results = "".join(
                        f" Finding {one.id} by {one.finding.method}: {one.finding.figure.rstrip('.')}."
                        for one in registry.findings.on(item, writer_id)
                    )
                    subject = f"{item.label} against {registry.writers.get(writer_id).name}"
                    self._audit.record(
                        f"The result for {subject} was shown {how}.{results}", case_id=item.case_id
                    )

    def note(self, item: Item, writer_id: int, how: Shown) -> bool:
        """Adds the row if there is none, for the caller's own entry to seal, and says whether it did."""
        is_first = not self.is_logged(item, writer_id)
        if is_first:
            record = encode(Reveal(item.id, writer_id, now(), user(), how))
            self._database.insert("reveals", item.id, writer_id, record)
        return is_first
