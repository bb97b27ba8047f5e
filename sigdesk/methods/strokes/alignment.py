"""Elastic alignment of one signature's stroke points to those of several others.

Training aligns tensors with the same code, by giving PyTorch as the array module `xp`.
"""

from types import ModuleType

import numpy as np

from sigdesk.arrays import Floats

TETHER = 2.0
"""Cost of a match per squared frame unit between a point's aligned place and its counterpart."""
WORST_COST = 1.2
"""A point with no counterpart costs no more than this, so that a stray mark cannot decide."""

# (tether, stiffness) of each round: first far and nearly affine, then near and supple.
_ROUNDS = ((0.25, 3.0), (0.8, 0.4), (1.6, 0.15))
_FITTED = 40  # points; more align no better
_KNOTS = 16
_KNOT_WIDTH = 0.7
_AS_COMPLEX = np.array([1, 1j])


def pull(points: Floats, others: Floats, tether: float, xp: ModuleType = np) -> Floats:
    """-tether × squared distance from points (n, p, 2) to others (n, q, 2), as one matrix product."""
    left, right = (xp.ones((len(side), 4, side.shape[1]), dtype=xp.float32) for side in (points, others))
    left[:, :2], right[:, :2] = -2 * points.mT, others.mT
    left[:, 3] = points[..., 0] ** 2 + points[..., 1] ** 2
    right[:, 2] = others[..., 0] ** 2 + others[..., 1] ** 2
    left *= -tether
    product: Floats = left.mT @ right
    return product


def align(points: Floats, others: Floats, similarity: Floats, xp: ModuleType = np) -> Floats:
    """Where points (1 or n, p, 2) fall on others (n, q, 2), given descriptor similarities (n, p, q).

    Alternates between matching and fitting a smooth displacement (affine plus Gaussian bumps) to the
    matches by ridge regression, with unlike or far matches weighted down.
    """
    count = points.shape[1]
    knots = points[:, :: count // _KNOTS][:, :_KNOTS]
    bumps = xp.exp(pull(points, knots, 0.5 / _KNOT_WIDTH**2, xp))
    basis = xp.concatenate([xp.ones_like(points[..., :1]), points, bumps], 2)
    step = max(1, count // _FITTED)
    similarity, fitted, sample = similarity[:, ::step], basis[:, ::step], points[:, ::step]
    placed = sample
    each, every = xp.arange(len(others))[:, None], xp.arange(sample.shape[1])
    ridge = xp.eye(basis.shape[2], dtype=xp.float32)
    ridge[:1] *= 0.05
    ridge[1:3] *= 0.5
    for tether, stiffness in _ROUNDS:
        gain = pull(placed, others, tether, xp)
        gain += similarity
        best = gain.argmax(2)
        weights = xp.clip(gain[each, every, best], 0.05, None) ** 3
        weighted = fitted.mT * (weights * (80 / weights.sum(1)[:, None]))[:, None]
        ridge[3:, 3:] = 6 * stiffness * xp.eye(_KNOTS)
        field = xp.linalg.solve(weighted @ fitted + ridge, weighted @ (others[each, best] - sample))
        placed = sample + fitted @ field
    aligned: Floats = points + basis @ field
    return aligned


def turn_between(points: Floats, targets: Floats) -> complex:
    """The turn and scaling that best lays points on targets, as a factor in the complex plane."""
    a, b = points @ _AS_COMPLEX, targets @ _AS_COMPLEX
    a -= a.sum() / len(a)
    return complex(np.vdot(a, b) / (np.vdot(a, a).real + 1e-9))


def rigid_fit(points: Floats, targets: Floats) -> Floats:
    """The 2×3 turn, scaling and shift that best lays points on targets."""
    factor = turn_between(points, targets)
    linear = np.array([[factor.real, -factor.imag], [factor.imag, factor.real]])
    return np.column_stack([linear, targets.mean(0) - linear @ points.mean(0)])
