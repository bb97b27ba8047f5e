"""Whether a writer's references fall into two groups, as two forms of a name or two people's do."""

import numpy as np

from sigdesk.arrays import Floats, Mask

GAP = 0.35
"""How much further apart two groups lie than the members of the looser one.
Two sittings mostly lie nearer."""


def two_groups(among: Floats) -> Mask | None:
    """The members of one group, or None, from the symmetric distances (n, n) with a diagonal of 0.

    A group has at least two members. Every reference with its nearest few is tried as one.
    """
    count = len(among)
    if count < 4:
        return None
    ranks = np.where(np.eye(count, dtype=bool), -np.inf, among).argsort(1).argsort(1)
    inside = (ranks[:, None] < np.arange(2, count - 1)[:, None]).reshape(-1, count).astype(float)
    outside, size = 1 - inside, inside.sum(1)
    between = (inside @ among * outside).sum(1) / (size * (count - size))
    within = [
        (side @ among * side).sum(1) / (n * (n - 1)) for side, n in ((inside, size), (outside, count - size))
    ]
    gaps = between - np.maximum(*within)
    return inside[gaps.argmax()] > 0 if gaps.max() > GAP else None
