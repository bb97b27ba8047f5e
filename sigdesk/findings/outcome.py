"""What an examination comes to: a likelihood ratio, the cause for giving none, or a copy alarm.

The values of the enumerations and the tags are stored with findings, so none may be renamed.
"""

from enum import StrEnum

from msgspec import Struct


class Side(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


class Fault(StrEnum):
    """What is poor about one signature, taken alone."""

    COARSE = "coarse"
    LITTLE_INK = "little-ink"
    HIDDEN = "hidden"


class Cause(StrEnum):
    """Why no likelihood ratio is given."""

    POOR_SIGNATURE = "poor-signature"
    POOR_REFERENCES = "poor-references"
    MIRRORED = "mirrored"
    TURNED = "turned"
    FLATTER = "flatter"
    TALLER = "taller"
    OTHER_WRITING = "other-writing"
    PART_MISSING = "part-missing"
    REFERENCES_DIFFER = "references-differ"
    LONE_REFERENCE = "lone-reference"
    BROADER_PEN = "broader-pen"
    FINER_PEN = "finer-pen"
    UNLIKE = "unlike"
    """Another name, or other writing altogether: no imitation, so neither proposition fits it."""
    INSEPARABLE = "inseparable"
    """Print or another hand cannot be parted from the signature."""
    RECORDED = "recorded"
    """A finding of registry format 1, which stored its reason as a sentence."""


class Ratio(Struct, frozen=True, tag="ratio"):
    log10_lr: float


class Withheld(Struct, frozen=True, tag="withheld", omit_defaults=True):
    cause: Cause
    side: Side | None = None
    """Where other writing lies, or a part is missing."""
    degrees: int = 0
    """The clockwise turn that would right a turned signature."""
    faults: tuple[Fault, ...] = ()
    """Of a poor signature, or of the first of the poor references."""
    text: str = ""
    """The stored sentence of `Cause.RECORDED`."""


class Copy(Struct, frozen=True, tag="copy"):
    source: int
    """The position (from 0) of the reference that it superimposes on."""


Outcome = Ratio | Withheld | Copy
