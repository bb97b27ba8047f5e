"""Whether the material can bear a comparison."""

from collections.abc import Sequence

import numpy as np

from sigdesk.scans.signature import RADIUS, Signature


def unsuitable(questioned: Signature, references: Sequence[Signature]) -> str:
    """One sentence on why no likelihood ratio can be given, or an empty string."""
    faults = reference_faults(questioned)
    return f"The signature cannot be compared: {' and '.join(faults)}." if faults else ""


def reference_faults(signature: Signature) -> list[str]:
    """What is poor about a signature taken alone, as clauses such as "the scan is too coarse"."""
    return ["the scan is too coarse"] if RADIUS * np.hypot(*signature.to_page[0, :2]) < 22 else []
