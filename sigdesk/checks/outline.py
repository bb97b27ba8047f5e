"""A signature's overall form, whole and with an end trimmed, in terms that no affine map changes.

Whitening the ink (giving it unit covariance) undoes any such map but for a rotation, and circular
harmonics then try all rotations at once.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask
from sigdesk.scans.signature import Signature

_SHARES = np.array([0.025, 0.05, 0.08, 0.11, 0.14, 0.18, 0.22, 0.26, 0.3, 0.35, 0.4, 0.46, 0.53, 0.6])
TRIMS = np.concatenate([[0], -_SHARES, _SHARES])
"""The share of the ink that each part lacks: negative at the left end, positive at the right."""
ANGLES = np.radians(np.arange(0, 360, 3))
UPRIGHT = np.arange(-5, 6)
"""Positions in ANGLES."""
_ORDERS = np.arange(1, 17)
_TURNS = np.exp(-1j * ANGLES[:, None] * _ORDERS).astype(np.complex64).view(np.float32).T
_GRID, _REACH = 32, 3.0
CELL = 4


class Outline(NamedTuple):
    """Of one signature or, with a further first axis on every array, of several."""

    centre: Floats
    whitenings: Floats
    """(trims, 3, 3): from ink pixels to the frame in which that part has unit covariance."""
    harmonics: Floats
    """(trims, rings, orders), of unit length."""

    @property
    def elongations(self) -> Floats:
        """The logarithm of each part's width over its height."""
        elongations: Floats = np.log(self.whitenings[..., 1, 1] / self.whitenings[..., 0, 0])
        return elongations

    def mirrored(self) -> "Outline":
        """Of the same ink with its y axis reversed."""
        flip = np.array([1, -1, 1])
        return Outline(self.centre * flip[:2], flip[:, None] * self.whitenings * flip, self.harmonics.conj())

    def as_part_of(self, other: "Outline") -> Floats:
        """(trims, angles): how this whole signature correlates with each part of the other."""
        products = (self.harmonics[..., :1, :, :].conj() * other.harmonics).sum(-2)
        correlations: Floats = products.view(np.float32) @ _TURNS
        return correlations

    def untrimmed(self) -> "Outline":
        return Outline(self.centre, self.whitenings[..., :1, :, :], self.harmonics[..., :1, :, :])


def placement(whitening: Floats, other: Floats, angle: Floats | float) -> Floats:
    """The 3×3 map from one ink to another whose outlines match at this angle. Arrays broadcast."""
    turn = np.zeros((*np.shape(angle), 3, 3))
    turn[..., 0, 0] = turn[..., 1, 1] = np.cos(angle)
    turn[..., 0, 1], turn[..., 1, 0], turn[..., 2, 2] = np.sin(angle), -np.sin(angle), 1
    place: Floats = np.linalg.inv(other) @ (turn @ whitening)
    return place


def reduced(signature: Signature, step: int) -> Floats:
    """With pale strokes counted in full, as a photocopier prints them."""
    finer = np.minimum(3 * signature.ink, 1) if step == 2 else signature.derived(reduced, step // 2)
    even = cv2.copyMakeBorder(finer, 0, len(finer) % 2, 0, finer.shape[1] % 2, cv2.BORDER_CONSTANT)
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def inked_cells(signature: Signature) -> tuple[Integers, Integers, Floats]:
    """The x, y and weight of each cell of CELL pixels that holds ink, from left to right."""
    small = signature.derived(reduced, CELL)
    x, y = np.nonzero(0.1 * small.max() < small.T)
    return x, y, np.sqrt(small[y, x])


def outline(signature: Signature) -> Outline:
    weights = signature.derived(inked_cells)[2]
    before = np.cumsum(weights) / weights.sum()
    trimmed = before > _SHARES[:, None], before - before[0] < 1 - _SHARES[:, None]
    return outline_of_parts(signature, np.vstack([before > 0, *trimmed]))


def outlines(signatures: Sequence[Signature]) -> Outline:
    return Outline(*map(np.array, zip(*(each.derived(outline) for each in signatures), strict=True)))


def outline_of_parts(signature: Signature, chosen: Mask) -> Outline:
    """`chosen` has a row for each part, and a column for each of the inked cells."""
    x, y, weights = signature.derived(inked_cells)
    points = np.stack([(x + 0.5) * CELL - 0.5, (y + 0.5) * CELL - 0.5, np.ones(len(x))], dtype=np.float32)
    parts = chosen * weights
    moments = (parts @ (points[:, None] * points).reshape(9, -1).T).reshape(-1, 3, 3).astype(float)
    centres = moments[:, :2, 2:] / moments[:, 2:, 2:]
    covariances = moments[:, :2, :2] / moments[:, 2:, 2:] - centres * centres.mT + 4 * np.eye(2)
    whitenings = np.tile(np.eye(3), (len(parts), 1, 1))
    whitenings[:, :2, :2] = np.linalg.inv(np.linalg.cholesky(covariances))
    whitenings[:, :2, 2:] = -whitenings[:, :2, :2] @ centres
    white = whitenings[:, :2].astype(np.float32) @ points
    cells = np.clip((white + _REACH) * (_GRID / 2 / _REACH), 0, _GRID - 1).astype(np.int32)
    places = (np.arange(len(parts))[:, None] * _GRID + cells[:, 1]) * _GRID + cells[:, 0]
    grids = np.bincount(places.ravel(), parts.ravel(), len(parts) * _GRID**2).astype(np.float32)
    harmonics = (grids.reshape(len(parts), -1) @ _basis()).view(np.complex64)
    harmonics /= np.linalg.norm(harmonics, axis=1, keepdims=True) + 1e-9
    return Outline(centres[0, :, 0], whitenings, harmonics.reshape(len(parts), -1, len(_ORDERS)))


@cache
def _basis() -> Floats:
    """For each grid cell, real and imaginary parts of Gaussian rings times circular harmonics."""
    y, x = (np.indices((_GRID, _GRID)).reshape(2, -1, 1, 1) + 0.5) * (2 * _REACH / _GRID) - _REACH
    rings, blur = np.arange(0.3, 2.5, 0.3)[:, None], 0.15
    weights = np.exp(-0.5 * ((np.hypot(x, y) - rings) / blur) ** 2 - 0.5 * (_ORDERS * blur / rings) ** 2)
    waves = weights / np.sqrt(rings) * np.exp(1j * _ORDERS * np.arctan2(y, x))
    basis: Floats = waves.reshape(_GRID**2, -1).astype(np.complex64).view(np.float32)
    return basis
