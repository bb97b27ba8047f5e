"""Decides which marks in a region are the signature's, and applies the examiner's edits."""

from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.lazy import lazy
from sigdesk.package_data import data_digest
from sigdesk.scans.clean.clutter import sort_marks
from sigdesk.scans.ink import Marks, darkness, normalise, resized, to_grey, turned, without_specks
from sigdesk.scans.segmenter import MODEL
from sigdesk.scans.signature import RADIUS, Condition, Edits, Region

CLEANING_VERSION = f"6-{data_digest(MODEL)}"
"""Changes whenever the cleaned ink would."""
KEPT_COLOUR = (20, 30, 60)
REMOVED_COLOUR = (240, 150, 70)

_USUAL_PIXELS = 500_000
_MOST_PIXELS = 9_000_000
_LEAST_WRITING = 0.04


class Patch:
    """A region's marks, at the coarsest whole step that still shows all that the common scale can."""

    def __init__(self, pixels: Pixels, region: Region, on_page: bool) -> None:
        self.region, self._on_page = region, on_page
        self._look(pixels, ceil((region.area / _USUAL_PIXELS) ** 0.5))
        if self.step > 1 and self.marks.places.size and self.marks.radius < 0.8 * RADIUS:
            finer = int(self.step * self.marks.radius / (0.8 * RADIUS))
            self._look(pixels, max(finer, ceil((region.area / _MOST_PIXELS) ** 0.5)))

    def _look(self, pixels: Pixels, step: int) -> None:
        self.step = min(step, *pixels.shape[:2])
        self.pixels = resized(pixels, 1 / self.step)
        self.marks = Marks.of(darkness(to_grey(self.pixels)))

    @lazy
    def _sorted(self) -> tuple[Marks, Mask, Mask]:
        """The marks with their tones set by the pen, which are kept, and which lie in print."""
        marks = self.marks
        sorting = sort_marks(marks, self.pixels, self._on_page)
        if sorting is None:
            return marks, without_specks(marks), np.zeros(len(marks.places), bool)
        written = marks.only(sorting.written).levelled()
        kept = np.zeros(len(marks.places), bool)
        kept[sorting.written] = without_specks(written)
        if marks.tones @ kept < _LEAST_WRITING * marks.tones.sum() and written.radius < 0.25 * marks.radius:
            kept[:] = False
        return marks.at_level(written.level), kept, sorting.overprinted

    def cleaned(self, edits: Edits) -> "Cleaning":
        marks, kept, overprinted = self._sorted
        if edits.brushes:
            brushed = marks.image(kept.view(np.uint8))
            for brush in (brush for brush in edits.brushes if brush.points):
                points = (np.array(brush.points) - (self.region.x, self.region.y)) / self.step
                line = np.clip(np.vstack([points[:1], points]), -1e6, 1e6).round().astype(np.int32)
                width = int(np.clip(2 * brush.radius / self.step, 1, 30_000))
                cv2.polylines(brushed, [line], False, (int(brush.restore),), width)
            kept = brushed.ravel()[marks.places] > 0  # only marks, so that restoring invents nothing
        return Cleaning(self.region, self.step, marks, kept, overprinted, edits.rotation)


@dataclass(frozen=True, eq=False)
class Cleaning:
    """What is kept and removed in `region`. The images are unrotated, with one pixel for every `step`."""

    region: Region
    step: int
    marks: Marks
    is_kept: Mask
    is_overprinted: Mask
    rotation: float

    @lazy
    def ink(self) -> Floats:
        return self.marks.image(self.marks.tones * self.is_kept)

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
        tones = self.marks.tones * self.is_kept
        ink = self.ink
        edges = (ink[:, :2].max(1), ink[:2].max(0), ink[:, -2:].max(1), ink[-2:].max(0))
        left, top, right, bottom = (
            int((np.diff(edge > 0.3, prepend=False).sum() + 1) // 2) for edge in edges
        )
        across, down = (
            cv2.norm(*neighbours, cv2.NORM_L2SQR) / max(cv2.norm(*neighbours, cv2.NORM_L1), 1)
            for neighbours in ((ink[:, 1:], ink[:, :-1]), (ink[1:], ink[:-1]))
        )
        hidden = float(tones @ self.is_overprinted / tones.sum())
        return Condition(hidden, (left, top, right, bottom), (across, down))

    def normalised(self) -> tuple[Floats, Floats]:
        """The ink, rotated and at the common scale, and the 2×3 map from it to the page."""
        ink, unturn = self.ink, np.eye(3)
        if self.rotation % 360:
            ink, unturn[:2] = turned(ink, self.rotation)
        ink, back = normalise(ink)
        x, y = (corner + (self.step - 1) / 2 for corner in (self.region.x, self.region.y))
        return ink, np.array([[self.step, 0, x], [0, self.step, y]]) @ unturn @ np.vstack([back, (0, 0, 1)])
