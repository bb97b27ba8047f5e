"""Whether the material can bear a comparison. A gate stops poor material, never a mere imitation."""

from collections.abc import Sequence
from statistics import fmean

import cv2
import numpy as np

from sigdesk.checks.fragments import missing_side
from sigdesk.checks.orientation import fits_as_it_lies, misplacement
from sigdesk.checks.repairs import likeliest
from sigdesk.checks.surplus import surplus_side
from sigdesk.findings.outcome import Cause, Fault, Withheld
from sigdesk.methods.strokes.comparison import Comparison, compare
from sigdesk.methods.strokes.focus import on_equal_terms
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.scans.signature import RADIUS, Signature

LEAST_RADIUS = 24
"""In the scan's own pixels: a signature about 90 wide."""
MOST_CROSSED = 0.08
"""The share of the ink that may lie in print. A signature line takes about half of it."""
_MOST_HIDDEN = 0.2
_LEAST_LENGTH = 4.2 * RADIUS  # a single straight stroke is 3.5 radii long
_ATYPICAL = 0.07  # any writing matches a lone reference this much worse than the likeliest of many
_WIDEST_STROKE = 0.2 * RADIUS


def unsuitable(
    questioned: Signature, references: Sequence[Signature], network: Network = SHIPPED
) -> Withheld | None:
    """Why no likelihood ratio can be given, if none can."""
    if faults := tuple(fault for fault in reference_faults(questioned) if fault is not Fault.HIDDEN):
        return Withheld(Cause.POOR_SIGNATURE, faults=faults)
    if all(map(reference_faults, references)):
        return Withheld(Cause.POOR_REFERENCES, faults=reference_faults(references[0]))
    matched, compared = on_equal_terms(questioned, references)
    fits = compare(matched, likeliest(matched, compared, network), network)
    if fits_as_it_lies(matched, min(fits, key=lambda each: each.distance), network):
        return None  # no repair could explain anything
    if misplaced := misplacement(questioned, references, network):
        return misplaced
    if side := surplus_side(questioned, references, network):
        return Withheld(Cause.OTHER_WRITING, side)
    if questioned.condition.signatures > 1:
        return Withheld(Cause.INSEPARABLE)
    if side := missing_side(questioned, references, network):
        return Withheld(Cause.PART_MISSING, side)
    unlike = mismatch(fits) > network.norms.unlike + _ATYPICAL / len(references)
    return Withheld(Cause.UNLIKE) if unlike else None


def is_crossed_by_print(signature: Signature) -> bool:
    """Print left in a signature, or ink lost with it, makes it less like the references and never more."""
    return signature.condition.hidden > MOST_CROSSED


def mismatch(fits: Sequence[Comparison]) -> float:
    """The plain mean cost of a point. Unlike the distance, it says more of the form than of the hand."""
    return fmean(float(side.mean()) for each in fits for side in (each.forward, each.backward))


def reference_faults(signature: Signature) -> tuple[Fault, ...]:
    """What is poor about a signature taken alone."""
    length, width = signature.derived(stroke_size)
    coarse = RADIUS * np.hypot(*signature.to_page[:, 0]) < LEAST_RADIUS
    faults = {
        Fault.COARSE: coarse or (width > _WIDEST_STROKE and length >= _LEAST_LENGTH),
        Fault.LITTLE_INK: length < _LEAST_LENGTH,
        Fault.HIDDEN: signature.condition.hidden > _MOST_HIDDEN,
    }
    return tuple(fault for fault, found in faults.items() if found)


def stroke_size(signature: Signature) -> tuple[float, float]:
    """Total length and mean width, from the ink's outline and area."""
    ink = (signature.ink > 0.2 * signature.ink.max()).view(np.uint8)
    outlines = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return length, cv2.countNonZero(ink) / max(length, 1)
