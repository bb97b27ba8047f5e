"""Quick likeness between signatures, to shortlist references and to rank writers."""

from collections.abc import Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.comparison import distances
from sigdesk.methods.strokes.description import describe
from sigdesk.scans.signature import Signature

_ZONES = np.array([(x, y) for x in (-1.5, 0, 1.5) for y in (-0.5, 0.5)])


def likeness_vector(signature: Signature) -> Floats:
    """A unit vector whose dot product with another's says roughly how alike the two signatures are."""
    return signature.derived(_pooled)


def _pooled(signature: Signature) -> Floats:
    own = signature.derived(describe, 0.0)
    shares = np.exp(-(((own.points[:, None] - _ZONES) / (1.0, 0.7)) ** 2).sum(2))
    pooled = (shares.T @ (own.descriptors - 0.5 * own.style)).ravel()
    unit: Floats = (pooled / (np.linalg.norm(pooled) + 1e-9)).astype(np.float32)
    return unit


def nearest(signature: Signature, others: Sequence[Signature], count: int) -> list[Signature]:
    """At most `count` of the others, the most alike, so that work does not grow with their number."""
    if len(others) <= count:
        return list(others)
    alike = np.stack([likeness_vector(other) for other in others]) @ likeness_vector(signature)
    return [others[position] for position in np.argsort(-alike)[:count]]


def likeness(questioned: Signature, references: Sequence[Signature]) -> float:
    """From 0 to 1, by full comparison with the two nearest references. It is not evidence."""
    closest = np.sort(distances(questioned, nearest(questioned, references, 4)))[:2]
    return max(0.0, 1 - float(np.exp(closest.mean())))
