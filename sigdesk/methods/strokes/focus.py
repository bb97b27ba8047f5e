"""A shaken or unfocused picture must not pass for another hand, so the sharper side is blurred to match."""

from collections.abc import Sequence

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.grain import at_full_tone, in_equal_grain, redrawn, without_stair_steps
from sigdesk.scans.signature import Signature

_PROBE = 2.0  # pixels
_SOFT = 0.4  # a sharp scan of a broad pen stays under this
_CLEARLY = 1.7  # times softer
_BLUR_GAIN = 1.2  # between an unfocused lens (1.0) and a smear (1.3), whose profile is not Gaussian
_FAINT = 0.05


def on_equal_terms(
    questioned: Signature, references: Sequence[Signature]
) -> tuple[Signature, list[Signature]]:
    """Both sides at the same grain, and then in the same focus."""
    questioned, references = in_equal_grain(questioned, references)
    own, usual = questioned.derived(softness), np.median([each.derived(softness) for each in references], 0)

    def matched(signature: Signature, has: Floats, wanted: Floats) -> Signature:
        if (wanted < np.maximum(_CLEARLY * has, _SOFT)).all():
            return signature
        lacking = _BLUR_GAIN * np.sqrt(np.maximum(_variance(wanted) - _variance(has), 0))
        # In half pixels, so that a blurred reference serves later examinations.
        return signature.derived(_blurred, *(np.round(2 * lacking) / 2).tolist())

    return matched(questioned, own, usual), [matched(each, usual, own) for each in references]


def softness(signature: Signature) -> Floats:
    """Across and down, the share of its edges' energy that outlasts a small blur. Tone does not matter."""
    ink, shares = without_stair_steps(signature), []
    rows, columns = ink[::3], np.ascontiguousarray(ink[:, ::3])
    for edges, size in ((rows[:, 1:] - rows[:, :-1], (13, 1)), (columns[1:] - columns[:-1], (1, 13))):
        left = cv2.GaussianBlur(edges, size, _PROBE)
        shares.append(cv2.norm(left, cv2.NORM_L2SQR) / max(cv2.norm(edges, cv2.NORM_L2SQR), 1e-6))
    clipped: Floats = np.clip(shares, 0.02, 0.9)
    return clipped


def _variance(share: Floats) -> Floats:
    """Of a stroke with a Gaussian profile and this softness."""
    variance: Floats = _PROBE**2 / (share ** (-2 / 3) - 1)
    return variance


def _blurred(signature: Signature, across: float, down: float) -> Signature:
    ink = cv2.GaussianBlur(without_stair_steps(signature), (0, 0), max(across, 0.1), sigmaY=max(down, 0.1))
    return redrawn(signature, (at_full_tone(ink) - _FAINT) / (1 - _FAINT))
