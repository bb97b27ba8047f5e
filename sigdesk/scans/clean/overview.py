"""A first look at a region that holds more than a signature: where its signatures are, and how large."""

from pathlib import Path

import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.lazy import lazy
from sigdesk.scans.ink import Marks
from sigdesk.scans.locate.boxes import Box, signature_boxes
from sigdesk.scans.segmenter import View

_PIXELS = 20_000
_LONGEST = 288


class Overview:
    """The segmenter's view of some strokes, so small that it takes in the whole at once."""

    def __init__(self, pixels: Pixels, strokes: Marks, segmenter: Path) -> None:
        height, width = pixels.shape[:2]
        x, y = strokes.xy if strokes.places.size else (np.array([0, width]), np.array([0, height]))
        room = int(np.ptp(x) + y[-1] - y[0]) // 50 + 2
        self._corner = left, top = max(int(x.min()) - room, 0), max(int(y[0]) - room, 0)
        seen = pixels[top : y[-1] + 1 + room, left : x.max() + 1 + room]
        height, width = seen.shape[:2]
        scale = min((_PIXELS / (height * width)) ** 0.5, _LONGEST / max(height, width), 1)
        self._view = View.of(seen, scale, segmenter)

    @lazy
    def boxes(self) -> list[Box]:
        """The signatures, in the given pixels, the likeliest first."""
        scale, shift = self._view.scale, self._corner * 2
        return [Box(box.sides / scale + shift, box.confidence) for box in signature_boxes(self._view)]

    @property
    def is_one_row(self) -> bool:
        """Whether there are several signatures, and they are level with each other."""
        tops, bottoms = np.reshape([box.sides[1::2] for box in self.boxes], (-1, 2)).T
        return len(tops) > 1 and bool(bottoms.min() - tops.max() > 0.7 * (bottoms - tops).min())

    @property
    def diagonal(self) -> float:
        """Of the likeliest signature, in the given pixels.

        If there is none, more than that of all the strokes: from close by, large type passes for writing.
        """
        whole = float(np.hypot(*self._view.tones.shape)) / self._view.scale
        return self.boxes[0].diagonal if self.boxes else 4 / 3 * whole
