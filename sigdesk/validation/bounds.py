"""Empirical lower and upper bounds on LRs (ELUB; Vergeer et al., 2016).

An LR is claimed only up to the prior odds at which using the system still beats ignoring it, after
one more, wholly misleading, independent trial has been added to each side.
"""

from dataclasses import dataclass

import numpy as np

from sigdesk.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Side:
    """The genuine, or the forged, trials."""

    values: Floats
    weights: Floats
    """They sum to 1."""
    writers: Integers

    def independent(self) -> float:
        """How many independent trials these are worth, given how alike one writer's trials are.

        It is the number that would give their mean the variance it has over writers (Kish's design
        effect), kept between the numbers of writers and of trials.
        """
        deviations = self.values - self.weights @ self.values
        over_writers = np.square(np.bincount(self.writers, self.weights * deviations)).sum()
        worth = self.weights @ deviations**2 / over_writers if over_writers > 1e-12 else 0
        return float(np.clip(worth, len(np.unique(self.writers)), len(self.values)))


def elub(genuine: Side, forged: Side) -> tuple[float, float]:
    """The bounds on log10 LR, for trials whose values are log10 LRs."""
    odds = np.arange(0, 6, 0.01)
    extra_genuine, extra_forged = 1 / (genuine.independent() + 1), 1 / (forged.independent() + 1)
    bounds = []
    for sign in (-1, 1):
        misses = (1 - extra_genuine) * _share_below(genuine, sign * odds) + extra_genuine
        false_alarms = (1 - extra_forged) * (1 - _share_below(forged, sign * odds)) + extra_forged
        ratio = 10.0 ** (sign * odds)
        worse = misses + ratio * false_alarms > np.minimum(1, ratio)
        bounds.append(sign * float(odds[max(int(np.argmax(worse)) - 1, 0)]))
    return bounds[0], bounds[1]


def _share_below(side: Side, thresholds: Floats) -> Floats:
    order = np.argsort(side.values)
    shares: Floats = np.append(0, side.weights[order].cumsum())
    return shares[np.searchsorted(side.values[order], thresholds, side="right")]
