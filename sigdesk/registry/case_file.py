"""A whole case at one moment. Window, command line and report all take what it says from here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sigdesk.findings.leading import by_pair, leading
from sigdesk.lazy import lazy
from sigdesk.registry import concerns, summary
from sigdesk.registry.opinions import current
from sigdesk.registry.procedure import (
    UNGROUPED,
    Amendment,
    Concern,
    Disagreement,
    Event,
    EventKind,
    Grouping,
    IssuedReport,
    Pair,
    Resolution,
    Reveal,
    Statement,
    Worksheet,
)
from sigdesk.registry.records import Case, Conclusion, Examination, Item, Opinion, Reference, Writer


@dataclass(frozen=True, eq=False)
class CaseFile:
    """Sequences are oldest first. Bench notes are left out, so that nothing made from this can print them."""

    case: Case
    items: Sequence[Item]
    writers: Mapping[int, Writer]
    references: Mapping[int, Sequence[Reference]]
    """By writer id, as they stand now: in use, set aside and forged."""
    pairs: Sequence[Pair]
    """Those asked for, and those with a finding, an opinion or a worksheet."""
    examinations: Sequence[Examination] = ()
    versions: Sequence[Opinion] = ()
    """Every version of every opinion."""
    worksheets: Sequence[Worksheet] = ()
    reveals: Sequence[Reveal] = ()
    resolutions: Sequence[Resolution] = ()
    grouping: Grouping = UNGROUPED
    events: Sequence[Event] = ()
    reports: Sequence[IssuedReport] = ()
    revision: int = 0

    def item(self, item_id: int) -> Item:
        return self._items[item_id]

    def name(self, item_id: int, writer_id: int) -> str:
        """Of a pair, such as "Q2 against A. Smith", or with 0 for the writer, of the item."""
        label = self.item(item_id).label
        return f"{label} against {self.writers[writer_id].name}" if writer_id else label

    @property
    def examined(self) -> list[Pair]:
        """The pairs that have a finding."""
        return list(self._findings)

    def leading(self, item_id: int, writer_id: int, method: str | None = None) -> Examination | None:
        """The finding that speaks for the pair: among all of them, or among one method's."""
        found = [
            one
            for one in self._findings.get((item_id, writer_id), ())
            if method in (None, one.finding.method)
        ]
        return leading(found) if found else None

    @lazy
    def opinions(self) -> list[Opinion]:
        """Those that stand, the reviewers' included."""
        return current(self.versions)

    def opinion(self, item_id: int, writer_id: int, reviewer: str = "") -> Opinion:
        """Blank if there is none."""
        own = self._versions.get((item_id, writer_id), {}).get(reviewer)
        return own[-1] if own else Opinion(item_id, writer_id, reviewer=reviewer)

    def reviews(self, item_id: int, writer_id: int) -> list[Opinion]:
        by_person = self._versions.get((item_id, writer_id), {})
        return [own[-1] for reviewer, own in by_person.items() if reviewer and own[-1].given]

    @property
    def reviewer(self) -> str:
        """In a case that came for blind review, the name in which the last opinion was given."""
        named = (one.reviewer for one in reversed(self.versions) if one.reviewer)
        return next(named, "") if self.case.for_review else ""

    def earlier(self, opinion: Opinion) -> list[Opinion]:
        """The versions that it replaced, less any that the next one only goes on from, as in typing."""
        own = self._versions.get((opinion.item_id, opinion.writer_id), {}).get(opinion.reviewer, [])
        return [one for one, following in pairwise(own) if one.given and not _goes_on(one, following)]

    def worksheet(self, item_id: int, writer_id: int = 0) -> Worksheet:
        return self._worksheets.get((item_id, writer_id)) or Worksheet(item_id, writer_id)

    def reveal(self, item_id: int, writer_id: int) -> Reveal | None:
        return self._reveals.get((item_id, writer_id))

    def hidden(self, item_id: int, writer_id: int) -> bool:
        """Whether the pair's result must wait for an opinion, or for the examiner to ask."""
        if not self.case.details.opinion_first or self.reveal(item_id, writer_id):
            return False
        own = self.reviews(item_id, writer_id) if self.case.for_review else [self.opinion(item_id, writer_id)]
        return not any(one.conclusion for one in own)

    @property
    def unlogged(self) -> list[Pair]:
        """The pairs whose result may now be shown, but never has been."""
        return [pair for pair in self._findings if pair not in self._reveals and not self.hidden(*pair)]

    def conclusions(self, item_id: int, writer_id: int) -> tuple[tuple[str, Conclusion], ...]:
        """Each person's, by the reviewer's name, which is empty for the examiner."""
        opinions = (self.opinion(item_id, writer_id), *self.reviews(item_id, writer_id))
        return tuple((one.reviewer, one.conclusion) for one in opinions if one.conclusion)

    @lazy
    def disagreements(self) -> list[Disagreement]:
        """A resolution holds while the conclusions are those that it settled."""
        resolved = {(one.item_id, one.writer_id, one.conclusions): one for one in self.resolutions}
        return [
            Disagreement(own, review, resolved.get((*pair, self.conclusions(*pair))))
            for pair in self.pairs
            for review in self.reviews(*pair)
            if (own := self.opinion(*pair)).conclusion and review.conclusion not in (None, own.conclusion)
        ]

    @lazy
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """Item ids, or nothing if the items were never grouped. One added since stands alone."""
        kept = [tuple(one for one in group if one in self._items) for group in self.grouping.groups]
        grouped = {item_id for group in kept for item_id in group}
        return (*filter(None, kept), *((one,) for one in self._items if one not in grouped)) if kept else ()

    @property
    def regrouped(self) -> bool:
        return self.grouping.by_examiner

    @property
    def removed(self) -> list[str]:
        """The labels of the items that were removed."""
        return [one.name for one in self.events if one.kind is EventKind.ITEM_REMOVED]

    @lazy
    def summary(self) -> tuple[Statement, ...]:
        return summary.summarise(self)

    @lazy
    def authorisation(self) -> Event | None:
        """None while a report would be a draft: never authorised, or changed or reopened since."""
        last = [one for one in self.events if one.kind in (EventKind.AUTHORISED, EventKind.REOPENED)][-1:]
        return next((one for one in last if one.sha256 == summary.fingerprint(self.summary)), None)

    @lazy
    def amendment(self) -> Amendment | None:
        return summary.amendment(self)

    @lazy
    def concerns(self) -> list[Concern]:
        return concerns.concerns(self)

    @lazy
    def _items(self) -> dict[int, Item]:
        return {item.id: item for item in self.items}

    @lazy
    def _findings(self) -> dict[Pair, list[Examination]]:
        return by_pair(self.examinations)

    @lazy
    def _versions(self) -> dict[Pair, dict[str, list[Opinion]]]:
        versions: dict[Pair, dict[str, list[Opinion]]] = defaultdict(dict)
        for one in self.versions:
            versions[one.item_id, one.writer_id].setdefault(one.reviewer, []).append(one)
        return versions

    @lazy
    def _worksheets(self) -> dict[Pair, Worksheet]:
        return {(one.item_id, one.writer_id): one for one in self.worksheets}

    @lazy
    def _reveals(self) -> dict[Pair, Reveal]:
        return {(one.item_id, one.writer_id): one for one in self.reveals}


def _goes_on(version: Opinion, following: Opinion) -> bool:
    """Whether the next version holds all that this one said, on the same material and knowledge."""
    return (
        version.conclusion in (None, following.conclusion)
        and following.reasons.startswith(version.reasons.rstrip())
        and (version.material, version.reasons_timing) == (following.material, following.reasons_timing)
    )
