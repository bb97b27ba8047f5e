"""Quick likeness between signatures, to shortlist references and to rank writers."""

from collections.abc import Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.comparison import distances
from sigdesk.methods.strokes.description import describe
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.scans.signature import Signature

_ZONES = np.array([(x, y) for x in (-1.5, 0, 1.5) for y in (-0.5, 0.5)])


def likeness_vector(signature: Signature, network: Network = SHIPPED) -> Floats:
    """A unit vector whose dot product with another's says roughly how alike the two signatures are."""
    return signature.derived(_pooled, network)


def remember_likeness(signature: Signature, vector: Floats, network: Network = SHIPPED) -> None:
    """Takes `likeness_vector` as it was worked out earlier."""
    signature.remember(vector, _pooled, network)


def _pooled(signature: Signature, network: Network) -> Floats:
    own = signature.derived(describe, network, 0.0)
    shares = np.exp(-(((own.points[:, None] - _ZONES) / (1.0, 0.7)) ** 2).sum(2))
    pooled = (shares.T @ (own.descriptors - 0.5 * own.style)).ravel()
    unit: Floats = (pooled / (np.linalg.norm(pooled) + 1e-9)).astype(np.float32)
    return unit


def likeness_vectors(signatures: Sequence[Signature], network: Network) -> Floats:
    return np.stack([likeness_vector(each, network) for each in signatures])


def nearest(
    signature: Signature, others: Sequence[Signature], count: int, network: Network
) -> list[Signature]:
    """At most `count` of the others, the most alike, so that work does not grow with their number."""
    if len(others) <= count:
        return list(others)
    alike = likeness_vectors(others, network) @ likeness_vector(signature, network)
    return [others[position] for position in np.argsort(-alike)[:count]]


def representatives(signatures: Sequence[Signature], count: int, network: Network) -> list[int]:
    """The positions of at most `count` signatures, such that each of the rest has a like one among them.

    Each in turn is the one that most raises the sum of those likenesses (greedy facility location).
    """
    if len(signatures) <= count:
        return list(range(len(signatures)))
    vectors = likeness_vectors(signatures, network)
    alike, covered, chosen = vectors @ vectors.T, np.full(len(vectors), -1.0), np.zeros(len(vectors), bool)
    np.fill_diagonal(alike, -1)  # or the oddest would be chosen, to stand for themselves alone
    for _ in range(count):
        best = np.where(chosen, -np.inf, np.maximum(alike, covered).sum(1)).argmax()
        covered, chosen[best] = np.maximum(covered, alike[best]), True
    return np.flatnonzero(chosen).tolist()


def likeness(questioned: Signature, references: Sequence[Signature], network: Network = SHIPPED) -> float:
    """From 0 to 1, by full comparison with the two nearest references. It is not evidence."""
    closest = np.sort(distances(questioned, nearest(questioned, references, 4, network), network))[:2]
    return max(0.0, 1 - float(np.exp(closest.mean())))
