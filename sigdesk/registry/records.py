"""What the registry holds, as frozen records. Times are UTC in ISO 8601; dates are the examiner's text."""

from dataclasses import dataclass, field
from enum import StrEnum

from sigdesk.findings.finding import Finding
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


@dataclass(frozen=True)
class Writer:
    id: int
    name: str
    references: int = 0
    """Genuine references in use: neither known forgeries nor set aside."""
    forgeries: int = 0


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


@dataclass(frozen=True)
class Case:
    id: int
    details: CaseDetails
    opened: str
    draft: bool = False
    """Started by a drop with no case open, and not yet given a number by the examiner."""
    items: int = 0


@dataclass(frozen=True)
class Annotation:
    """An arrow with a note, in page pixels. Its number is its position in the item's list, from 1."""

    tip: tuple[float, float]
    tail: tuple[float, float]
    note: str = ""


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
    twins: tuple[int, ...] = ()
    """Ids of the case's other items that this one superimposes on."""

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
    program_version: str
    cleaning_version: str
    made: str
    made_by: str
    id: int = 0
    """0, as is `item_id`, for an examination outside a case, which is not stored."""
    item_id: int = 0
    outdated: str = ""
    """A sentence, worked out on reading, when the references or the item have changed since."""

    @property
    def copied_reference(self) -> Reference | None:
        position = self.finding.copy_of
        return None if position is None else self.basis.references[position]

    @property
    def headline(self) -> str:
        """The finding's, with a copied reference called by its label rather than its position."""
        copied = self.copied_reference
        return f"Possible tracing or copy of reference {copied.label}" if copied else self.finding.headline


class Conclusion(StrEnum):
    """The nine-point scale of the SWGDOC standard terminology for conclusions."""

    IDENTIFICATION = "identification"
    STRONG_PROBABILITY = "strong probability"
    PROBABLE = "probable"
    INDICATIONS = "indications"
    NO_CONCLUSION = "no conclusion"
    INDICATIONS_DID_NOT = "indications did not"
    PROBABLY_DID_NOT = "probably did not"
    STRONG_PROBABILITY_DID_NOT = "strong probability did not"
    ELIMINATION = "elimination"


@dataclass(frozen=True)
class Opinion:
    """The examiner's own view of one item against one writer. The program never fills it in."""

    item_id: int
    writer_id: int
    conclusion: Conclusion | None = None
    reasons: str = ""


@dataclass(frozen=True)
class AuditEntry:
    number: int
    when: str
    who: str
    what: str
    hash: str
    """Covers this entry and all before it."""
