"""Where a questioned signature departs from the references."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sigdesk.arrays import Floats, Integers
from sigdesk.methods.strokes.alignment import pull, rigid_fit
from sigdesk.methods.strokes.comparison import compare
from sigdesk.methods.strokes.description import POINTS, describe
from sigdesk.methods.strokes.focus import on_equal_terms
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.scans.signature import Signature

_JUDGES = 8  # the references whose own variation sets what is usual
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
    """(references, points, 2): the matching spot on each reference's strokes, in its own ink."""
    missing: Floats
    """(n, 2) in the questioned ink, perhaps beyond its edge: strokes the references have and it lacks."""
    to_questioned: Floats
    """(references, 2, 3): the turn, scaling and shift that best lays each reference on the questioned ink."""


def deviation(
    questioned: Signature, references: Sequence[Signature], network: Network = SHIPPED
) -> Deviation:
    questioned, references = on_equal_terms(questioned, references)
    own = questioned.derived(describe, network, 0.0)
    found = compare(questioned, references, network)
    points = own.in_ink(own.points)
    # Where the two differ most, a point is placed on blank paper; the nearest stroke is what answers to it.
    counterparts = np.stack(
        [
            _on_ink(each.other.in_ink(each.placed), known)
            for each, known in zip(found, references, strict=True)
        ]
    )
    ranked = np.argsort([each.distance for each in found])[:_JUDGES]
    # References of another form, such as initials beside full names, have no say.
    judges = [n for n in ranked if found[n].distance < network.norms.apart] or list(ranked)
    usual = [_usual_costs(references[n], [references[m] for m in judges if m != n], network) for n in judges]
    expected = np.mean(
        [at[_nearest(found[n].placed, found[n].other.points)] for n, at in zip(judges, usual, strict=True)], 0
    )
    departures = _departure(np.mean([found[n].forward for n in judges], 0), expected, own.points)

    # A stroke is missing when the nearest reference has it, the other references agree, and this has not.
    best = found[judges[0]]
    neighbour = _nearest(best.other.points, best.placed)
    gaps = best.other.points - best.placed[neighbour]
    lacking = _departure(best.backward, usual[0], best.other.points)
    absent = (lacking > 0.5) & (np.linalg.norm(gaps, axis=1) > _GAP)
    missing = own.in_ink((own.points[neighbour] + gaps)[absent])
    overlays = np.stack([rigid_fit(each.other.in_ink(each.placed), points) for each in found])
    return Deviation(points, departures, counterparts, missing, overlays)


def _usual_costs(reference: Signature, others: Sequence[Signature], network: Network) -> Floats:
    """How much the others differ from a reference at each of its points."""
    # A few references say little about one spot, so what is typical of writers at large counts as one more.
    typical = np.full(POINTS, network.norms.point_cost)
    usual: Floats = np.mean([typical, *(each.forward for each in compare(reference, others, network))], 0)
    return usual


def _on_ink(places: Floats, signature: Signature) -> Floats:
    inked = 2.0 * np.argwhere(signature.ink[::2, ::2] > 0.3 * signature.ink.max())[:, ::-1]
    spots: Floats = inked[_nearest(places, inked)]
    return spots


def _nearest(points: Floats, others: Floats) -> Integers:
    found: Integers = pull(points[None], others[None], 1)[0].argmax(1)
    return found


def _departure(cost: Floats, usual: Floats, points: Floats) -> Floats:
    neighbours = np.exp(pull(points[None], points[None], 0.5 / _SMOOTHING**2)[0])
    ratio = (neighbours @ cost + 1e-3) / (neighbours @ usual)
    departure: Floats = np.interp(np.log(ratio), np.log(_USUAL_TO_FAR), [0, 1])
    return departure
