"""Whether the material can bear a comparison. A gate stops poor material, never an unlike signature."""

from collections.abc import Sequence

import cv2
import numpy as np

from sigdesk.checks.fragments import missing_side
from sigdesk.checks.orientation import misplacement
from sigdesk.checks.surplus import surplus_side
from sigdesk.scans.signature import RADIUS, Signature

LEAST_RADIUS = 24
"""In the scan's own pixels: a signature about 90 wide."""
MOST_HIDDEN = 0.2
_LEAST_LENGTH = 4.2 * RADIUS  # a single straight stroke is 3.5 radii long
_WIDEST_STROKE = 0.15 * RADIUS


def unsuitable(questioned: Signature, references: Sequence[Signature]) -> str:
    """One sentence on why no likelihood ratio can be given, or an empty string."""
    if faults := reference_faults(questioned):
        return f"The signature cannot be compared: {' and '.join(faults)}."
    if all(map(reference_faults, references)):
        return f"No reference can bear a comparison; in the first, {reference_faults(references[0])[0]}."
    if sentence := misplacement(questioned, references):
        return sentence
    if side := surplus_side(questioned, references):
        return f"Other writing seems to lie at the {side} of the signature; erase it or draw a tighter box."
    if side := missing_side(questioned, references):
        return f"The signature cannot be compared: a substantial part seems to be missing at the {side}."
    return ""


def reference_faults(signature: Signature) -> list[str]:
    """What is poor about a signature taken alone, as clauses such as "the scan is too coarse"."""
    length, width = signature.derived(_stroke_size)
    coarse = RADIUS * np.hypot(*signature.to_page[:, 0]) < LEAST_RADIUS
    faults = {
        "the scan is too coarse": coarse or (width > _WIDEST_STROKE and length >= _LEAST_LENGTH),
        "there is too little ink": length < _LEAST_LENGTH,
        "much of it is hidden by print": signature.condition.hidden > MOST_HIDDEN,
    }
    return [fault for fault, found in faults.items() if found]


def _stroke_size(signature: Signature) -> tuple[float, float]:
    """Total length and mean width, from the ink's outline and area."""
    ink = (signature.ink > 0.2 * signature.ink.max()).view(np.uint8)
    outlines = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return length, cv2.countNonZero(ink) / max(length, 1)
