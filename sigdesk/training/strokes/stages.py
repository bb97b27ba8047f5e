"""The training schedule. Each stage goes on from the one before."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    steps: int
    rate: float
    unit: float
    """Canvas pixels per frame unit. Coarse canvases train twice as fast; fine ones show line quality."""
    shares: Mapping[str, float]
    """How often a corpus is drawn, where not 1. The hard ones have the most to teach."""
    untouched: float = 0.0
    """The share of samples that keep their own pen and scan."""


_EARLY = {"persian": 2.2, "hindi": 1.1}
_LATE = {"persian": 3.0, "hindi": 0.6, "bengali": 0.6}
STAGES = (
    Stage(4_400, 0.004, 54, {**_EARLY, "dutch": 0}),
    Stage(21_000, 0.00274, 54, _EARLY),
    Stage(1_100, 0.0015, 76, _LATE, untouched=0.4),
    Stage(2_000, 0.0015, 76, _LATE, untouched=0.4),
)
