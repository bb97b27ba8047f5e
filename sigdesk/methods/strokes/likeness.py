"""Quick likeness between signatures, to shortlist references and to rank writers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.comparison import compare
from sigdesk.methods.strokes.description import SHIPPED, describe
from sigdesk.scans.signature import Signature

_ZONES = np.array([(x, y) for x in (-1.5, 0, 1.5) for y in (-0.5, 0.5)])


def likeness_vector(signature: Signature, model: Path = SHIPPED) -> Floats:
    """A unit vector whose dot product with another's says roughly how alike the two signatures are."""
    return signature.derived(_pooled, model)


def _pooled(signature: Signature, model: Path) -> Floats:
    own = signature.derived(describe, model, 0.0)
    shares = np.exp(-(((own.points[:, None] - _ZONES) / (1.0, 0.7)) ** 2).sum(2))
    pooled = (shares.T @ (own.descriptors - 0.5 * own.descriptors.mean(0))).ravel()
    unit: Floats = (pooled / (np.linalg.norm(pooled) + 1e-9)).astype(np.float32)
    return unit


def nearest(
    signature: Signature, others: Sequence[Signature], count: int, model: Path = SHIPPED
) -> list[Signature]:
    """At most `count` of the others, the most alike, so that work does not grow with their number."""
    if len(others) <= count:
        return list(others)
    alike = np.stack([likeness_vector(other, model) for other in others]) @ likeness_vector(signature, model)
    return [others[position] for position in np.argsort(-alike)[:count]]


def likeness(questioned: Signature, references: Sequence[Signature]) -> float:
    """From 0 to 1, by full comparison with the two nearest references. It is not evidence."""
    distances = sorted(
        found.distance for found in compare(questioned, nearest(questioned, references, 4), SHIPPED)
    )
    return max(0.0, 1 - float(np.mean(distances[:2])))
