"""The result of cleaning a region: what is kept, what is removed, and the ink at the common scale."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask, Pixels
from sigdesk.lazy import lazy
from sigdesk.package_data import data_digest
from sigdesk.scans.clean.glance import GLANCER
from sigdesk.scans.ink import Marks, mapped, normalise
from sigdesk.scans.segmenter import MODEL
from sigdesk.scans.signature import Condition, Region

CLEANING_VERSION = f"9-{data_digest(MODEL, GLANCER)}"
"""Changes whenever the cleaned ink would."""
KEPT_COLOUR = (20, 30, 60)
REMOVED_COLOUR = (240, 150, 70)

_RIVAL = 0.3  # of the largest signature's ink; less is what an eraser has left


class Cropped(NamedTuple):
    ink: Floats
    left: int
    top: int


@dataclass(frozen=True, eq=False)
class Cleaning:
    """What is kept and removed in `region`. The images are unrotated, with one pixel for every `step`."""

    region: Region
    step: int
    marks: Marks
    is_kept: Mask
    is_hidden: Mask
    signature_of: Integers

    @lazy
    def cropped(self) -> Cropped:
        """The kept ink, with one pixel to spare."""
        x, y = (place[self.is_kept] for place in self.marks.xy)
        left, top = int(x.min()) - 1, int(y[0]) - 1
        ink = np.zeros((y[-1] + 2 - top, x.max() + 2 - left), np.float32)
        ink.ravel()[(y - top) * ink.shape[1] + (x - left)] = self.marks.tones[self.is_kept]
        return Cropped(ink, left, top)

    @property
    def kept(self) -> Mask:
        return self.marks.image(self.is_kept)

    @property
    def removed(self) -> Mask:
        return self.marks.image(~self.is_kept & (self.marks.tones > 0.15))

    @property
    def bounds(self) -> Region:
        """The box around the kept ink, with a little room."""
        x, y, width, height = (self.step * side for side in cv2.boundingRect(self.kept.view(np.uint8)))
        room = self.step + min(width, height) // 20
        left, top = max(x - room, 0), max(y - room, 0)
        right, bottom = min(x + width + room, self.region.width), min(y + height + room, self.region.height)
        return Region(self.region.x + left, self.region.y + top, right - left, bottom - top, self.region.page)

    def picture(self) -> Pixels:
        """RGB: the kept ink dark, and what was removed pale orange."""
        picture = np.full((*self.marks.shape, 3), 255, np.uint8)
        picture[self.removed] = REMOVED_COLOUR
        tones = np.sqrt(self.marks.tones[self.is_kept, None])
        picture[self.kept] = 255 + tones * (np.array(KEPT_COLOUR) - 255)
        return picture

    def condition(self) -> Condition:
        (ink, x, y), (height, width) = self.cropped, self.marks.shape
        edges = (
            ink[:, : max(2 - x, 0)].T,
            ink[: max(2 - y, 0)],
            ink[:, max(width - 2 - x, 0) :].T,
            ink[max(height - 2 - y, 0) :],
        )
        left, top, right, bottom = (np.count_nonzero(np.diff((edge > 0.3).any(0))) // 2 for edge in edges)
        across, down = (
            cv2.norm(*neighbours, cv2.NORM_L2SQR) / max(cv2.norm(*neighbours, cv2.NORM_L1), 1)
            for neighbours in ((ink[:, 1:], ink[:, :-1]), (ink[1:], ink[:-1]))
        )
        tones = self.marks.tones * self.is_kept
        amounts = np.bincount(self.signature_of, tones) if self.signature_of.any() else np.ones(1)
        hidden, signatures = (
            float(tones[self.is_hidden].sum() / tones.sum()),
            int((amounts > _RIVAL * amounts.max()).sum()),
        )
        return Condition(hidden, (int(left), int(top), int(right), int(bottom)), (across, down), signatures)

    def normalised(self, linear: Floats) -> tuple[Floats, Floats]:
        """The ink after the 2×2 map `linear`, at the common scale, and the 2×3 map from it to the page."""
        (ink, left, top), undo = self.cropped, np.eye(3)
        if np.abs(linear - np.eye(2)).max() > 1e-9:
            ink, undo[:2] = mapped(ink, linear)
        ink, back = normalise(ink)
        x, y = (
            np.array([self.region.x, self.region.y]) + self.step * np.array([left, top]) + (self.step - 1) / 2
        )
        return ink, np.array([[self.step, 0, x], [0, self.step, y]]) @ undo @ np.vstack([back, (0, 0, 1)])
