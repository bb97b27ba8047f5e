"""Energies of the uniform discrete curvelet transform."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from sigdesk.arrays import Floats

_SIDE = 256  # the transform is silently wrong unless both sides are multiples of 4


@cache
def _transform() -> Any:
    from curvelets.numpy import UDCT

    return UDCT((_SIDE, _SIDE), angular_wedges_config=np.array([[3, 6]]))


def curvelet_energies(ink: Floats) -> Floats:
    """10 values: the share of energy in the coarse band and in each of nine orientations."""
    scale = _SIDE / max(ink.shape)
    size = (max(1, round(ink.shape[1] * scale)), max(1, round(ink.shape[0] * scale)))
    square = np.zeros((_SIDE, _SIDE))
    square[: size[1], : size[0]] = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    bands = [wedge for level in _transform().forward(square) for cone in level for wedge in cone]
    energies = np.array([np.vdot(band, band).real for band in bands])
    return np.asarray(energies / energies.sum())
