"""The records and refusals that the use cases take and give, for the window and the command line."""

from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.encryption import NeedsPassphrase, WrongPassphrase
from sigdesk.registry.procedure import (
    CHOICES,
    ITEM_FEATURES,
    PAIR_FEATURES,
    Amendment,
    Assessment,
    Concern,
    ConcernKind,
    Disagreement,
    Event,
    EventKind,
    IssuedReport,
    Look,
    Measurement,
    Observation,
    Overlay,
    Pair,
    Resolution,
    Reveal,
    Shown,
    Worksheet,
)
from sigdesk.registry.records import (
    SCALE,
    Acquisition,
    Annotation,
    AuditEntry,
    Case,
    CaseDetails,
    Conclusion,
    Examination,
    Exhibit,
    Feature,
    Item,
    Laboratory,
    Medium,
    Opinion,
    Provenance,
    Reference,
    Scan,
    Timing,
    Writer,
)
from sigdesk.registry.refusals import Altered, CaseClosed, Missing, RegistryGone, Stale
