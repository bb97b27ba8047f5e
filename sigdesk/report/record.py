"""What a case report is made from: the registry's records, and ways to reach the images behind them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sigdesk.arrays import Pixels
from sigdesk.evidence.calibration import Calibration
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.registry.records import AuditEntry, Case, Examination, Item, Opinion, Reference, Scan
from sigdesk.scans.signature import Signature


@dataclass(frozen=True)
class CaseRecord:
    case: Case
    items: Sequence[Item]
    examinations: Sequence[Examination]
    """Every finding of the case, oldest first."""
    references: Sequence[Reference]
    """Of the writers in those findings, as they stand now: in use, set aside and forged."""
    opinions: Sequence[Opinion]
    audit: Sequence[AuditEntry]
    head: AuditEntry
    """The last entry of the whole registry's chain."""
    issued: datetime
    """With its time zone."""
    signature: Callable[[Scan], Signature]
    picture: Callable[[Scan], Pixels]
    """The untouched pixels of `scan.region`."""
    deviation: Callable[[Examination], Deviation]
    calibration: Callable[[str], Calibration | None]
    """By id; None if it is not at hand."""

    @property
    def identifier(self) -> str:
        """Printed on every page. It names the moment of issue and the state of the audit trail."""
        return f"{self.issued.astimezone(UTC):%Y%m%d-%H%M%S}-{self.head.hash[:8]}"
