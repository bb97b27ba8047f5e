"""SigDesk: signature comparison with calibrated likelihood ratios."""

from importlib import import_module
from typing import TYPE_CHECKING

from sigdesk.errors import SigDeskError

if TYPE_CHECKING:
    from sigdesk.evidence.grouping import group
    from sigdesk.evidence.model import Model, enroll
    from sigdesk.findings.finding import Finding, Verdict
    from sigdesk.scans.reading import locate, read_signature
    from sigdesk.scans.signature import Region, Signature

__version__ = "0.3.0"
__all__ = [
    "Finding",
    "Model",
    "Region",
    "SigDeskError",
    "Signature",
    "Verdict",
    "enroll",
    "group",
    "locate",
    "read_signature",
]

_HOMES = {
    "Finding": "findings.finding",
    "Verdict": "findings.finding",
    "Model": "evidence.model",
    "enroll": "evidence.model",
    "group": "evidence.grouping",
    "locate": "scans.reading",
    "read_signature": "scans.reading",
    "Region": "scans.signature",
    "Signature": "scans.signature",
}


def __getattr__(name: str) -> object:
    # Deferred so that `sigdesk --help` does not wait for numpy and OpenCV.
    if name not in _HOMES:
        raise AttributeError(f"module 'sigdesk' has no attribute {name!r}")
    return getattr(import_module(f"sigdesk.{_HOMES[name]}"), name)
