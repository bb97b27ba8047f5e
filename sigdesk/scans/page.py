"""One page: whether it is a crop, where its signatures are, and the clean ink of a region."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.lazy import lazy
from sigdesk.scans.clean.cleaning import Cleaning
from sigdesk.scans.clean.patch import Patch
from sigdesk.scans.ink import SHORTEST_STROKE, rotation, without_specks
from sigdesk.scans.locate.locating import Candidate, Search, lone_clear, overlap, reading_order
from sigdesk.scans.locate.sheets import is_on_sheet, sheet_corners, straightening_map
from sigdesk.scans.refusals import ChooseRegion, NoInk
from sigdesk.scans.segmenter import SHIPPED
from sigdesk.scans.signature import AS_SCANNED, NO_EDITS, Edits, Region, Signature, Straightening

__all__ = ["Candidate", "Page", "lone_clear"]

_SMALLEST_SHEET = 1_500_000
_FILLS = 0.1  # of a crop's area
_CROWD = 70


@dataclass(frozen=True, eq=False)
class Page:
    pixels: Pixels
    name: str = ""
    sha256: str = ""
    number: int = 1
    dpi: float | None = None
    pixel_height: float = 1.0
    """In a pixel's widths. The cleaned ink is stretched by it."""
    segmenter: Path = SHIPPED
    _last: dict[Region, Patch] = field(default_factory=dict, init=False, repr=False)

    @property
    def whole(self) -> Region:
        return Region(0, 0, self.pixels.shape[1], self.pixels.shape[0], self.number)

    @lazy
    def is_crop(self) -> bool:
        """Whether the image is at most one signature, so that nobody need choose a region."""
        if self._is_small and (self._is_alone or self._is_one_from_afar):
            return True
        found = self._alone if self._is_alone else self._search.candidates
        if not found:
            return not self._is_crowded and (self._is_small or not self._alone)
        return len(found) == 1 and found[0].region.area > _FILLS * self.whole.area

    @lazy
    def candidates(self) -> list[Candidate]:
        """What looks like a signature, the likeliest first."""
        return self._alone if self._is_alone or self.is_crop else self._search.candidates

    @property
    def specimens(self) -> list[Region]:
        """Every signature, in reading order."""
        return reading_order([candidate.region for candidate in self.candidates], self.straightening.turn)

    @lazy
    def straightening(self) -> Straightening:
        """What sets the sheet square and upright. A signature alone does not show which way is up."""
        is_single = self._is_alone or (self._is_small and self.is_crop)
        return Straightening(self._corners, 0 if is_single else self._search.turn)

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
        if region is None or (overlap(region, self.whole) > 0.6 and self._is_crowded and not self.is_crop):
            raise ChooseRegion(self.name, [candidate.region for candidate in self.candidates])
        cleaning = self.cleaning(region, edits)
        if not cleaning.is_kept.any():
            raise NoInk(f"{self.name}: {self._what_instead(cleaning, edits)}.")
        if edits.straightening is None and (found := self._straightening_for(cleaning, edits)) != AS_SCANNED:
            edits = replace(edits, straightening=found)
        linear = rotation(edits.rotation)
        if edits.straightening:
            linear = linear @ straightening_map(edits.straightening, cleaning.bounds, self.whole)
        ink, to_page = cleaning.normalised(linear * (1, self.pixel_height))
        source = (self.name, self.sha256, self.dpi)
        return Signature(ink, to_page, cleaning.region, *source, edits, cleaning.condition())

    def _straightening_for(self, cleaning: Cleaning, edits: Edits) -> Straightening:
        """An examiner who gives a rotation has set the signature upright, and it is left so."""
        if edits.rotation:
            return AS_SCANNED
        found = self.straightening
        return found if is_on_sheet(cleaning.bounds, found.corners) else replace(found, corners=())

    @property
    def _is_small(self) -> bool:
        return self.whole.area < _SMALLEST_SHEET

    @lazy
    def _is_alone(self) -> bool:
        patch = self._patch(self.whole)
        return patch.is_alone if self._is_small else patch.is_likely_clean

    @property
    def _is_one_from_afar(self) -> bool:
        patch = self._patch(self.whole)
        shares = [
            np.prod(box.sides[2:] - box.sides[:2]) / np.prod(patch.marks.shape)
            for box in patch.overview.boxes
        ]
        return len(shares) == 1 and shares[0] > 2 * _FILLS

    @lazy
    def _is_crowded(self) -> bool:
        """Whether there are more marks than a signature and its surroundings have."""
        if self._is_alone:
            return False
        marks = self._patch(self.whole).marks
        return bool((marks.firm & (marks.boxes[3] - marks.boxes[1] >= 4)).sum() > _CROWD)

    @lazy
    def _alone(self) -> list[Candidate]:
        """All the handwriting, taken as one signature."""
        cleaning = self.cleaning(self.whole)
        return [Candidate(cleaning.bounds, 1.0)] if cleaning.is_kept.any() else []

    @lazy
    def _search(self) -> Search:
        return Search(self.pixels, self.number, self.segmenter)

    @lazy
    def _corners(self) -> tuple[tuple[float, float], ...]:
        return sheet_corners(self.pixels)

    def _patch(self, region: Region) -> Patch:
        """The last one is kept, so that each pass of a brush costs little."""
        patch = self._last.get(region) or Patch(self.pixels, region, self.segmenter)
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
