"""Tests a guess at what went wrong in scanning or cropping, by undoing it and comparing again.

The repaired signature is never scored: the examiner is told the cause, and makes the correction on record.
"""

from collections.abc import Sequence
from dataclasses import replace

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.comparison import Comparison, compare
from sigdesk.methods.strokes.likeness import nearest
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.ink import normalise
from sigdesk.scans.signature import Signature

CLEARLY = 0.2
"""How much nearer the references a repair must bring a signature."""
_COMPARED = 4


def with_ink(signature: Signature, ink: Floats) -> Signature:
    return replace(signature, ink=normalise(ink)[0])


def likeliest(signature: Signature, references: Sequence[Signature], network: Network) -> list[Signature]:
    return nearest(signature, references, _COMPARED, network)


def best_fit(signature: Signature, references: Sequence[Signature], network: Network) -> Comparison:
    return min(
        compare(signature, likeliest(signature, references, network), network), key=lambda each: each.distance
    )


def explains(
    repaired: Signature, questioned: Signature, references: Sequence[Signature], network: Network
) -> bool:
    """Whether it now fits a reference as a writer's own signatures do, and clearly better than before."""
    distance = best_fit(repaired, references, network).distance
    if distance > network.norms.wildest:
        return False
    return distance + CLEARLY < best_fit(questioned, references, network).distance
