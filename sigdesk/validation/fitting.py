"""Fits the curves from score to LR. `rates.py` measures them on other writers."""

from collections import Counter
from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np
from scipy.optimize import minimize

from sigdesk.arrays import Floats
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration, Curve, MethodCurves
from sigdesk.findings.finding import DECISIVE_LOG10_LR
from sigdesk.findings.rates import Condition
from sigdesk.methods.verifier import verifier_class
from sigdesk.validation.bounds import Side, elub
from sigdesk.validation.examinations import Plan
from sigdesk.validation.trials import Kind, Trials, grouped

_PLAIN, _RESCANNED = (Kind.GENUINE, Kind.SKILLED), (Kind.GENUINE_OTHER_PEN, Kind.SKILLED_OTHER_PEN)
SHARES = {
    (Condition.OTHER_PEN, _PLAIN): 0.24,
    (Condition.LATER_DAY, _PLAIN): 0.24,
    (Condition.SHORT, _PLAIN): 0.1,
    (Condition.LETTERS, _PLAIN): 0.07,
    (Condition.SCREEN, _PLAIN): 0.15,
    (Condition.ONE_SITTING, _PLAIN): 0.15,
    (Condition.ONE_SITTING, _RESCANNED): 0.15,
}
"""Each condition with its genuine and forged trials, and its weight. Another occasion sets the scale."""
_LEAST_WRITERS = 4
"""A number of references that fewer writers reach gets no curve of its own."""
_TOO_FEW = "Too few of these signatures could be compared to fit a calibration."
_MISLEADING = {Condition.ONE_SITTING: 0.012, Condition.LATER_DAY: 0.02}
_OTHERWISE_MISLEADING = 0.04
"""The most of a condition's genuine, or forged, trials that may get the wrong verdict."""
_SCORE, _COUNTED, _OTHER_MEDIUM, _WEIGHT, _WRITER, _CONDITION = range(6)


class _Uncalibrated(Calibration):
    """Stands in while the scores to fit are collected."""

    def curves(self, method: str, used_forgeries: bool = False) -> MethodCurves:
        flat = Curve(1, threshold=0, slope_below=1, slope_above=1, lower=0, upper=0)
        return MethodCurves(method, used_forgeries, "", (flat,))

    def curve(
        self, method: str, references: int, used_forgeries: bool = False, version: str | None = None
    ) -> Curve:
        return self.curves(method).curve(references)


def calibration_plan(methods: Sequence[str]) -> Plan:
    """Each method without known forgeries and, if it can use them, with 2 and with 6."""
    setups: list[tuple[str, tuple[int, ...]]] = [(method, (0,)) for method in methods]
    setups += [(m, (2, 6)) for m in methods if getattr(verifier_class(m), "takes_forgeries", False)]
    # No set from another occasion has more than eight references, and the easy ones must not set a curve.
    return Plan(
        tuple(setups), (1, 2, 4, 8), _Uncalibrated("", ()), draws=2, other_pen=4, images=14, strangers=False
    )


def fit_methods(fitting: Sequence[Trials]) -> tuple[MethodCurves, ...]:
    if not fitting:
        raise SigDeskError(_TOO_FEW)
    return tuple(
        MethodCurves(*setup, trials[0].model_version, _fit_curves(trials))
        for setup, trials in grouped(fitting, lambda trials: (trials.system, trials.used_forgeries)).items()
    )


def _fit_curves(fitting: Sequence[Trials]) -> tuple[Curve, ...]:
    fits = grouped(fitting, lambda trials: trials.references)
    counts = sorted(count for count in fits if len(fits[count]) >= _LEAST_WRITERS)
    if not counts:
        raise SigDeskError(_TOO_FEW)
    tables = [_weighted(fits[count]) for count in counts]
    all_genuine, all_forged = map(np.concatenate, zip(*tables, strict=True))
    shapes = _fit_shapes(all_genuine, all_forged, counts)
    # A tail rests on few writers, so all numbers of references but a lone one share theirs.
    margins = {
        lone: _margins([sides for _, sides in alike], shapes, counts)
        for lone, alike in grouped(zip(counts, tables, strict=True), lambda each: each[0] == 1).items()
    }
    curves = []
    for count, sides, shape in zip(counts, tables, shapes, strict=True):
        limit = _limit(*sides)
        ratios = [np.clip(_line(side[:, _SCORE], *shape), -limit, limit) for side in sides]
        threshold, below, above, lower, upper = map(_rounded, (*shape, *elub(*map(_side, ratios, sides))))
        scores, genuine, forged = (tuple(map(_rounded, column)) for column in _densities(*sides))
        densities = scores, genuine, forged
        curves.append(Curve(count, threshold, below, above, lower, upper, *densities, *margins[count == 1]))
    return tuple(curves)


