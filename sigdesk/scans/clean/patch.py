"""A region of a page at working size, with its marks sorted."""

from dataclasses import replace
from math import ceil
from pathlib import Path

import cv2
import numpy as np

from sigdesk.arrays import Mask, Pixels
from sigdesk.lazy import lazy
from sigdesk.scans.clean.cleaning import Cleaning
from sigdesk.scans.clean.crossings import through_print
from sigdesk.scans.clean.glance import odds_of_clean
from sigdesk.scans.clean.inks import has_two_inks
from sigdesk.scans.clean.overview import Overview
from sigdesk.scans.clean.sorting import (
    LIKELY_CLEAN,
    PERHAPS_CLEAN,
    close_view,
    without_other_writing,
    without_print,
)
from sigdesk.scans.ink import Marks, darkness, resized, to_grey, without_specks
from sigdesk.scans.signature import RADIUS, Edits, Region

_USUAL_PIXELS = 500_000
_MOST_PIXELS = 9_000_000
_PLAINLY = 1.5  # odds of being clean
_CROSSING = 5  # in the close view's pixels
_CONTEXT = 0.08  # of the region's diagonal; clipped letters and rules are known by what they join


class Patch:
    """A region's marks, at the coarsest whole step that still shows all that the common scale can."""

    def __init__(self, page: Pixels, region: Region, segmenter: Path) -> None:
        self.region, self._page, self._segmenter = region, page, segmenter
        self._look(ceil((region.area / _USUAL_PIXELS) ** 0.5))
        if self.step > 1 and self.marks.places.size and self.marks.radius < 0.8 * RADIUS:
            finer = int(self.step * self.marks.radius / (0.8 * RADIUS))
            self._look(max(finer, ceil((region.area / _MOST_PIXELS) ** 0.5)))

    def _look(self, step: int) -> None:
        region = self.region
        self.step = min(step, region.width, region.height)
        self._pixels = self._around(0)[0]
        self._dark = darkness(to_grey(self._pixels))
        self.marks = Marks.of(self._dark)

    def _around(self, room: int) -> tuple[Pixels, tuple[int, int]]:
        """The region at working size, with up to `room` more pixels on each side, and its corner in them."""
        region, step = self.region, self.step
        left, top = (min(room, start // step) for start in (region.x, region.y))
        rows = slice(region.y - top * step, region.y + region.height + room * step)
        columns = slice(region.x - left * step, region.x + region.width + room * step)
        return resized(self._page[rows, columns], 1 / step), (left, top)

    @lazy
    def _plain(self) -> Cleaning:
        """With every stroke kept."""
        nothing = np.zeros(len(self.marks.places), bool)
        strokes = without_specks(self.marks)
        return Cleaning(self.region, self.step, self.marks, strokes, nothing, nothing.view(np.uint8))

    @lazy
    def _odds_of_clean(self) -> float:
        """Beside a logo, a whole page of type can pass for specks, and the glancer would not see it."""
        plain, tones = self._plain, self.marks.tones
        is_most = tones @ plain.is_kept > 0.7 * tones.sum()
        odds = odds_of_clean(plain.cropped.ink, self._segmenter) if is_most else 0.0
        # The glancer sees neither colour nor the page around the region.
        is_belied = odds > PERHAPS_CLEAN and (has_two_inks(self._pixels, self.marks) or self._runs_on())
        return PERHAPS_CLEAN if is_belied else odds

    def _runs_on(self) -> bool:
        """Whether a stroke goes on well beyond the region, as rules do."""
        if self._page.shape[:2] == (self.region.height, self.region.width) or not self.marks.cut_off.any():
            return False
        (x, y), (height, width) = self.marks.xy, self.marks.shape
        room = int(_CONTEXT * np.hypot(height, width)) + 1
        pixels, (left, top) = self._around(room)
        dark = darkness(to_grey(pixels))
        blots = cv2.connectedComponents((dark > self.marks.faint).view(np.uint8))[1]
        margins = left, dark.shape[1] - left - width, top, len(dark) - top - height
        edges = blots[:, 0], blots[:, -1], blots[0], blots[-1]
        far = [edge[edge > 0] for edge, margin in zip(edges, margins, strict=True) if 2 * margin > room]
        return bool(far) and bool(
            np.isin(blots[y + top, x + left][self._plain.is_kept], np.hstack(far)).any()
        )

    @property
    def is_likely_clean(self) -> bool:
        return self._odds_of_clean > LIKELY_CLEAN

    @property
    def is_alone(self) -> bool:
        """Whether it may well hold one signature and nothing else. It is then neither split nor turned."""
        if self.is_likely_clean or self._odds_of_clean <= PERHAPS_CLEAN:
            return self.is_likely_clean
        # The words of a name look much like two signatures side by side, and are far commoner.
        height, width = self._plain.cropped.ink.shape
        return width > 3 * height or self.overview.is_one_row

    @lazy
    def overview(self) -> Overview:
        return Overview(self._pixels, self.marks.only(self._plain.is_kept), self._segmenter)

    @lazy
    def _sorted(self) -> Cleaning:
        """With the signature's strokes kept, and the tones set by its pen."""
        if self._odds_of_clean > _PLAINLY or not self._plain.is_kept.any():
            return self._plain
        pixels, (left, top) = self._around(int(_CONTEXT * self.overview.diagonal))
        view = close_view(pixels, self.overview.diagonal, self._segmenter)
        # Dark print sets the threshold for a mark too high for a pale pen, so set it again without the print.
        x, y = self.marks.xy
        marks = Marks.of(self._dark, self.marks.image(view.sampled(view.pen, x + left, y + top) < 0.5))
        sorting = without_print(self._pixels, marks, view, (left, top), self._odds_of_clean)
        if not self.is_alone:
            sorting = without_other_writing(sorting, marks, view, (left, top), self.overview.boxes)
        written, own = marks.only(sorting.own).levelled(), sorting.own.copy()
        gone = marks.areas[marks.firm & (marks.blot_means(sorting.own) == 0)]
        own[sorting.own] = without_specks(written, gone.tolist())
        gap = int(_CROSSING / view.scale)
        marks, own = through_print(self._pixels, marks.at_level(written.level), own, sorting.hidden, gap)
        return Cleaning(self.region, self.step, marks, own, sorting.hidden, sorting.signature)

    def cleaned(self, edits: Edits) -> Cleaning:
        found = self._sorted
        if not edits.brushes:
            return found
        return replace(found, is_kept=self._brushed(found.marks, found.is_kept, edits))

    def _brushed(self, marks: Marks, kept: Mask, edits: Edits) -> Mask:
        brushed = marks.image(kept.view(np.uint8))
        for brush in (brush for brush in edits.brushes if brush.points):
            points = (np.array(brush.points) - (self.region.x, self.region.y)) / self.step
            line = np.clip(np.vstack([points[:1], points]), -1e6, 1e6).round().astype(np.int32)
            width = int(np.clip(2 * brush.radius / self.step, 1, 30_000))
            cv2.polylines(brushed, [line], False, (int(brush.restore),), width)
        on_marks: Mask = brushed.ravel()[marks.places] > 0  # so that restoring invents nothing
        return on_marks
