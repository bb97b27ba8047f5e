"""What distances between signatures are usual. They depend on the network, so training measures them."""

import json
from dataclasses import dataclass
from functools import cache

from sigdesk.methods.strokes.description import SHIPPED

SHIPPED_NORMS = SHIPPED.with_suffix(".json")


@dataclass(frozen=True)
class Norms:
    twin: float
    """Two signatures nearer than this say nothing about how a hand varies."""
    steadiest: float
    typical: float
    wildest: float
    """The mean distance among a writer's signatures, from the steadiest writers to the most varied."""
    apart: float
    """Two signatures further apart than this are different forms, or different people's."""
    point_cost: float
    """The mean cost of a point between two signatures of one writer."""


@cache
def shipped_norms() -> Norms:
    return Norms(**json.loads(SHIPPED_NORMS.read_bytes()))
