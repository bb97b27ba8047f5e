"""What kind of material a case holds, and which measured error rates fit it."""

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from sigdesk.checks.suitability import stroke_size
from sigdesk.findings.rates import Condition, MeasuredRates, Trait
from sigdesk.methods.strokes.grain import grain
from sigdesk.scans.signature import RADIUS, Signature

_SHORT_FORM = 3.2  # times as long as high, by the ink's spread: two or three characters, or a monogram
_SHORT_LINE = 9 * RADIUS
# Beyond every reference by more than pens on paper differ, as a line drawn on a screen mostly is.
_OTHER_WIDTH = 1.7
_OTHER_FLATNESS = 0.2
_SPREAD = 2  # of its own pixels, by which a scan broadens a line

_MEASURED_ON = {
    Trait.SHORT: Condition.SHORT,
    Trait.OTHER_MEDIUM: Condition.SCREEN,
    Trait.PHOTOCOPY: Condition.LETTERS,
}
_ALWAYS = {Condition.OTHER_PEN, Condition.LATER_DAY, Condition.OPPOSITE_HAND, Condition.LABORATORY}


def traits(references: Sequence[Signature], questioned: Signature | None = None) -> set[Trait]:
    found = {
        Trait.SHORT: 2 * sum(each.derived(_is_short) for each in references) >= len(references),
        Trait.OTHER_MEDIUM: questioned is not None
        and all(_other_line(questioned, each) for each in references),
        Trait.PHOTOCOPY: any(
            each.derived(grain).two_tone for each in filter(None, (questioned, *references))
        ),
    }
    return {trait for trait, present in found.items() if present}


def fitting_rates(
    measured: Sequence[MeasuredRates], references: int, found: Collection[Trait]
) -> tuple[tuple[MeasuredRates, ...], tuple[Trait, ...]]:
    """For each condition that fits, the rates with the most references up to this many; then the traits
    that no rate covers."""
    wanted = _ALWAYS | {_MEASURED_ON[trait] for trait in found}
    fitting = {r.condition: r for r in measured if r.condition in wanted and r.references <= references}
    if (screen := fitting.get(Condition.SCREEN)) and screen.references < references:
        del fitting[Condition.SCREEN]  # more references allow stronger results, which were never tried there
    unmeasured = [trait for trait in Trait if trait in found and _MEASURED_ON[trait] not in fitting]
    too_few = [Trait.FEW_REFERENCES] if measured and not fitting else []
    return tuple(fitting.values()), (*unmeasured, *too_few)


def _other_line(first: Signature, second: Signature) -> bool:
    narrow, broad = sorted((first, second), key=lambda each: each.derived(stroke_size)[1])
    coarser = max(broad.derived(grain).size - narrow.derived(grain).size, 0)
    if broad.derived(stroke_size)[1] - _SPREAD * coarser > _OTHER_WIDTH * narrow.derived(stroke_size)[1]:
        return True
    # A black-and-white copy is flat too, but is compared like with like.
    copied = first.derived(grain).two_tone or second.derived(grain).two_tone
    return not copied and abs(first.derived(_flatness) - second.derived(_flatness)) > _OTHER_FLATNESS


def _flatness(signature: Signature) -> float:
    """The share of the line that is at full tone."""
    rows = signature.ink[::2]
    return int(np.count_nonzero(rows > 0.97)) / max(int(np.count_nonzero(rows > 0.5)), 1)


def _is_short(signature: Signature) -> bool:
    m = cv2.moments(signature.ink)
    across, along = np.linalg.eigvalsh([[m["mu20"], m["mu11"]], [m["mu11"], m["mu02"]]])
    return bool(along < _SHORT_FORM**2 * across) or signature.derived(stroke_size)[0] < _SHORT_LINE
