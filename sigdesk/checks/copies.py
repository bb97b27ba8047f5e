"""Finds signatures that superimpose more closely than a person can repeat.

A copy is an affine image of its source, perhaps with an end trimmed. The few pairs whose outlines allow that
are aligned by the enhanced correlation coefficient (Evangelidis and Psarakis, 2008) and compared at the
scale of a stroke's width. A poor copy that has lost its thin strokes is known by what is left of them.
"""

from collections.abc import MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.checks.outline import ANGLES, outline, outlines, placement, reduced
from sigdesk.scans.signature import Signature

COPY_CLOSENESS = 0.78
_BROKEN_CLOSENESS = 0.6
_BROKEN_SHARE = 0.9  # at most this much of the source's line is left, and at least this much lies on it
_ON_THE_LINE = 2.3  # pixels, about half a stroke's width
_LOOKS_ALIKE = 0.86
_WORTH_REFINING = 0.5
_MOST_ALIGNED = 3
_COARSE, _FINE = 4, 2
_PAD = 4
_INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_UNTIL = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.005)


@dataclass(frozen=True, eq=False)
class Overlay:
    to_questioned: Floats
    """The 2×3 affine map from the reference's ink to the questioned ink."""
    closeness: float
    """The correlation of the two sets of strokes once aligned: 1 where they coincide exactly."""
    is_broken_copy: bool = False
    """Whether one has lost strokes, and those that it has follow the other's."""

    @property
    def is_copy(self) -> bool:
        return self.closeness >= COPY_CLOSENESS or self.is_broken_copy


def superimposition(questioned: Signature, reference: Signature) -> Overlay:
    """The best affine fit of a copy to its source; for any other pair, of centre on centre."""
    overlay = _fitted(questioned, reference, _guesses(questioned, [reference])[0])
    if overlay is not None and overlay.is_copy:
        return overlay
    to, of = (signature.derived(outline).centre for signature in (questioned, reference))
    shift = np.eye(3)
    shift[:2, 2] = to - of
    return Overlay(shift[:2], _closeness(reference, questioned, shift))


def find_copy(questioned: Signature, references: Sequence[Signature]) -> int | None:
    """The position of the reference that `questioned` superimposes on best, if on any."""
    guesses = _guesses(questioned, references) if references else []
    likeliest = sorted(range(len(guesses)), key=lambda n: -guesses[n].likeness)[:_MOST_ALIGNED]
    overlays = ((n, _fitted(questioned, references[n], guesses[n])) for n in likeliest)
    copies = {position: overlay.closeness for position, overlay in overlays if overlay and overlay.is_copy}
    return max(copies, key=copies.__getitem__, default=None)


def distinct(references: Sequence[Signature]) -> list[int]:
    """The positions that count: of several copies of one signature, only the first."""
    with ThreadPoolExecutor(2) as pool:  # aligning runs outside Python's lock
        sources = pool.map(lambda n: find_copy(references[n], references[:n]), range(len(references)))
        return [position for position, source in enumerate(sources) if source is None]


class _Guess(NamedTuple):
    likeness: float
    swapped: bool
    """Whether the reference is the trimmed one."""
    trim: int
    angle: float


def _guesses(questioned: Signature, references: Sequence[Signature]) -> list[_Guess]:
    own, others = questioned.derived(outline), outlines(references)
    likeness = np.stack([own.as_part_of(others), others.as_part_of(own)], 1)
    rows = likeness.reshape(len(references), -1)
    swapped, trims, turns = np.unravel_index(rows.argmax(1), likeness.shape[1:])
    return list(map(_Guess, rows.max(1), swapped == 1, trims, ANGLES[turns]))


def _fitted(questioned: Signature, reference: Signature, guess: _Guess) -> Overlay | None:
    if guess.likeness < _LOOKS_ALIKE:
        return None
    known: MutableMapping[Signature, Overlay | None] = questioned.pairwise(Overlay)
    if reference not in known:
        known[reference] = _aligned(questioned, reference, guess)
    return known[reference]


def _aligned(questioned: Signature, reference: Signature, guess: _Guess) -> Overlay | None:
    part, whole = (reference, questioned) if guess.swapped else (questioned, reference)
    whitenings = part.derived(outline).whitenings[0], whole.derived(outline).whitenings[guess.trim]
    place = placement(*whitenings, guess.angle)
    for step in (_COARSE, _FINE):
        frame = _frame(step)
        start = (frame @ place @ np.linalg.inv(frame))[:2].astype(np.float32)
        images = part.derived(_blurred, step), whole.derived(_blurred, step)
        try:
            warp = cv2.findTransformECC(*images, start, cv2.MOTION_AFFINE, _UNTIL, np.empty(0, np.uint8), 1)[
                1
            ]
        except cv2.error:  # the two are not correlated at all
            return None
        place = np.linalg.inv(frame) @ np.vstack([warp, (0, 0, 1)]) @ frame
        longer, shorter = np.linalg.svd(place[:2, :2], compute_uv=False)
        closeness = _closeness(part, whole, place)
        if closeness < _WORTH_REFINING or not longer < 2 * shorter:
            return None
    is_broken = _BROKEN_CLOSENESS <= closeness < COPY_CLOSENESS and _is_broken_copy(part, whole, place)
    return Overlay((place if guess.swapped else np.linalg.inv(place))[:2], closeness, is_broken)


def _is_broken_copy(part: Signature, whole: Signature, place: Floats) -> bool:
    from skimage.morphology import skeletonize  # slow to load, and few pairs come this far

    laid = cv2.warpAffine(whole.ink, place[:2], part.ink.shape[::-1], flags=_INVERSE)
    lines = [skeletonize(ink > 0.3) for ink in (part.ink, laid)]  # type: ignore[no-untyped-call]
    shorter, longer = sorted(lines, key=np.count_nonzero)
    on_line = cv2.distanceTransform((~longer).view(np.uint8), cv2.DIST_L2, 5)[shorter] < _ON_THE_LINE
    return bool(
        shorter.sum() < _BROKEN_SHARE * longer.sum() and on_line.sum() > _BROKEN_SHARE * shorter.sum()
    )


def _closeness(part: Signature, whole: Signature, place: Floats) -> float:
    frame, template = _frame(_FINE), part.derived(_blurred, _FINE)
    warp = (frame @ place @ np.linalg.inv(frame))[:2]
    laid = cv2.warpAffine(whole.derived(_blurred, _FINE), warp, template.shape[::-1], flags=_INVERSE)
    # Without the slow changes, broad strokes that merely overlap no longer agree.
    a, b = ((image - cv2.GaussianBlur(image, (0, 0), 2.0)).ravel() for image in (template, laid))
    return max(float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-9)), 0.0)


def _frame(step: int) -> Floats:
    """From ink pixels to those of `_blurred`."""
    shift = _PAD + 0.5 / step - 0.5
    return np.array([[1 / step, 0, shift], [0, 1 / step, shift], [0, 0, 1]])


def _blurred(signature: Signature, step: int) -> Floats:
    return cv2.GaussianBlur(np.pad(signature.derived(reduced, step), _PAD), (0, 0), 1.0)
