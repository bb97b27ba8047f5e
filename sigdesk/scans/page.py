"""One upright page: whether it is a crop, where its signatures are, and the clean ink of a region."""

from dataclasses import dataclass, field

import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.lazy import lazy
from sigdesk.scans.clean.cleaning import Cleaning, Patch
from sigdesk.scans.ink import SHORTEST_STROKE, Marks, without_specks
from sigdesk.scans.locate.locating import Candidate, find_signatures, lone_clear, overlap, reading_order
from sigdesk.scans.refusals import ChooseRegion, NoInk
from sigdesk.scans.signature import AS_SCANNED, NO_EDITS, Edits, Region, Signature, Straightening

__all__ = ["Candidate", "Page", "lone_clear"]

_SMALLEST_PAGE = 200_000
_SMALLEST_SHEET = 1_500_000
_CROWD = 70


@dataclass(frozen=True, eq=False)
class Page:
    pixels: Pixels
    name: str = ""
    sha256: str = ""
    number: int = 1
    dpi: float | None = None
    _last: dict[Region, Patch] = field(default_factory=dict, init=False, repr=False)

    @property
    def whole(self) -> Region:
        return Region(0, 0, self.pixels.shape[1], self.pixels.shape[0], self.number)

    @lazy
    def is_crop(self) -> bool:
        """Whether the image is at most one signature, so that nobody need choose a region."""
        is_strip = self.whole.width > 2.6 * self.whole.height
        if self.whole.area < _SMALLEST_PAGE * (3 if is_strip else 1):
            return True
        if not self._needs_search:
            return self.whole.area < _SMALLEST_SHEET or not self._alone or self._fills(self._alone[0])
        if not self._found:
            return not (_are_many(self._patch(self.whole).marks) or self._is_printed_sheet)
        several = sum(candidate.is_clear for candidate in self._found) > 1
        return not several and self._fills(self._found[0])

    @lazy
    def candidates(self) -> list[Candidate]:
        """What looks like a signature, best first."""
        return self._alone if self.is_crop or not self._needs_search else self._found

    @property
    def specimens(self) -> list[Region]:
        """Every signature, in reading order."""
        return reading_order([candidate.region for candidate in self.candidates])

    @property
    def straightening(self) -> Straightening:
        """What sets the sheet square and upright."""
        return AS_SCANNED

    def crop(self, region: Region) -> Pixels:
        return self.pixels[region.y : region.y + region.height, region.x : region.x + region.width]

    def cleaning(self, region: Region, edits: Edits = NO_EDITS) -> Cleaning:
        """What is kept and removed in the part of `region` that lies on the page."""
        left, top = max(round(region.x), 0), max(round(region.y), 0)
        right = min(round(region.x + region.width), self.whole.width)
        bottom = min(round(region.y + region.height), self.whole.height)
        if right <= left or bottom <= top:
            size = f"{self.whole.width}×{self.whole.height}"
            raise SigDeskError(f"{self.name}: the region covers no part of the page, which is {size} pixels.")
        return self._patch(Region(left, top, right - left, bottom - top, self.number)).cleaned(edits)

    def signature(self, region: Region | None = None, edits: Edits = NO_EDITS) -> Signature:
        region = region or (self.whole if self.is_crop else lone_clear(self.candidates))
        if region is None or self._is_whole_page(region):
            raise ChooseRegion(self.name, [candidate.region for candidate in self.candidates])
        cleaning = self.cleaning(region, edits)
        if not cleaning.is_kept.any():
            raise NoInk(f"{self.name}: {self._what_instead(cleaning, edits)}.")
        ink, to_page = cleaning.normalised()
        source = (self.name, self.sha256, self.dpi)
        return Signature(ink, to_page, cleaning.region, *source, edits, cleaning.condition())

    @lazy
    def _needs_search(self) -> bool:
        marks = self._patch(self.whole).marks
        return _are_many(marks) or _lie_apart(marks) or self._is_printed_sheet

    @lazy
    def _is_printed_sheet(self) -> bool:
        if self.whole.area < _SMALLEST_SHEET:
            return False
        cleaning = self.cleaning(self.whole)
        return bool(cleaning.marks.tones @ cleaning.is_kept < 0.7 * cleaning.marks.tones.sum())

    @lazy
    def _alone(self) -> list[Candidate]:
        """All the handwriting, taken as one signature."""
        cleaning = self.cleaning(self.whole)
        return [Candidate(cleaning.bounds, 1.0)] if cleaning.is_kept.any() else []

    def _fills(self, candidate: Candidate) -> bool:
        return candidate.region.area > 0.1 * self.whole.area

    @lazy
    def _found(self) -> list[Candidate]:
        return find_signatures(self.pixels, self.number)

    def _is_whole_page(self, region: Region) -> bool:
        return (
            overlap(region, self.whole) > 0.6
            and _are_many(self._patch(self.whole).marks)
            and not self.is_crop
        )

    def _patch(self, region: Region) -> Patch:
        """The last one is kept, so that each pass of a brush costs little."""
        patch = self._last.get(region) or Patch(self.crop(region), region, region != self.whole)
        self._last.clear()
        self._last[region] = patch
        return patch

    def _what_instead(self, cleaning: Cleaning, edits: Edits) -> str:
        region = cleaning.region
        subject = "the image" if region == self.whole else "the region"
        if min(region.width, region.height) < SHORTEST_STROKE:
            return f"{subject}, at {region.width}×{region.height} pixels, is too small to hold a signature"
        if edits.brushes and self.cleaning(region).is_kept.any():
            return "all the ink has been erased"
        if without_specks(cleaning.marks).any():
            return f"{subject} holds print or graphics, but no handwriting"
        return (
            f"{subject} is all black" if self.crop(region).mean() < 40 else f"{subject} is blank, with no ink"
        )


def _are_many(marks: Marks) -> bool:
    return bool((marks.firm & (marks.boxes[3] - marks.boxes[1] >= 4)).sum() > _CROWD)


def _lie_apart(marks: Marks) -> bool:
    """Whether blank paper parts the marks, by more than lies between the words of a name."""
    if not marks.firm.any():
        return False
    boxes, areas = marks.boxes[:, marks.firm], marks.areas[marks.firm]
    fills_height = marks.xy[1].std() > 0.04 * marks.shape[0]
    for axis, widest in ((0, 1.5 if fills_height else 0.7), (1, 0.2)):
        order = np.argsort(boxes[axis])
        gaps = boxes[axis, order][1:] - np.maximum.accumulate(boxes[axis + 2, order])[:-1]
        before = np.cumsum(areas[order])[:-1] / areas.sum()
        if ((gaps > widest * marks.radius) & (np.abs(before - 0.5) < 0.35)).any():
            return True
    return False
