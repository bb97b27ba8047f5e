"""Local binary, directional and derivative patterns, each as histograms over twelve overlapping zones.

Blank paper has one code of its own in each, which is left out.
"""

import numpy as np
from skimage.feature import local_binary_pattern

from sigdesk.arrays import Floats
from sigdesk.features.pixels import grey_levels, neighbours, pack
from sigdesk.features.zones import zone_histograms

_ALL_BUT_BLANK = np.arange(255)
_THREE_BITS = np.array([code for code in range(256) if code.bit_count() == 3])


def binary_pattern(ink: Floats) -> Floats:
    """12 × 255 values: which of eight neighbours on a circle are at least as dark as the pixel."""
    codes = local_binary_pattern(grey_levels(ink), P=8, R=1)  # type: ignore[no-untyped-call]
    return zone_histograms(codes.astype(np.uint8), _ALL_BUT_BLANK)


def directional_pattern(ink: Floats) -> Floats:
    """12 × 56 values: which three of the eight Kirsch edge responses are strongest."""
    ring = np.array(neighbours(grey_levels(ink)))
    edged = ring.min(axis=0) < ring.max(axis=0)
    around = ring[:, edged].astype(np.int32)
    # A Kirsch mask weighs three adjacent neighbours by 5 and the other five by -3.
    responses = 8 * (np.roll(around, 1, axis=0) + around + np.roll(around, -1, axis=0)) - 3 * around.sum(
        axis=0
    )
    strongest = np.argsort(-np.abs(responses), axis=0, kind="stable")[:3]
    codes = np.zeros(ink.shape, np.uint8)
    codes[edged] = (1 << strongest).sum(axis=0)
    return zone_histograms(codes, _THREE_BITS)


def derivative_pattern(ink: Floats) -> Floats:
    """4 × 12 × 255 values: in four directions, which neighbours' slope differs in sign or is flat."""
    grey = grey_levels(ink).astype(np.int16)
    slopes = [np.sign(grey - ahead) for ahead in neighbours(grey)[:4]]
    codes = [pack(slope * beside <= 0 for beside in neighbours(slope)) for slope in slopes]
    return np.concatenate([zone_histograms(code, _ALL_BUT_BLANK) for code in codes])
