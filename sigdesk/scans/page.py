"""One upright page: where its signatures are, and the clean ink of a region."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.scans.cleaning import Cleaning, clean
from sigdesk.scans.ink import normalise
from sigdesk.scans.refusals import ChooseRegion, NoInk
from sigdesk.scans.signature import NO_EDITS, Edits, Region, Signature

_CLEAR = 0.7


@dataclass(frozen=True)
class Candidate:
    region: Region
    confidence: float
    """From 0 to 1; it orders candidates and is not a probability."""


def lone_clear(candidates: Sequence[Candidate]) -> Region | None:
    """The region that may be used without asking, if there is one."""
    return candidates[0].region if len(candidates) == 1 and candidates[0].confidence >= _CLEAR else None


@dataclass(frozen=True, eq=False)
class Page:
    pixels: Pixels
    name: str = ""
    sha256: str = ""
    number: int = 1
    dpi: float | None = None

    @property
    def whole(self) -> Region:
        return Region(0, 0, self.pixels.shape[1], self.pixels.shape[0], self.number)

    @cached_property
    def is_crop(self) -> bool:
        """Whether the image is one signature already, so that nobody need choose a region."""
        return self.whole.height < 1500

    @cached_property
    def candidates(self) -> list[Candidate]:
        """What looks like a signature, best first."""
        return [Candidate(self.whole, 1.0)] if self.is_crop else []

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
        return clean(self.pixels, Region(left, top, right - left, bottom - top, self.number), edits)

    def signature(self, region: Region | None = None, edits: Edits = NO_EDITS) -> Signature:
        region = region or (self.whole if self.is_crop else lone_clear(self.candidates))
        if region is None:
            raise ChooseRegion(self.name, [candidate.region for candidate in self.candidates])
        cleaning = self.cleaning(region, edits)
        if not cleaning.kept.any():
            raise NoInk(f"{self.name}: there is no ink, only blank paper.")
        ink, back = normalise(cleaning.ink)
        back[:, 2] += cleaning.region.x, cleaning.region.y
        return replace(Signature(ink, back, cleaning.region, self.name, self.sha256, self.dpi), edits=edits)
