"""Measures a calibration's error rates under each condition, for findings to quote."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from sigdesk.evidence.calibration import Calibration, Curve
from sigdesk.findings.finding import DECISIVE_LOG10_LR
from sigdesk.findings.rates import Condition, MeasuredRates
from sigdesk.validation.trials import Kind, Trials, grouped, values


def recalibrated(trials: Trials, calibration: Calibration) -> Trials:
    """With the LRs that this calibration gives the same scores."""

    @cache
    def curve(references: float, other_medium: float) -> Curve:
        found = calibration.curve(trials.system, int(references), trials.used_forgeries)
        return found.for_medium(bool(other_medium))

    ratios = {
        kind: np.array([0.0 if np.isnan(score) else curve(*rest).log10_lr(score) for score, *rest in rows])
        for kind, rows in trials.scores.items()
    }
    return replace(trials, values=ratios)


def with_rates(
    calibration: Calibration, trials: Sequence[Trials], not_held_out: Collection[Condition] = ()
) -> Calibration:
    """`trials` were made under this calibration, on writers that it was not fitted on."""
    methods = []
    for entry in calibration.methods:
        own = [t for t in trials if (t.system, t.used_forgeries) == (entry.method, entry.used_forgeries)]
        runs = sorted(grouped(own, lambda each: (each.condition, each.references)).items())
        rates = [_measure(members, condition not in not_held_out) for (condition, _), members in runs]
        methods.append(replace(entry, rates=tuple(rates)))
    return replace(calibration, methods=tuple(methods))


def _measure(trials: Sequence[Trials], held_out: bool) -> MeasuredRates:
    genuine, forged = values(trials, Kind.GENUINE), values(trials, Kind.SKILLED)
    # A writer's trials on each screen are kept apart, but they are one writer.
    writers = {(each.condition is Condition.SCREEN or each.corpus, each.writer) for each in trials}
    accused, accepted, right = (
        round(float(np.mean(side >= DECISIVE_LOG10_LR)), 4) if len(side) else None
        for side in (-genuine, forged, np.concatenate([genuine, -forged]))
    )
    first = trials[0]
    sizes = first.references, len(writers), len(genuine), len(forged)
    return MeasuredRates(first.condition, *sizes, accused or 0.0, accepted, right or 0.0, held_out)
