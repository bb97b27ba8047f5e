"""Point-by-point comparison of one signature with others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull, turn_between
from sigdesk.methods.strokes.description import POINTS, Description, describe
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.signature import Signature
from sigdesk.threads import serial_blas

_TURN_STEP = 15.0  # degrees
_TURN_GAIN = 1.3  # alignment holds points back, so it finds less than the whole turn
_LEAST_TURN = 10.0  # the network is trained to bear a turn as small as this
_POWER = 0.3
_BENDING = 0.05
_STYLE = 0.08


@dataclass(frozen=True, eq=False)
class Comparison:
    other: Description
    """The other signature, turned to lie as this one does."""
    placed: Floats
    """(points, 2): where this signature's points fall in the other's frame."""
    counterparts: Integers
    """For each of this signature's points, the other's point that matches it best."""
    forward: Floats
    """The cost of each of this signature's points: what its best counterpart lacks in likeness."""
    backward: Floats
    """The same for each of the other's points."""
    distance: float
    """On a log scale: the costs, with a little for the bending needed and for the overall style."""


def compare(signature: Signature, others: Sequence[Signature], network: Network) -> list[Comparison]:
    """Each pair is compared once, for as long as both signatures exist."""
    known = signature.pairwise(Comparison, network)
    if new := [other for other in others if other not in known]:
        known.update(zip(new, _best_turned(signature, new, network), strict=True))
    return [known[other] for other in others]


def distances(signature: Signature, others: Sequence[Signature], network: Network) -> Floats:
    return np.array([found.distance for found in compare(signature, others, network)])


def distances_among(signatures: Sequence[Signature], network: Network) -> Floats:
    """(n, n), averaged over both directions so that order does not matter. The diagonal is 0."""
    table = np.zeros((len(signatures), len(signatures)))
    for n, signature in enumerate(signatures):
        others = [*signatures[:n], *signatures[n + 1 :]]
        table[n, np.arange(len(table)) != n] = distances(signature, others, network)
    return (table + table.T) / 2


def log_mean(costs: Floats) -> Floats:
    """A low power mean along the last axis: a few close matches say more than a few poor ones."""
    mean: Floats = np.log(((costs + 3e-3) ** _POWER).mean(-1)) / _POWER
    return mean


@serial_blas()  # whoever asks first: the result is kept, and ends up in findings
def _best_turned(signature: Signature, others: Sequence[Signature], network: Network) -> list[Comparison]:
    """Turns the others until they lie as it does: a reference's descriptions serve later examinations."""
    *unturned, own = (each.derived(describe, network, 0.0) for each in (*others, signature))
    best = _compare(own, unturned)
    turns = {n: 0.0 for n, found in enumerate(best) if not (own.levelled and found.other.levelled)}
    for least in (_LEAST_TURN, 0, 0):
        turns = {n: turn + more for n, turn in turns.items() if (more := _turn_left(own, best[n], least))}
        if not turns:
            break
        tried = _compare(own, [others[n].derived(describe, network, turn) for n, turn in turns.items()])
        for n, turned in zip(list(turns), tried, strict=True):
            if turned.distance < best[n].distance:
                best[n] = turned
            else:
                del turns[n]
    return best


def _turn_left(own: Description, comparison: Comparison, least: float) -> float:
    angle = float(np.angle(turn_between(comparison.placed, own.points), deg=True))
    return 0.0 if abs(angle) < least else _TURN_STEP * round(_TURN_GAIN * angle / _TURN_STEP)


def _compare(own: Description, others: Sequence[Description]) -> list[Comparison]:
    points = np.array([other.points for other in others])
    gain = np.empty((len(others), POINTS, POINTS), np.float32)
    for other, similarity in zip(others, gain, strict=True):
        np.matmul(own.descriptors, other.descriptors.T, out=similarity)
    placed = align(own.points[None], points, gain)
    gain += pull(placed, points, TETHER)
    counterparts = gain.argmax(2)
    best = np.take_along_axis(gain, counterparts[..., None], 2)[..., 0], gain.max(1)
    forward, backward = (np.clip(1 - side, 0, WORST_COST) for side in best)
    local = log_mean(np.concatenate([forward, backward], 1))
    bending = ((placed - own.points) ** 2).sum(2).mean(1)
    style = ((np.array([other.style for other in others]) - own.style) ** 2).sum(1)
    distances = local + _BENDING * np.log(bending + 3e-3) + _STYLE * np.log(style + 1e-3)
    rows = zip(others, placed, counterparts, forward, backward, distances.tolist(), strict=True)
    return [Comparison(*row) for row in rows]
