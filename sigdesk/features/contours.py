"""Contour-direction and contour-hinge distributions."""

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.features.pixels import binary, outlines, shares

_LEG = 4  # steps, so five pixels


def _leg_directions(ink: Floats, steps: int, sectors: int) -> Integers:
    """For each contour pixel, the sector (anticlockwise, centred on east) of the pixel `steps` further on."""
    long_enough = [outline for outline in outlines(binary(ink)) if len(outline) > 2 * _LEG]
    legs = np.concatenate([np.zeros((0, 2)), *(np.roll(o, -steps, axis=0) - o for o in long_enough)])
    sector: Integers = np.round(np.arctan2(-legs[:, 1], legs[:, 0]) / (2 * np.pi) * sectors).astype(int)
    return sector % sectors


def contour_direction(ink: Floats) -> Floats:
    """12 values: the orientations of five-pixel stretches of contour, in steps of 15°."""
    return shares(np.bincount(_leg_directions(ink, _LEG, 24) % 12, minlength=12))


def contour_hinge(ink: Floats) -> Floats:
    """32 × 32 values: the directions of the two five-pixel legs that meet at each contour pixel."""
    pairs = 32 * _leg_directions(ink, -_LEG, 32) + _leg_directions(ink, _LEG, 32)
    return shares(np.bincount(pairs, minlength=32 * 32))
