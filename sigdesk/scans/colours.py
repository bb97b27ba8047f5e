"""Uses colour to tell the pen from stamps, security patterns and print."""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.ink import Marks, darkness

_ANOTHER_HUE = np.cos(np.radians(11))
_SAMPLE = 600


class Colours:
    """A mark's hue is the direction of its absorption of red, green and blue, however thinly it lies."""

    def __init__(self, marks: Marks, pixels: Pixels) -> None:
        self._marks, self._pixels = marks, pixels

    def are_mixed(self) -> bool:
        """A quick look, at a sample of the marks, for a second colour."""
        marks, (height, width) = self._marks, self._marks.shape
        sample = np.flatnonzero(marks.tones > 0.15)
        x, y = (position[sample[:: len(sample) // _SAMPLE + 1]] for position in marks.xy)
        paper = np.median(self._pixels[:: height // 12 + 1, :: width // 12 + 1].reshape(-1, 3), axis=0)
        around = [(0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)]
        dx, dy = np.array(around).T[..., None]
        near = self._pixels[np.clip(y + dy, 0, height - 1), np.clip(x + dx, 0, width - 1)]
        hues = _unit(np.maximum(1 - near.mean(0) / (paper + 1), 1e-3))
        return bool(len(hues) and np.mean(hues @ _unit(np.median(hues, axis=0)) < _ANOTHER_HUE) > 0.04)

    def against_pen(self, pen: Floats) -> tuple[Mask, Mask]:
        """Which marks have another hue than the likely pen's, and which of those cannot be hiding it.

        Where a stroke crosses a stamp, every channel is at least as dark as the pen alone leaves it.
        """
        marks, absorbed = self._marks, darkness(self._pixels)
        own = absorbed.reshape(-1, 3)[marks.places].astype(np.float32)
        # JPEG stores colour more coarsely than brightness, so a thin line's hue needs its surroundings.
        hues = _unit(cv2.GaussianBlur(absorbed, (5, 5), 1.0).reshape(-1, 3)[marks.places] + 1.0)
        weights = pen**4 * marks.tones**2 + 1e-9
        trials = hues[np.searchsorted(np.cumsum(weights), np.linspace(0.01, 0.99, 24) * weights.sum())]
        agreeing = hues @ trials.T > np.cos(np.radians(6))
        members = agreeing[:, (weights @ agreeing).argmax()]
        foreign = hues @ _unit(weights[members] @ hues[members]) < _ANOTHER_HUE
        typical = np.average(own[members], axis=0, weights=weights[members])
        could_hide = (own + 12 >= 0.7 * typical).all(1)
        # The pale edge of a stroke takes on the hue of whatever it runs over.
        firmly = marks.image((could_hide | (~foreign & (marks.tones > 0.3))).view(np.uint8))
        beside = cv2.dilate(firmly, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))).ravel()[marks.places]
        return foreign, foreign & ~could_hide & ~((beside > 0) & (own + 12 >= 0.35 * typical).all(1))


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
