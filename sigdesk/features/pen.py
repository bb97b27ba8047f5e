"""Takes the pen and scanner out of the ink, so that texture descriptors are left with the writing."""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask
from sigdesk.features.pixels import binary, outlines
from sigdesk.scans.signature import Signature

STROKE_WIDTH = 4.5
"""The standard pen, in pixels at the common scale."""
_BLUR = 1.2


def smoothed(signature: Signature) -> Floats:
    """The ink without the fine detail that tells one scanner from another."""
    return cv2.GaussianBlur(signature.ink, (0, 0), _BLUR)


def even_pen(signature: Signature) -> Mask:
    """The smoothed ink, cut at the level that gives its strokes the standard mean width."""
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines(binary(signature.ink))) / 2
    ink = smoothed(signature)
    tones = ink[ink > 0.01]
    left_out = len(tones) - int(STROKE_WIDTH * length)
    level = np.partition(tones, left_out)[left_out] if 0 < left_out < len(tones) else 0.01
    # A broad stroke has a flat top; a cut above it would break the stroke up rather than thin it.
    black: Mask = ink >= min(level, 0.9)
    return black
