"""Where a questioned signature departs from the references."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.methods.strokes.alignment import pull
from sigdesk.methods.strokes.comparison import compare
from sigdesk.methods.strokes.description import SHIPPED, Description, describe
from sigdesk.methods.strokes.likeness import nearest
from sigdesk.methods.strokes.verifier import COMPARED
from sigdesk.scans.signature import Signature

TYPICAL_COST = 0.25
_JUDGES = 4  # the references whose own variation sets what is usual
_USUAL_TO_FAR = (1.15, 2.6)  # times the references' own cost at that spot
_SMOOTHING = 0.12  # frame units, like _GAP
_GAP = 0.2


@dataclass(frozen=True, eq=False)
class Deviation:
    """Points are (x, y) in the pixels of a `Signature.ink`; departures run from 0 (usual) to 1 (far out)."""

    points: Floats
    """(points, 2) along the questioned strokes."""
    departures: Floats
    """(points,) judged against how much the references vary at that spot."""
    counterparts: Floats
    """(references, points, 2): the same spot in each reference, in that reference's ink."""
    missing: Floats
    """(n, 2) in the questioned ink, perhaps beyond its edge: strokes the references have and it lacks."""
    to_questioned: Floats
    """(references, 2, 3): the turn, scaling and shift that best lays each reference on the questioned ink."""


def deviation(questioned: Signature, references: Sequence[Signature], model: Path = SHIPPED) -> Deviation:
    own = questioned.derived(describe, model, 0.0)
    found = compare(questioned, references, model)
    points = own.in_ink(own.points)
    counterparts = np.stack([each.other.in_ink(each.placed) for each in found])
    closest = np.argsort([each.distance for each in found])[: min(_JUDGES, (len(found) + 1) // 2)]
    usual = {n: _usual_costs(references, n, found[n].other, model) for n in closest}
    expected = np.mean([usual[n][_nearest(found[n].placed, found[n].other.points)] for n in closest], 0)
    cost = _nearer_half(np.stack([each.forward for each in found]))
    departures = _departure(_smoothed(cost, own.points), _smoothed(expected, own.points))

    # A stroke is missing when the nearest reference has it, the other references agree, and this has not.
    best, typical = found[closest[0]], usual[closest[0]]
    neighbour = _nearest(best.other.points, best.placed)
    gaps = best.other.points - best.placed[neighbour]
    lacking = _departure(_smoothed(best.backward, best.other.points), _smoothed(typical, best.other.points))
    absent = (lacking > 0.5) & (np.linalg.norm(gaps, axis=1) > _GAP)
    missing = own.in_ink((own.points[neighbour] + gaps)[absent])
    return Deviation(
        points, departures, counterparts, missing, np.stack([_rigid(each, points) for each in counterparts])
    )


def _usual_costs(references: Sequence[Signature], position: int, turned: Description, model: Path) -> Floats:
    """How much the other references differ from this one at each of its points."""
    reference, others = references[position], [*references[:position], *references[position + 1 :]]
    if not others:
        return TYPICAL_COST * turned.weights
    found = compare(reference, nearest(reference, others, COMPARED, model), model)
    costs = _nearer_half(np.stack([each.forward for each in found]))
    plain = reference.derived(describe, model, 0.0)
    costs = costs[_nearest(turned.in_ink(turned.points), plain.in_ink(plain.points))]
    # A few references say little about one spot, so lean on what is typical of writers at large.
    usual: Floats = (len(found) * costs + TYPICAL_COST * turned.weights) / (len(found) + 1)
    return usual


def _nearer_half(costs: Floats) -> Floats:
    mean: Floats = np.sort(costs, 0)[: (len(costs) + 1) // 2].mean(0)
    return mean


def _nearest(points: Floats, others: Floats) -> Integers:
    found: Integers = pull(points[None], others[None], 1)[0].argmax(1)
    return found


def _smoothed(values: Floats, points: Floats) -> Floats:
    shares = np.exp(pull(points[None], points[None], 0.5 / _SMOOTHING**2)[0])
    smooth: Floats = shares @ values / shares.sum(1)
    return smooth


def _departure(cost: Floats, usual: Floats) -> Floats:
    ratio = (cost + 0.1 * TYPICAL_COST) / (usual + 0.1 * TYPICAL_COST)
    departure: Floats = np.interp(np.log(ratio), np.log(_USUAL_TO_FAR), [0, 1])
    return departure


def _rigid(points: Floats, targets: Floats) -> Floats:
    """The 2×3 turn, scaling and shift that best lays points on targets."""
    a, b = points @ np.array([1, 1j]), targets @ np.array([1, 1j])
    factor = np.vdot(a - a.mean(), b - b.mean()) / (np.sum(np.abs(a - a.mean()) ** 2) + 1e-9)
    shift = b.mean() - factor * a.mean()
    return np.array([[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag]])
