"""Point-by-point comparison of one signature with others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull, rigid_fit
from sigdesk.methods.strokes.description import POINTS, Description, describe
from sigdesk.scans.signature import Signature

_TURN_STEP = 10.0  # degrees
_OVERLOOKED = 8.0  # the network is trained to bear a turn as small as this
# A low power mean, because a few spots that match closely say more than a few that do not.
_POWER = 0.3
_BENDING = 0.05
_STYLE = 0.08


@dataclass(frozen=True, eq=False)
class Comparison:
    other: Description
    """The other signature, turned to lie as this one does."""
    placed: Floats
    """(points, 2): where this signature's points fall in the other's frame."""
    forward: Floats
    """The cost of each of this signature's points: what its best counterpart lacks in likeness."""
    backward: Floats
    """The same for each of the other's points."""
    distance: float
    """On a log scale: the costs, with a little for the bending needed and for the overall style."""


def compare(signature: Signature, others: Sequence[Signature]) -> list[Comparison]:
    """Each pair is compared once, for as long as both signatures exist."""
    known = signature.pairwise(Comparison)
    if new := [other for other in others if other not in known]:
        own = signature.derived(describe, 0.0)
        first = _compare(own, [other.derived(describe, 0.0) for other in new])
        for other, comparison in zip(new, first, strict=True):
            known[other] = _best_turned(own, other, comparison)
    return [known[other] for other in others]


def distances(signature: Signature, others: Sequence[Signature]) -> Floats:
    return np.array([found.distance for found in compare(signature, others)])


def distances_among(signatures: Sequence[Signature]) -> Floats:
    """(n, n), averaged over both directions so that order does not matter. The diagonal is 0."""
    table = np.zeros((len(signatures), len(signatures)))
    for n, signature in enumerate(signatures):
        table[n, np.arange(len(table)) != n] = distances(signature, [*signatures[:n], *signatures[n + 1 :]])
    return (table + table.T) / 2


def _best_turned(own: Description, other: Signature, best: Comparison) -> Comparison:
    """Turns the other until it lies as `own` does: a reference's descriptions serve later examinations."""
    if own.levelled and best.other.levelled:
        return best
    turn = 0.0
    for _ in range(3):
        cos, sin = rigid_fit(best.placed, own.points)[:, 0]
        angle = np.degrees(np.arctan2(sin, cos))
        if abs(angle) < _OVERLOOKED:
            break
        turn += _TURN_STEP * round(angle / _TURN_STEP)
        (turned,) = _compare(own, [other.derived(describe, turn)])
        if turned.distance >= best.distance:
            break
        best = turned
    return best


def _compare(own: Description, others: Sequence[Description]) -> list[Comparison]:
    points = np.array([other.points for other in others])
    gain = np.empty((len(others), POINTS, POINTS), np.float32)
    for other, similarity in zip(others, gain, strict=True):
        np.matmul(own.descriptors, other.descriptors.T, out=similarity)
    placed = align(own.points, points, gain)
    gain += pull(placed, points, TETHER)
    forward, backward = (np.clip(1 - gain.max(axis), 0, WORST_COST) for axis in (2, 1))
    weights = np.array([other.weights for other in others])
    local = (_softened(forward) * own.weights + _softened(backward) * weights).mean(1) / 2
    bending = ((placed - own.points) ** 2).sum(2).mean(1)
    style = ((np.array([other.style for other in others]) - own.style) ** 2).sum(1)
    distances = np.log(local) / _POWER + _BENDING * np.log(bending + 3e-3) + _STYLE * np.log(style + 1e-3)
    return [
        Comparison(*row) for row in zip(others, placed, forward, backward, distances.tolist(), strict=True)
    ]


def _softened(costs: Floats) -> Floats:
    softened: Floats = (costs + 3e-3) ** _POWER
    return softened