def _margins(
    tables: Sequence[tuple[Floats, Floats]], shapes: Floats, counts: Sequence[int]
) -> tuple[float, float]:
    """How far past a verdict the line must go, below and above, to mislead rarely in every condition.

    An LR that is right over all conditions still misleads too often in the hardest.
    """
    genuine, forged = map(np.concatenate, zip(*tables, strict=True))
    limits = [_MISLEADING.get(condition, _OTHERWISE_MISLEADING) for condition, _ in SHARES]

    def margin(table: Floats, sign: int) -> float:
        shape = (np.interp(-1 / table[:, _COUNTED], -1 / np.array(counts), each) for each in shapes.T)
        wrong = sign * _line(table[:, _SCORE], *shape)
        if sign < 0:
            wrong *= 1 - table[:, _OTHER_MEDIUM]  # which never gives this verdict
        worst = max(
            np.quantile(wrong[own], 1 - limit, weights=table[own, _WEIGHT], method="inverted_cdf")
            for number, limit in enumerate(limits)
            if (own := table[:, _CONDITION] == number).any()
        )
        return _rounded(max(worst - DECISIVE_LOG10_LR, 0))

    return margin(genuine, -1), margin(forged, 1)


def _weighted(trials: Sequence[Trials]) -> tuple[Floats, Floats]:
    """The genuine and the forged table. Within a condition corpora weigh alike, and so do their writers."""
    numbers = {key: n for n, key in enumerate(grouped(trials, lambda each: (each.corpus, each.writer)))}
    sides: tuple[list[Floats], list[Floats]] = ([], [])
    for number, ((condition, kinds), share) in enumerate(SHARES.items()):
        for side, kind in zip(sides, kinds, strict=True):
            members = [
                (t, rows) for t in trials if t.condition is condition and len(rows := _scored(t, kind))
            ]
            writers = Counter(each.corpus for each, _ in members)
            for each, rows in members:
                weight = share / len(writers) / writers[each.corpus] / len(each.scores[kind])
                labels = weight, numbers[each.corpus, each.writer], number
                side.append(np.c_[rows, np.tile(labels, (len(rows), 1))])
    if not all(sides):
        raise SigDeskError(_TOO_FEW)
    genuine, forged = map(np.concatenate, sides)
    for table in (genuine, forged):
        table[:, _WEIGHT] /= table[:, _WEIGHT].sum()
    return genuine, forged


def _scored(trials: Trials, kind: Kind) -> Floats:
    rows = trials.scores.get(kind, np.zeros((0, _WEIGHT)))
    return rows[np.isfinite(rows[:, _SCORE])]


def _side(ratios: Floats, table: Floats) -> Side:
    return Side(ratios, table[:, _WEIGHT], table[:, _WRITER].astype(int))


def _limit(genuine: Floats, forged: Floats) -> float:
    """About where the bounds will fall. The fit ignores what lies beyond, as users will never see it."""
    return float(np.log10(3 * min(len(np.unique(side[:, _WRITER])) for side in (genuine, forged))))


def _line(scores: Floats, threshold: Floats, slope_below: Floats, slope_above: Floats) -> Floats:
    ratios: Floats = (scores - threshold) * np.where(scores > threshold, slope_above, slope_below)
    return ratios


def _basis(references: Floats) -> Floats:
    """Smooth in the number of references, except that a lone one has no spread and so its own scale."""
    return np.stack([np.ones(len(references)), 1 / references, references == 1], axis=1)


def _fit_shapes(genuine: Floats, forged: Floats, counts: Sequence[int]) -> Floats:
    """The threshold and two slopes of least Cllr for each count: one logistic regression over them all."""
    table = np.concatenate([genuine, forged])
    signs = np.repeat([-np.log(10), np.log(10)], [len(genuine), len(forged)])
    scores, weights = table[:, _SCORE], table[:, _WEIGHT] / table[:, _WEIGHT].sum()
    centre, spread, limit = np.median(scores), scores.std() + 1e-9, _limit(genuine, forged)
    counted, which = np.unique(table[:, _COUNTED], return_inverse=True)

    def shapes(coefficients: Floats, references: Floats) -> Floats:
        raw = _basis(references) @ coefficients.reshape(3, 3)
        return np.column_stack([centre + spread * raw[:, 0], np.exp(raw[:, 1:]) / spread])

    def cost(coefficients: Floats) -> float:
        ratios = np.clip(_line(scores, *shapes(coefficients, counted)[which].T), -limit, limit)
        # The small penalty keeps the slopes finite when the two sides do not overlap.
        return float(weights @ np.logaddexp(0, signs * ratios) + 2e-4 * coefficients @ coefficients)

    return shapes(minimize(cost, np.zeros(9), method="L-BFGS-B").x, np.array(counts))


def _densities(genuine: Floats, forged: Floats) -> tuple[Floats, Floats, Floats]:
    scores = np.concatenate([genuine[:, _SCORE], forged[:, _SCORE]])
    low, high = np.percentile(scores, [0.5, 99.5])
    edges = np.linspace(low - 0.1 * (high - low), high + 0.1 * (high - low), 41)
    counts = [np.histogram(t[:, _SCORE], edges, weights=t[:, _WEIGHT])[0] for t in (genuine, forged)]
    first, second = (np.convolve(c, np.array([1, 4, 6, 4, 1]) / 16, "same") / np.diff(edges) for c in counts)
    return (edges[1:] + edges[:-1]) / 2, first, second


def _rounded(number: SupportsFloat) -> float:
    return float(f"{float(number):.5g}")
