"""Small steps that several descriptors share."""

from collections.abc import Iterable

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask, Pixels

NEIGHBOURS = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))
"""(row, column) offsets, anticlockwise from the east."""


def binary(ink: Floats) -> Mask:
    return ink > 0.3


def grey_levels(ink: Floats) -> Pixels:
    """Darkness in whole steps from 0 to 255, so that rounding noise in flat ink compares as a tie."""
    return cv2.convertScaleAbs(ink, alpha=255)


def neighbours(image: Floats) -> list[Floats]:
    """The image as seen from each of `NEIGHBOURS`, with 0 beyond its edge."""
    height, width = image.shape
    padded = np.pad(image, 1)
    return [padded[1 + row : 1 + row + height, 1 + column : 1 + column + width] for row, column in NEIGHBOURS]


def pack(bits: Iterable[Mask]) -> Integers:
    """Eight masks as one 8-bit code per pixel, the first in the lowest bit."""
    return np.asarray(sum(mask.view(np.uint8) * np.uint8(1 << bit) for bit, mask in enumerate(bits)))


def outlines(black: Mask) -> list[Integers]:
    """Each boundary of the ink, outer or inner, as its pixels in order: arrays of (x, y)."""
    contours = cv2.findContours(black.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    return [contour[:, 0] for contour in contours]


def shares(counts: Integers) -> Floats:
    """Each histogram along the last axis scaled to sum to 1; an empty one stays 0."""
    scaled: Floats = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    return scaled
