"""Whether a signature lies within the references' range of variation, or to one side of it.

A genuine signature has this loop of one reference and that slant of another, so at each spot some blend of
the references fits it far better than they do singly. An imitation departs from all of them in the same
direction, and blending gains little.
"""

from collections.abc import Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.comparison import compare, log_mean
from sigdesk.methods.strokes.description import describe
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.signature import Signature

RIDGE = 0.2
"""Draws a blend toward equal shares, so that it cannot reach far beyond the references."""


def blend_gain(signature: Signature, references: Sequence[Signature], network: Network) -> float:
    """The logarithm of how many times nearer the best blends lie than single references do. 0 for one."""
    found = compare(signature, references, network)
    gaps = np.stack([each.other.descriptors[each.counterparts] for each in found], 1)
    gaps -= signature.derived(describe, network, 0.0).descriptors[:, None]
    products = gaps @ gaps.mT
    return float(log_mean(products.diagonal(0, 1, 2).T / 2).mean() - log_mean(blend_costs(products)))


def blend_costs(products: Floats) -> Floats:
    """Each point's cost, from the dot products (points, n, n) of its gaps to its n counterparts.

    It is half the least of |shares @ gaps|² + RIDGE |shares − 1/n|², over shares that sum to 1.
    """
    count = products.shape[1]
    least = 1 / np.linalg.solve(products + RIDGE * np.eye(count), np.ones(count)).sum(1)
    costs: Floats = np.maximum(least - RIDGE / count, 0) / 2
    return costs
