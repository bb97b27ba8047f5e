"""A simulated sheet of paper that knows what lies at each of its pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.random import Generator
from scipy.ndimage import find_objects

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.signature import Region

T = TypeVar("T")
Colour: TypeAlias = Floats | tuple[float, float, float]
"""The share of red, green and blue light that an ink lets through."""


class Layer(IntEnum):
    SIGNATURE = 0
    NOTE = 1
    """Handwriting that is no signature."""
    PRINT = 2
    """Dark enough to hide a stroke. Pale patterns belong to no layer."""


@dataclass
class Sheet:
    pixels: Pixels
    """RGB."""
    layers: Pixels
    """(height, width, 3): how much of the pixel each `Layer` covers, 0–255."""
    owners: Pixels
    """The number of the signature at or beside each pixel, from 1."""
    count: int = 0
    for_copier: bool = False
    """Whether every ink is dark enough to survive a black-and-white copy."""

    @classmethod
    def of(cls, paper: Pixels, for_copier: bool = False) -> "Sheet":
        return cls(paper, np.zeros_like(paper), np.zeros(paper.shape[:2], np.uint8), 0, for_copier)

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return len(self.pixels)

    def regions(self) -> list[Region]:
        """The box of each signature that is on the sheet."""
        found = filter(None, find_objects(self.owners))
        return [Region(x.start, y.start, x.stop - x.start, y.stop - y.start) for y, x in found]

    def lay(self, cover: Pixels, x: float, y: float, colour: Colour, layer: Layer | None) -> None:
        """Ink the sheet through `cover` (0–255), whose top left goes to (x, y). What overhangs is lost."""
        left, top = round(x), round(y)
        cover = cover[max(-top, 0) : max(self.height - top, 0), max(-left, 0) : max(self.width - left, 0)]
        if not cover.size:
            return
        left, top = max(left, 0), max(top, 0)
        place = np.s_[top : top + len(cover), left : left + cover.shape[1]]
        light = 255 - np.arange(256)[:, None, None] * (1 - np.clip(colour, 0, 1))
        passed = cv2.LUT(cv2.cvtColor(cover, cv2.COLOR_GRAY2RGB), light.astype(np.uint8))
        self.pixels[place] = cv2.multiply(self.pixels[place], passed, scale=1 / 255)
        if layer is not None:
            covered = self.layers[place][..., layer]
            np.maximum(covered, cover, out=covered)
        if layer is Layer.SIGNATURE:
            self.count += 1
            self.owners[place][cv2.dilate(cover, np.ones((3, 3), np.uint8)) > 30] = self.count

    def part(self, left: float, top: float, right: float, bottom: float) -> "Sheet":
        x, y = int(np.clip(left, 0, self.width - 4)), int(np.clip(top, 0, self.height - 4))
        place = np.s_[y : max(int(bottom), y + 4), x : max(int(right), x + 4)]
        return replace(self, pixels=self.pixels[place], layers=self.layers[place], owners=self.owners[place])

    def resized(self, width: float, height: float) -> "Sheet":
        size = (max(int(width), 1), max(int(height), 1))
        pixels, layers = (stretched(image, *size) for image in (self.pixels, self.layers))
        owners = cv2.resize(self.owners, size, interpolation=cv2.INTER_NEAREST_EXACT)
        return replace(self, pixels=pixels, layers=layers, owners=owners)

    def skewed(self, degrees: float) -> "Sheet":
        """A little, within the same frame."""
        size = (self.width, self.height)
        turn = cv2.getRotationMatrix2D((self.width / 2, self.height / 2), degrees, 1)
        pixels, layers, owners = (
            cv2.warpAffine(image, turn, size, flags=method, borderMode=cv2.BORDER_REPLICATE)
            for image, method in (
                (self.pixels, cv2.INTER_LINEAR),
                (self.layers, cv2.INTER_LINEAR),
                (self.owners, cv2.INTER_NEAREST),
            )
        )
        return replace(self, pixels=pixels, layers=layers, owners=owners)

    def turned(self, quarters: int) -> "Sheet":
        """Anticlockwise."""
        pixels, layers, owners = (
            np.rot90(a, quarters).copy() for a in (self.pixels, self.layers, self.owners)
        )
        return replace(self, pixels=pixels, layers=layers, owners=owners)


def stretched(image: Pixels, width: float, height: float) -> Pixels:
    size = (max(round(width), 1), max(round(height), 1))
    return cv2.resize(
        image, size, interpolation=cv2.INTER_AREA if width < 0.7 * image.shape[1] else cv2.INTER_LINEAR
    )


def warped(cover: Pixels, degrees: float, slant: float = 0.0) -> Pixels:
    """Slanted, turned anticlockwise, and cropped to what it covers."""
    linear = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] @ [[1, -slant], [0, 1]]
    size = (np.abs(linear) @ cover.shape[::-1]).astype(int) + 2
    return tight(
        cv2.warpAffine(
            cover, np.column_stack([linear, (size - linear @ cover.shape[::-1]) / 2]), size.tolist()
        )
    )


def tight(cover: Pixels) -> Pixels:
    x, y, width, height = cv2.boundingRect((cover > 12).view(np.uint8))
    return cover[y : y + height, x : x + width] if width else cover


def pick(rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def spread(rng: Generator, low: float, high: float) -> float:
    """A random size: as likely to be near `low` as near `high`, in proportion."""
    return float(low * (high / low) ** rng.random())
