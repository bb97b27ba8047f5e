"""Decides which marks in a region are the signature's."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.ink import darkness, separate
from sigdesk.scans.signature import Edits, Region

CLEANING_VERSION = "1"
"""Changes whenever the cleaned ink would."""
KEPT_COLOUR = (20, 30, 60)
REMOVED_COLOUR = (240, 150, 70)


@dataclass(frozen=True, eq=False)
class Cleaning:
    """The arrays cover `region` exactly, but a very large region is held at a lower resolution."""

    region: Region
    ink: Floats
    removed: Mask

    @property
    def kept(self) -> Mask:
        return self.ink > 0

    def picture(self) -> Pixels:
        """RGB: the kept ink dark, and what was removed pale orange."""
        paper = np.where(self.removed[..., None], REMOVED_COLOUR, 255)
        return (paper + self.ink[..., None] * (KEPT_COLOUR - paper)).astype(np.uint8)


def clean(page: Pixels, region: Region, edits: Edits) -> Cleaning:
    pixels = page[region.y : region.y + region.height, region.x : region.x + region.width]
    dark = darkness(pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    ink = separate(dark)
    return Cleaning(region, ink, (dark > 100) & (ink == 0))
