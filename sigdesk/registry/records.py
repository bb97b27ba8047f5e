"""What the registry holds, as frozen records. Times are UTC in ISO 8601; dates are the examiner's text."""

from dataclasses import dataclass, field
from enum import StrEnum

from sigdesk.findings.finding import Finding
from sigdesk.findings.wording import SUPERSEDED, Reservation
from sigdesk.scans.signature import NO_EDITS, Edits, Region


@dataclass(frozen=True)
class Scan:
    """Which original a signature is on, and every parameter that turns it into clean ink."""

    name: str
    sha256: str
    region: Region
    edits: Edits = NO_EDITS
    dpi: float | None = None
    """From the file, when its tag is believable."""
    old_pixels: bool = False
    """The region is in SigDesk 0.2.0's pixels, since the migration had no password to open the file."""

    def overlaps(self, other: "Scan") -> bool:
        """Whether the two are mostly the same part of the same page of the same file."""
        a, b = self.region, other.region
        return (self.sha256, a.page) == (other.sha256, b.page) and 2 * a.common_area(b) > min(a.area, b.area)


@dataclass(frozen=True)
class Writer:
    id: int
    name: str
    references: int = 0
    """Genuine references in use: neither known forgeries nor set aside."""
    forgeries: int = 0
    damage: str = ""
    """In a list of all writers, why this one's record cannot be trusted."""


class Acquisition(StrEnum):
    UNKNOWN = "not recorded"
    COLLECTED = "collected"
    REQUESTED = "requested"


class Medium(StrEnum):
    UNKNOWN = "not recorded"
    ORIGINAL = "original"
    COPY = "copy"


@dataclass(frozen=True)
class Provenance:
    signed_on: str = ""
    acquisition: Acquisition = Acquisition.UNKNOWN
    medium: Medium = Medium.UNKNOWN

    @property
    def text(self) -> str:
        """Whatever of it is recorded."""
        unknown = (Acquisition.UNKNOWN, Medium.UNKNOWN)
        stated = (part for part in (self.acquisition, self.medium) if part not in unknown)
        return ", ".join(filter(None, (self.signed_on and f"signed {self.signed_on}", *stated)))


UNRECORDED = Provenance()


@dataclass(frozen=True)
class Reference:
    id: int
    writer_id: int
    number: int
    """Counts up within the writer and is never reused, so that "reference 3" keeps its meaning."""
    scan: Scan
    added: str
    forged: bool = False
    provenance: Provenance = UNRECORDED
    set_aside: str = ""
    """The reason, or empty while the reference is in use."""
    set_dpi: float | None = None
    """Set by the examiner from a scale; measurements prefer it to the file's."""

    @property
    def label(self) -> str:
        return f"{'F' if self.forged else 'R'}{self.number}"

    @property
    def in_use(self) -> bool:
        """Whether it is a genuine reference that has not been set aside."""
        return not (self.forged or self.set_aside)


@dataclass(frozen=True)
class CaseDetails:
    number: str
    """Unique; what `--case` names."""
    title: str = ""
    laboratory: str = ""
    examiner: str = ""
    reviewer: str = ""
    submitter: str = ""
    received_on: str = ""
    examined_on: str = ""
    notes: str = ""
    """For the report. Private bench notes are a record of their own."""
    request: str = ""
    laboratory_address: str = ""
    customer: str = ""
    deviations: str = ""
    """From the laboratory's method."""
    opinion_first: bool = False
    """Whether the window hides each result until the examiner has given an opinion or asks for it."""


@dataclass(frozen=True)
class Laboratory:
    """What each new case starts with."""

    name: str = ""
    address: str = ""
    examiner: str = ""
    opinion_first: bool = False

    def new_case(self, number: str) -> CaseDetails:
        return CaseDetails(
            number,
            laboratory=self.name,
            examiner=self.examiner,
            laboratory_address=self.address,
            opinion_first=self.opinion_first,
        )


@dataclass(frozen=True)
class Case:
    id: int
    details: CaseDetails
    opened: str
    draft: bool = False
    """Started by a drop with no case open, and not yet given a number by the examiner."""
    items: int = 0
    closed: bool = False
    for_review: bool = False
    """Came from a blind bundle, so opinions given here are a reviewer's."""
    damage: str = ""
    """In a list of all cases, why this one's record cannot be trusted."""


class Feature(StrEnum):
    """What a worksheet asks about: the first three of an item, the others of an item and a writer."""

    ADEQUACY = "adequacy"
    DISTORTION = "distortion"
    CONSISTENCY = "consistency"
    LINE_QUALITY = "line quality"
    PEN_LIFTS = "pen lifts"
    STARTS_AND_ENDS = "starts and ends"
    CONSTRUCTION = "construction"
    PROPORTIONS = "proportions"
    SLANT = "slant"
    SPACING = "spacing"
    ALIGNMENT = "alignment"


@dataclass(frozen=True)
class Annotation:
    """An arrow with a note, in page pixels. Its number is its position in its list, from 1."""

    tip: tuple[float, float]
    tail: tuple[float, float]
    note: str = ""
    feature: Feature | None = None
    reference_id: int = 0
    """The known signature that bears the arrow's partner, from `known_tail` to `known_tip`; 0 for none."""
    known_tip: tuple[float, float] | None = None
    known_tail: tuple[float, float] | None = None


