"""The records of the examiner's procedure: worksheets, reveals, review, closing and issued reports."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from sigdesk.registry.records import Annotation, Conclusion, Feature, Opinion

Pair: TypeAlias = tuple[int, int]
"""The ids of an item and a writer."""


class Assessment(StrEnum):
    SIMILAR = "similar"
    DIFFERENT = "different"
    ADEQUATE = "adequate"
    LIMITED = "limited"
    INADEQUATE = "inadequate"
    NONE_SEEN = "none seen"
    POSSIBLE = "possible"
    PRESENT = "present"
    CONSISTENT = "consistent"
    INCONSISTENT = "inconsistent"
    NOT_ASSESSABLE = "not assessable"


_ITEM_CHOICES = {
    Feature.ADEQUACY: (Assessment.ADEQUATE, Assessment.LIMITED, Assessment.INADEQUATE),
    Feature.DISTORTION: (Assessment.NONE_SEEN, Assessment.POSSIBLE, Assessment.PRESENT),
    Feature.CONSISTENCY: (Assessment.CONSISTENT, Assessment.INCONSISTENT),
}
ITEM_FEATURES = tuple(_ITEM_CHOICES)
PAIR_FEATURES = tuple(feature for feature in Feature if feature not in ITEM_FEATURES)
CHOICES = {
    feature: (
        *_ITEM_CHOICES.get(feature, (Assessment.SIMILAR, Assessment.DIFFERENT)),
        Assessment.NOT_ASSESSABLE,
    )
    for feature in Feature
}


@dataclass(frozen=True)
class Observation:
    feature: Feature
    assessment: Assessment | None = None
    note: str = ""


@dataclass(frozen=True)
class Measurement:
    kind: Literal["length", "angle"]
    points: tuple[tuple[float, float], ...]
    """In page pixels: the ends of a line, or of two lines for the angle between them."""
    reading: str
    """As it was shown, such as "12.5 mm"."""
    reference_id: int = 0
    """The known signature that was measured, or 0 for the questioned item."""
    note: str = ""


@dataclass(frozen=True)
class Overlay:
    """How the examiner moved the item on the light table, over a reference or another item."""

    reference_id: int = 0
    other_item_id: int = 0
    offset: tuple[float, float] = (0.0, 0.0)
    turn: float = 0.0
    """In degrees."""
    size: float = 100.0
    """In per cent, as is `opacity`."""
    opacity: int = 100


@dataclass(frozen=True)
class Look:
    """How the scans were displayed. It never affects a score."""

    channel: int = 0
    contrast: int = 0
    inverted: bool = False


@dataclass(frozen=True)
class Worksheet:
    item_id: int
    writer_id: int = 0
    """0 for the sheet on the item alone."""
    observations: tuple[Observation, ...] = ()
    arrows: tuple[Annotation, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    look: Look = Look()

    def observation(self, feature: Feature) -> Observation:
        return next((one for one in self.observations if one.feature is feature), Observation(feature))

    @property
    def reference_ids(self) -> set[int]:
        """Of the known signatures that its arrows and measurements are on."""
        return {one.reference_id for marks in (self.arrows, self.measurements) for one in marks} - {0}

    @property
    def text(self) -> str:
        """Everything that was assessed, noted or measured, on one line."""
        parts = (
            *((one.feature, one.assessment, one.note) for one in self.observations),
            *((f"arrow {number}", one.note) for number, one in enumerate(self.arrows, 1)),
            *((one.kind, one.reading, one.note) for one in self.measurements),
        )
        return "; ".join(", ".join(filter(None, part)) for part in parts)


class Shown(StrEnum):
    WINDOW = "in the window"
    ASKED = "at the examiner's request"
    COMMAND_LINE = "on the command line"
    REPORT = "in a report or table"
    ON_EXAMINING = "on examining"
    ON_REMOVAL = "on removing the item"


@dataclass(frozen=True)
class Reveal:
    """The first time that the program's result for a pair was shown."""

    item_id: int
    writer_id: int
    when: str
    who: str
    how: Shown


@dataclass(frozen=True)
class Resolution:
    """How a disagreement was settled. It holds only while the conclusions stay as they were."""

    item_id: int
    writer_id: int
    text: str
    when: str
    who: str
    conclusions: tuple[tuple[str, Conclusion], ...] = ()
    """By the reviewer's name, which is empty for the examiner."""


@dataclass(frozen=True)
class Disagreement:
    examiner: Opinion
    reviewer: Opinion
    resolution: Resolution | None = None


@dataclass(frozen=True)
class Grouping:
    groups: tuple[tuple[int, ...], ...] = ()
    """Item ids."""
    by_examiner: bool = False


UNGROUPED = Grouping()


class EventKind(StrEnum):
    AUTHORISED = "authorised"
    CLOSED = "closed"
    REOPENED = "reopened"
    ITEM_REMOVED = "item removed"
    SENT_FOR_REVIEW = "sent for blind review"


@dataclass(frozen=True)
class Event:
    kind: EventKind
    when: str
    who: str
    """The computer account."""
    name: str = ""
    """The person who authorised, or the label of the item that was removed."""
    text: str = ""
    """The date of an authorisation, or the reason for reopening."""
    overridden: tuple[str, ...] = ()
    """The warnings that stood when the case was authorised or closed."""
    sha256: str = ""
    """Of the case's summary when authorised, of a removed item's file, or the origin of a blind copy."""
    shown_against: tuple[int, ...] = ()
    """The writers against whom a removed item's result had been shown."""


def is_closed(events: Iterable[Event]) -> bool:
    """From a case's events, oldest first."""
    changes = [event.kind for event in events if event.kind in (EventKind.CLOSED, EventKind.REOPENED)]
    return changes[-1:] == [EventKind.CLOSED]


@dataclass(frozen=True)
class Statement:
    """One thing that a case says."""

    subject: str
    """Words that the item and the writer complete, such as "The examiner's opinion on"."""
    text: str
    item_number: int = 0
    writer_id: int = 0


@dataclass(frozen=True)
class IssuedReport:
    identifier: str
    when: str
    who: str
    sha256: str
    draft: bool
    """A draft is listed, but its PDF is not kept."""
    summary: tuple[Statement, ...] = field(default=(), repr=False)
    """What the case said then, from which the next report works out what has changed."""
    reopenings: int = 0
    """How many times the case had been reopened by then."""
    id: int = 0


@dataclass(frozen=True)
class Amendment:
    replaces: tuple[IssuedReport, ...]
    """Those that said the same, such as a short and a full one. Empty if none had been made."""
    reasons: tuple[str, ...]
    """For each reopening since."""
    changes: tuple[str, ...]

    @property
    def identifiers(self) -> str:
        return " and ".join(one.identifier for one in self.replaces)


class ConcernKind(StrEnum):
    TWO_WRITERS = "two writers"
    NO_REASONS = "no reasons"
    IMPOSSIBLE_DATE = "impossible date"
    STALE_OPINION = "stale opinion"
    DISAGREEMENT = "disagreement"


@dataclass(frozen=True)
class Concern:
    """Something to settle before a report is issued."""

    kind: ConcernKind
    text: str
