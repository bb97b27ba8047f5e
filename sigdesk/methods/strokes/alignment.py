"""Elastic alignment of one signature's stroke points to those of several others."""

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


def pull(points: Floats, others: Floats, tether: float) -> Floats:
    """-tether × squared distance from points (n, p, 2) to others (n, q, 2), as one matrix product."""
    left, right = (np.ones((len(side), 4, side.shape[1]), np.float32) for side in (points, others))
    left[:, :2], right[:, :2] = -2 * points.mT, others.mT
    left[:, 3] = points[..., 0] ** 2 + points[..., 1] ** 2
    right[:, 2] = others[..., 0] ** 2 + others[..., 1] ** 2
    left *= -tether
    product: Floats = left.mT @ right
    return product


def align(points: Floats, others: Floats, similarity: Floats) -> Floats:
    """Where points (p, 2) fall on each of others (n, q, 2), given descriptor similarities (n, p, q).

    Alternates between matching and fitting a smooth displacement (affine plus Gaussian bumps) to the
    matches by ridge regression, with unlike or far matches weighted down.
    """
    knots = points[:: len(points) // _KNOTS][:_KNOTS]
    bumps = np.exp(pull(points[None], knots[None], 0.5 / _KNOT_WIDTH**2)[0])
    basis = np.column_stack([np.ones(len(points), np.float32), points, bumps])
    step = max(1, len(points) // _FITTED)
    similarity, fitted, sample = similarity[:, ::step], basis[::step], points[::step]
    placed = np.broadcast_to(sample, (len(others), *sample.shape))
    each, every = np.arange(len(others))[:, None], np.arange(len(fitted))
    for tether, stiffness in _ROUNDS:
        gain = pull(placed, others, tether)
        gain += similarity
        best = gain.argmax(2)
        weights = np.maximum(gain[each, every, best], 0.05) ** 3
        weighted = fitted.T * (weights / weights.mean(1, keepdims=True))[:, None] * (80 / len(fitted))
        ridge = np.diag(np.array([0.05, 0.5, 0.5] + [6 * stiffness] * _KNOTS, np.float32))
        field = np.linalg.solve(weighted @ fitted + ridge, weighted @ (others[each, best] - sample))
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