@dataclass(frozen=True)
class Exhibit:
    """A questioned item as it was received."""

    number: str = ""
    description: str = ""
    dated: str = ""
    medium: Medium = Medium.UNKNOWN
    condition: str = ""
    writer_id: int = 0
    """The writer whose name it bears, or 0."""


@dataclass(frozen=True)
class Item:
    """A questioned signature in a case."""

    id: int
    case_id: int
    number: int
    scan: Scan
    added: str
    set_dpi: float | None = None
    annotations: tuple[Annotation, ...] = ()
    """About the item alone. Arrows that compare it with a writer are on that pair's worksheet."""
    twins: tuple[int, ...] = ()
    """Ids of the case's other items that this one superimposes on."""
    exhibit: Exhibit = Exhibit()

    @property
    def label(self) -> str:
        return f"Q{self.number}"


@dataclass(frozen=True)
class KnownSet:
    """A writer's known signatures at one time."""

    references: tuple[Reference, ...]
    """In the order the method got them, which `Finding.copy_of` counts in."""
    forgeries: tuple[Reference, ...] = ()
    set_aside: tuple[Reference, ...] = ()

    @property
    def known(self) -> tuple[Reference, ...]:
        return *self.references, *self.forgeries, *self.set_aside

    @property
    def scans(self) -> tuple[Scan, ...]:
        """Those in use: the references, then the forgeries."""
        return tuple(known.scan for known in (*self.references, *self.forgeries))


@dataclass(frozen=True)
class Basis(KnownSet):
    """Everything a finding was made from, as it stood at the time."""

    questioned: Scan = field(kw_only=True)


@dataclass(frozen=True)
class Examination:
    """A finding with all that is needed to reproduce it. Once stored it never changes."""

    finding: Finding
    basis: Basis
    writer_id: int
    writer_name: str
    reference_scores: tuple[float, ...]
    """Each counted reference's score against the others."""
    notes: tuple[str, ...]
    """What is poor about the references."""
    made: str
    made_by: str
    id: int = 0
    """0, as is `item_id`, for an examination outside a case, which is not stored."""
    item_id: int = 0
    outdated: str = ""
    """A sentence, worked out on reading, when the references or the item have changed since."""
    former_name: str = ""
    """`writer_name` reads as today's. This is the one it was made under, if that was different."""

    @property
    def copied_reference(self) -> Reference | None:
        position = self.finding.copy_of
        return None if position is None else self.basis.references[position]

    @property
    def is_current(self) -> bool:
        """Whether it is neither outdated nor made with a superseded model."""
        return not self.drawbacks

    @property
    def drawbacks(self) -> list[Reservation]:
        """Why it is not current."""
        outdated = [Reservation("Outdated", self.outdated)] if self.outdated else []
        return outdated + [SUPERSEDED] * self.finding.superseded

    @property
    def usage(self) -> str:
        """Which references it rests on, and why not on the others. Empty where there is no ratio."""
        labels = [one.label for one in self.basis.references]
        return " ".join(self.finding.usage(labels)) if self.finding.has_ratio else ""

    @property
    def headline(self) -> str:
        """The finding's, with a copied reference called by its label rather than its position."""
        copied = self.copied_reference
        return f"Possible tracing or copy of reference {copied.label}" if copied else self.finding.headline


class Conclusion(StrEnum):
    """The nine-point scale of the SWGDOC standard terminology for conclusions, and its alternative."""

    IDENTIFICATION = "identification"
    STRONG_PROBABILITY = "strong probability"
    PROBABLE = "probable"
    INDICATIONS = "indications"
    NO_CONCLUSION = "no conclusion"
    INDICATIONS_DID_NOT = "indications did not"
    PROBABLY_DID_NOT = "probably did not"
    STRONG_PROBABILITY_DID_NOT = "strong probability did not"
    ELIMINATION = "elimination"
    NOT_COMPARABLE = "not comparable"


SCALE = tuple(conclusion for conclusion in Conclusion if conclusion is not Conclusion.NOT_COMPARABLE)


class Timing(StrEnum):
    """When something was recorded, relative to the first showing of the program's result for that pair."""

    BEFORE = "before"
    AFTER = "after"
    UNRECORDED = "not recorded"


@dataclass(frozen=True)
class Material:
    """What an opinion or a finding rests on, as digests of the files, regions and edits."""

    questioned: str
    references: str


@dataclass(frozen=True)
class Opinion:
    """One version of a person's own view of one item against one writer. The program never fills it in."""

    item_id: int
    writer_id: int
    conclusion: Conclusion | None = None
    reasons: str = ""
    reviewer: str = ""
    """Empty for the examiner's. The fields after this one are filled in when it is stored."""
    id: int = 0
    made: str = ""
    made_by: str = ""
    timing: Timing = Timing.UNRECORDED
    """Of the conclusion, which an earlier version may have reached."""
    reasons_timing: Timing = Timing.UNRECORDED
    blind: bool = False
    """A reviewer's, given in a registry that did not hold the examiner's."""
    material: Material | None = None
    stale: str = ""
    """A sentence, worked out on reading, when the references or the item have changed since."""

    @property
    def given(self) -> bool:
        return bool(self.conclusion or self.reasons)

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.conclusion, self.reasons)))


@dataclass(frozen=True)
class AuditEntry:
    number: int
    when: str
    who: str
    what: str
    hash: str
    """Covers this entry and all before it."""
