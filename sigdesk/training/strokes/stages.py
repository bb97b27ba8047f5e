"""The training schedule: a full-width teacher learns the task, then a narrow pupil learns to copy it."""

from collections.abc import Mapping
from dataclasses import dataclass

from sigdesk.training.strokes.network import Widths


@dataclass(frozen=True)
class Stage:
    steps: int
    rate: float
    """How far a step moves each filter, as a share of its length."""
    hands: int = 2
    """For each step."""
    fresh: int = 2
    """How many hands are newly inked at each step."""
    memory: int = 50
    """For how many steps an inked hand may be drawn."""

    def rate_at(self, step: int) -> float:
        return self.rate * min(step / 30, 1, 0.03 + (1 - step / self.steps) / 0.6)


TEACHER = Stage(3_000, 0.001)
PUPIL = Stage(2_400, 0.0015)
CONTINUED = Stage(4_000, 0.0015)
"""For a network that has learned the task already."""
PUPIL_WIDTHS = (Widths(32, 32), Widths(96, 64), Widths(224, 128))
SHARES: Mapping[str, float] = {
    "persian": 2.5,
    "hindi": 0.7,
    "bengali": 0.5,
    "susig-visual": 2.0,
    "susig-blind": 0.7,
    "short": 1.5,
}
"""How often a set is drawn, where not 1. The hard ones have the most to teach."""
