"""Takes the pen and scanner out of the ink, so that texture descriptors are left with the writing."""

from dataclasses import replace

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


def _line_length(signature: Signature) -> float:
    return sum(cv2.arcLength(outline, closed=True) for outline in outlines(binary(signature.ink))) / 2


def stroke_width(signature: Signature) -> float:
    """The mean width of its strokes, in pixels at the common scale."""
    return float(np.count_nonzero(binary(signature.ink)) / max(signature.derived(_line_length), 1))


def even_pen(signature: Signature) -> Mask:
    """The smoothed ink, cut at the level that gives its strokes the standard mean width."""
    ink = smoothed(signature)
    tones = ink[ink > 0.01]
    left_out = len(tones) - int(STROKE_WIDTH * signature.derived(_line_length))
    level = np.partition(tones, left_out)[left_out] if 0 < left_out < len(tones) else 0.01
    # A broad stroke has a flat top; a cut above it would break the stroke up rather than thin it.
    black: Mask = ink >= min(level, 0.9)
    return black


def broadened(signature: Signature) -> Signature:
    """Roughly as a broader pen or a coarser scan would have left it."""
    return replace(signature, ink=np.minimum(1.8 * smoothed(signature), 1))
