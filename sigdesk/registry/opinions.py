"""Opinions, of which every version is kept, and the resolutions of disagreements between them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from sigdesk.registry.cases import refuse_own_review
from sigdesk.registry.chain import now, user
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.material import material, references_key, what_changed
from sigdesk.registry.names import same_person, tidy_name
from sigdesk.registry.originals import scan_key
from sigdesk.registry.procedure import Resolution
from sigdesk.registry.records import Item, Material, Opinion, Timing
from sigdesk.registry.table import Table, refuse_stale


class Opinions(Table):
    def of(self, case_id: int) -> list[Opinion]:
        """The latest version of each, the reviewers' included."""
        return current(self.versions(case_id))

    def versions(self, case_id: int, items: Iterable[Item] | None = None) -> list[Opinion]:
        """Oldest first. `items` are the case's, if they are at hand."""
        with self._database.reading():
            return self._select(case_id, self._registry.items.of(case_id) if items is None else items)

    def on(self, item: Item, writer_id: int) -> list[Opinion]:
        """Everyone's versions on one pair, oldest first."""
        return self._select(item.case_id, [item], "item_id = ? AND +writer_id = ?", item.id, writer_id)

    def get(self, item_id: int, writer_id: int, reviewer: str = "") -> Opinion:
        """Blank until it is given."""
        with self._database.reading():
            versions = self.on(self._registry.items.get(item_id), writer_id)
        own = [one for one in versions if one.reviewer == reviewer or same_person(one.reviewer, reviewer)]
        return own[-1] if own else Opinion(item_id, writer_id, reviewer=reviewer)

    def save(self, opinion: Opinion, seen: Opinion | None = None) -> Opinion:
        """Adds a version, unless it only repeats one that is not stale. Returns what now stands."""
        registry = self._registry
        reviewer = opinion.reviewer and tidy_name(opinion.reviewer, "A reviewer's name")
        with self._database.writing():
            item, writer = registry.items.get(opinion.item_id), registry.writers.get(opinion.writer_id)
            before = self.get(item.id, writer.id, reviewer)
            subject = f"The opinion on {item.label} against {writer.name}"
            refuse_stale(subject, before.text, seen and seen.text, opinion.text)
            if opinion.text == before.text and not (before.stale and before.given):
                return before
            timing = Timing.AFTER if registry.reveals.was_shown(item, writer.id) else Timing.BEFORE
            stands = opinion.conclusion == before.conclusion and before.id and not before.stale
            version = Opinion(
                *(item.id, writer.id, opinion.conclusion, opinion.reasons, before.reviewer),
                made=now(),
                made_by=user(),
                timing=before.timing if stands else timing,
                reasons_timing=timing,
                blind=bool(reviewer) and registry.cases.get(item.case_id).for_review,
                material=material(item.scan, registry.references.of(writer.id)),
            )
            return self.add(
                version, "reasons changed" if stands else opinion.conclusion or "no longer concluded"
            )

    def add(self, version: Opinion, what: str) -> Opinion:
        """Stores a version as it is, with its own time and account."""
        registry = self._registry
        with self._database.writing():
            item, writer = registry.items.get(version.item_id), registry.writers.get(version.writer_id)
            refuse_own_review(version.reviewer, registry.cases.get(item.case_id).details)
            row_id = self._database.insert(
                "opinions", item.id, writer.id, encode(replace(version, id=0, stale=""))
            )
            whose = f"Reviewer {version.reviewer}'s" if version.reviewer else "Examiner's"
            self._audit.record(
                f"{whose} opinion on {item.label} against {writer.name}: {what}", case_id=item.case_id
            )
        return replace(version, id=row_id)

    def resolutions(self, case_id: int) -> list[Resolution]:
        return self._records(Resolution, "resolutions", case_id)

    def resolve(self, resolution: Resolution) -> None:
        registry = self._registry
        with self._database.writing():
            item, writer = registry.items.get(resolution.item_id), registry.writers.get(resolution.writer_id)
            self._database.insert("resolutions", item.id, writer.id, encode(resolution))
            self._audit.record(
                f"Disagreement on {item.label} against {writer.name} resolved: {resolution.text}",
                case_id=item.case_id,
            )

    def _select(
        self, case_id: int, items: Iterable[Item], condition: str = "", *values: object
    ) -> list[Opinion]:
        scans = {item.id: scan_key(item.scan) for item in items}
        references = cache(lambda writer_id: references_key(self._registry.references.of(writer_id)))
        versions = []
        with self._database.reading():
            for row_id, item_id, writer_id, text in self._seals.rows("opinions", case_id, condition, *values):
                stored = decode(Opinion, text)
                stale = what_changed(stored.material, Material(scans[item_id], references(writer_id)))
                versions.append(replace(stored, id=row_id, stale=stored.stale or stale))
        return versions


def current(versions: Iterable[Opinion]) -> list[Opinion]:
    """Each person's latest version on each pair, less those withdrawn, in the order of items and writers."""
    latest = {(one.item_id, one.writer_id, one.reviewer): one for one in versions}
    return [latest[key] for key in sorted(latest) if latest[key].given]
