"""Measures over writers drawn with replacement, since one writer's trials are not independent."""

from collections.abc import Callable, Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.validation import measures
from sigdesk.validation.trials import Kind, Trials, values

RESAMPLES = 1000
_THRESHOLDS = 400


class Bootstrap:
    """Each measure is an array: first for the writers as they are, then for each resample.

    It is NaN where there are no trials to measure.
    """

    def __init__(self, trials: Sequence[Trials], seed: int = 0, resamples: int = RESAMPLES) -> None:
        self._trials = trials
        count = len(trials)
        drawn = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), resamples)
        self._weights = np.vstack([np.ones(count), drawn])

    def _each(self, *kinds: Kind) -> list[Floats]:
        return [np.concatenate([values([each], kind) for kind in kinds]) for each in self._trials]

    def _ratio(self, sums: Sequence[Floats | float], counts: Sequence[int]) -> Floats:
        with np.errstate(invalid="ignore"):
            ratio: Floats = (self._weights @ np.array(sums)).T / (self._weights @ np.array(counts))
        return ratio

    def mean(self, *parts: tuple[Kind, Callable[[Floats], Floats]]) -> Floats:
        """The mean over all trials of these kinds, each through its own function."""
        sums = [sum(float(of(values([each], kind)).sum()) for kind, of in parts) for each in self._trials]
        return self._ratio(sums, [len(own) for own in self._each(*(kind for kind, _ in parts))])

    def eer(self, genuine: Kind, forged: Kind) -> Floats:
        """At one threshold for all writers. Resamples are read off a grid of thresholds, for speed."""
        pooled = values(self._trials, genuine), values(self._trials, forged)
        if not all(map(len, pooled)):
            return np.full(len(self._weights), np.nan)
        grid = np.append(np.quantile(np.concatenate(pooled), np.linspace(0, 1, _THRESHOLDS)), np.inf)
        frr, rejected = (
            self._ratio([np.searchsorted(np.sort(own), grid) for own in each], [len(own) for own in each])
            for each in (self._each(genuine), self._each(forged))
        )
        gap = frr + rejected - 1
        after, resample = np.maximum(np.argmax(gap >= 0, axis=0), 1), np.arange(len(self._weights))
        low, high = gap[after - 1, resample], gap[after, resample]
        rates: Floats = (frr[after - 1, resample] * high - frr[after, resample] * low) / (high - low)
        rates[0] = measures.eer(*pooled)
        return rates

    def eer_per_writer(self, genuine: Kind, forged: Kind) -> Floats:
        """The mean of each writer's EER at their own best threshold, which no examiner can know."""
        pairs = list(zip(self._each(genuine), self._each(forged), strict=True))
        usable = [int(all(map(len, pair))) for pair in pairs]
        return self._ratio(
            [measures.eer(*p) if use else 0 for p, use in zip(pairs, usable, strict=True)], usable
        )

    def cllr_min(self, genuine: Kind, forged: Kind) -> Floats:
        """Without resamples: the best map would be fitted to each one's repeats, and flatter it."""
        pooled = values(self._trials, genuine), values(self._trials, forged)
        return np.array([measures.cllr_min(*pooled) if all(map(len, pooled)) else np.nan])
