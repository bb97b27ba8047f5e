"""Point-by-point comparison of one signature with others."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull
from sigdesk.methods.strokes.description import Description, describe
from sigdesk.scans.signature import Signature

_TURN_STEP = 12.0  # degrees; the network is trained to overlook half of this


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


def compare(signature: Signature, others: Sequence[Signature], model: Path) -> list[Comparison]:
    """Each pair is compared once, for as long as both signatures exist."""
    known = signature.derived(_known, model)
    if new := [other for other in others if other not in known]:
        own = signature.derived(describe, model, 0.0)
        first = _compare(own, [other.derived(describe, model, 0.0) for other in new])
        for other, comparison in zip(new, first, strict=True):
            # The other is the one turned, because a reference's descriptions serve every later examination.
            turn = _TURN_STEP * round(_turn(comparison.placed, own.points) / _TURN_STEP)
            turned = _compare(own, [other.derived(describe, model, turn)]) if turn else []
            known[other] = min([comparison, *turned], key=lambda found: found.distance)
    return [known[other] for other in others]


def _known(signature: Signature, model: Path) -> WeakKeyDictionary[Signature, Comparison]:
    return WeakKeyDictionary()


def _turn(points: Floats, targets: Floats) -> float:
    """The rotation, in degrees, that best lays points on targets."""
    a, b = ((side - side.mean(0)) @ np.array([1, 1j]) for side in (points, targets))
    return float(np.angle(np.vdot(a, b), deg=True))


def _compare(own: Description, others: Sequence[Description]) -> list[Comparison]:
    points = np.stack([other.points for other in others])
    gain = own.descriptors @ np.stack([other.descriptors for other in others]).transpose(0, 2, 1)
    placed = align(own.points, points, gain)
    gain += pull(placed, points, TETHER)
    forward = np.clip(1 - gain.max(2), 0, WORST_COST) * own.weights
    backward = np.clip(1 - gain.max(1), 0, WORST_COST) * np.stack([other.weights for other in others])
    distances = (forward.mean(1) + backward.mean(1)) / 2
    return [
        Comparison(*row) for row in zip(others, placed, forward, backward, distances.tolist(), strict=True)
    ]
