"""Uses colour to tell the pen from stamps, security patterns and print.

A mark's hue is the direction of its absorption of red, green and blue, however thinly the ink lies.
"""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask, Pixels
from sigdesk.scans.ink import Marks, darkness

_SAME_HUE, _ANOTHER_HUE = np.cos(np.radians([3.5, 9]))
_SAMPLE = 500
_LEAST_SHARE = 0.05
_AROUND = np.array([(0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)]).T[..., None]


def main_hues(marks: Marks, pixels: Pixels) -> Floats:
    """Up to three distinct hues, from a quick sample of the marks."""
    height, width = marks.shape
    sample = np.flatnonzero(marks.tones > 0.15)
    x, y = (position[sample[:: len(sample) // _SAMPLE + 1]] for position in marks.xy)
    paper = np.median(pixels[:: height // 12 + 1, :: width // 12 + 1].reshape(-1, 3), axis=0)
    # JPEG stores colour more coarsely than brightness, so a thin line's hue needs its surroundings.
    near = pixels[np.clip(y + _AROUND[1], 0, height - 1), np.clip(x + _AROUND[0], 0, width - 1)]
    hues = left = _unit(np.maximum(1 - near.mean(0) / (paper + 1), 1e-3))
    found: list[Floats] = []
    while len(left) and len(found) < 3:
        agreeing = hues @ left[:: len(left) // 24 + 1].T > _SAME_HUE
        members = agreeing[:, agreeing.sum(0).argmax()]
        if members.mean() < _LEAST_SHARE:
            break
        hue = _unit(hues[members].mean(0))
        # One ink's hue drifts with its density. Another ink has a dip in the counts between the two.
        if all(np.mean(hues @ _unit(hue + other) > _SAME_HUE) < members.mean() for other in found):
            found.append(hue)
        left = left[left @ hue < _ANOTHER_HUE]
    return np.array(found)


class Inks:
    """The marks, each given to the nearest of several hues."""

    def __init__(self, marks: Marks, pixels: Pixels, hues: Floats) -> None:
        absorbed = darkness(pixels)
        self._marks = marks
        self._absorbed = absorbed.reshape(-1, 3)[marks.places].astype(np.float32)
        smoothed = cv2.GaussianBlur(absorbed, (5, 5), 1.0).reshape(-1, 3)[marks.places]
        self.of_mark: Integers = (smoothed @ hues.T).argmax(1)

    def cannot_hide(self, pen: int, other: int) -> Mask:
        """The marks of the `other` ink that no stroke of the `pen` ink crosses.

        A crossing is as dark as the pen in every channel, and darker than the other ink unless that is black.
        """
        marks, own = self._marks, self._absorbed
        stroke, full = (np.percentile(own[self.of_mark == ink], 70, axis=0) for ink in (pen, other))
        darker = (own.sum(1) > 1.15 * full.sum()) | (full.min() > 0.75 * full.max())
        crossing = darker & (own + 12 >= 0.7 * stroke).all(1)
        # The pale edge of a stroke takes on the hue of whatever it runs over.
        firm = marks.image((crossing | (self.of_mark == pen)).view(np.uint8))
        beside = cv2.dilate(firm, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))).ravel()[marks.places]
        bare: Mask = (self.of_mark == other) & ~crossing & ~((beside > 0) & (own + 12 >= 0.5 * stroke).all(1))
        return bare


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
