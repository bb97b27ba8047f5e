"""Compares like with like: what a coarse scan or a fax has lost must not pass for a difference of hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.scans.signature import Signature

_HARMLESS_PIXEL = 1.7  # the network is trained on pixels up to this size
_CLEARLY = 1.35  # times coarser
_TWO_TONE = 0.66  # the least hardness of a black-and-white scan
_BLACK = 0.3
_SMOOTHING = 0.65  # in the scan's own pixels


class Grain(NamedTuple):
    """The size of the scan's pixels at the common scale, and whether they were black or white."""

    across: float
    down: float
    two_tone: bool

    @property
    def size(self) -> float:
        return max(self.across, self.down)


def grain(signature: Signature) -> Grain:
    """In steps of a third of an octave, so that a coarsened reference serves later examinations."""
    pixel = 2 ** (round(-3 * np.log2(np.hypot(*signature.to_page[:, 0]))) / 3)
    hardest = max(signature.condition.hardness)
    two_tone = hardest > _TWO_TONE
    # Squaring a standard fax doubles its rows, which softens its edges in that direction alone.
    across, down = (2 if two_tone and 1.35 * each < hardest else 1 for each in signature.condition.hardness)
    return Grain(across * pixel, down * pixel, two_tone)


def in_equal_grain(
    questioned: Signature, references: Sequence[Signature]
) -> tuple[Signature, list[Signature]]:
    """All at the grain of the questioned signature or of the middling reference, whichever is coarser."""
    own, *known = (each.derived(grain) for each in (questioned, *references))
    middling = sorted(known, key=lambda each: (each.size, each))[(len(known) - 1) // 2]
    common = max(own, middling, key=lambda each: each.size)

    def matched(signature: Signature) -> Signature:
        finer = common.size > max(_HARMLESS_PIXEL, _CLEARLY * signature.derived(grain).size)
        return signature.derived(_coarsened, common) if finer else signature

    return matched(questioned), [matched(each) for each in references]


def with_stair_steps(ink: Floats, size: tuple[int, int], black: float) -> Floats:
    """As if scanned in black and white on a grid of this size, at this share of the darkest tone."""
    coarse = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    stepped: Floats = cv2.resize((coarse > black * coarse.max()).astype(np.float32), ink.shape[::-1])
    return stepped


def without_stair_steps(signature: Signature) -> Floats:
    """The jagged edges of a black-and-white scan would pass for tremor. Blurring a grey one does harm."""
    own = signature.derived(grain)
    return _smoothed(signature.ink, own) if own.two_tone else signature.ink


def _smoothed(ink: Floats, found: Grain) -> Floats:
    return cv2.GaussianBlur(ink, (0, 0), _SMOOTHING * min(found.across, found.down))


def _coarsened(signature: Signature, wanted: Grain) -> Signature:
    height, width = signature.ink.shape
    size = max(1, round(width / wanted.across)), max(1, round(height / wanted.down))
    if wanted.two_tone:
        ink = _smoothed(with_stair_steps(signature.ink, size, _BLACK), wanted)
    else:
        coarse = cv2.resize(signature.ink, size, interpolation=cv2.INTER_AREA)
        ink = cv2.resize(at_full_tone(coarse), (width, height))
    return redrawn(signature, ink)


def at_full_tone(ink: Floats) -> Floats:
    restored: Floats = ink / np.quantile(ink[ink > _BLACK * ink.max()], 0.85)
    return restored


def redrawn(signature: Signature, ink: Floats) -> Signature:
    """With this ink, which has no stair-steps left to smooth."""
    return replace(signature, ink=ink.clip(0, 1), condition=replace(signature.condition, hardness=(0, 0)))
