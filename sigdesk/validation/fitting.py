"""Fits the curves from score to LR on some writers, and measures their error rates on others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import SupportsFloat

import numpy as np
from scipy.optimize import minimize

from sigdesk.arrays import Floats
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration, Curve, ErrorRates, MethodCurves
from sigdesk.findings.finding import DECISIVE_LOG10_LR
from sigdesk.methods.verifier import verifier_class
from sigdesk.validation.bounds import Side, elub
from sigdesk.validation.examinations import Plan
from sigdesk.validation.measures import eer
from sigdesk.validation.trials import Kind, Trials, grouped

CONDITIONS = (
    (Kind.GENUINE, Kind.SKILLED, 0.5),
    (Kind.GENUINE_OTHER_PEN, Kind.SKILLED_OTHER_PEN, 0.4),
    (Kind.GENUINE_ON_LETTER, Kind.SKILLED_OVERPRINTED, 0.1),
)
"""The genuine and forged trials of each condition, and its share of the weight."""
_LEAST_WRITERS = 4
"""A number of references that fewer writers reach, on either side of the split, gets no curve of its own."""
_TOO_FEW = "Too few of these signatures could be compared to fit a calibration."
_SCORE, _COUNTED, _WEIGHT, _WRITER = range(4)


class _Uncalibrated(Calibration):
    """Stands in while the scores to fit are collected."""

    def curve(
        self, method: str, references: int, used_forgeries: bool = False, version: str | None = None
    ) -> Curve:
        return Curve(references, threshold=0, slope_below=1, slope_above=1, lower=0, upper=0)


def calibration_plan(methods: Sequence[str]) -> Plan:
    """Each method without known forgeries and, if it can use them, with 2 and with 6."""
    setups: list[tuple[str, tuple[int, ...]]] = [(method, (0,)) for method in methods]
    setups += [(m, (2, 6)) for m in methods if getattr(verifier_class(m), "takes_forgeries", False)]
    return Plan(tuple(setups), (1, 2, 4, 8, 12), _Uncalibrated("", ()), draws=2, other_pen=6, images=18)


def fit_methods(fitting: Sequence[Trials], held_out: Sequence[Trials]) -> tuple[MethodCurves, ...]:
    if not fitting:
        raise SigDeskError(_TOO_FEW)
    tests = grouped(held_out, lambda trials: (trials.system, trials.used_forgeries))
    return tuple(
        MethodCurves(*setup, trials[0].model_version, _fit_curves(trials, tests.get(setup, ())))
        for setup, trials in grouped(fitting, lambda trials: (trials.system, trials.used_forgeries)).items()
    )


def _fit_curves(fitting: Sequence[Trials], held_out: Sequence[Trials]) -> tuple[Curve, ...]:
    fits, tests = (grouped(part, lambda trials: trials.references) for part in (fitting, held_out))
    counts = sorted(n for n in fits if min(len(fits[n]), len(tests.get(n, ()))) >= _LEAST_WRITERS)
    if not counts:
        raise SigDeskError(_TOO_FEW)
    tables = [_weighted(fits[count]) for count in counts]
    all_genuine, all_forged = map(np.concatenate, zip(*tables, strict=True))
    shapes = _fit_shapes(all_genuine, all_forged, counts)
    curves = []
    for count, sides, shape in zip(counts, tables, shapes, strict=True):
        limit = _limit(*sides)
        ratios = [np.clip(_line(side[:, _SCORE], *shape), -limit, limit) for side in sides]
        threshold, below, above, lower, upper = map(_rounded, (*shape, *elub(*map(_side, ratios, sides))))
        curve = Curve(count, threshold, below, above, lower, upper)
        scores, genuine, forged = (tuple(map(_rounded, column)) for column in _densities(*sides))
        rates = _measure(curve, tests[count])
        curves.append(replace(curve, scores=scores, genuine=genuine, forged=forged, rates=rates))
    return tuple(curves)


def _weighted(trials: Sequence[Trials]) -> tuple[Floats, Floats]:
    """The genuine and the forged table. Within a condition corpora weigh alike, and so do their writers."""
    numbers = {key: n for n, key in enumerate(grouped(trials, lambda each: (each.corpus, each.writer)))}
    sides: tuple[list[Floats], list[Floats]] = ([], [])
    for *kinds, share in CONDITIONS:
        scored = [[(t, rows) for t in trials if len(rows := _scored(t, kind))] for kind in kinds]
        for side, members in zip(sides, scored if all(scored) else (), strict=False):
            writers = Counter(each.corpus for each, _ in members)
            for each, rows in members:
                weight = share / len(writers) / writers[each.corpus] / len(rows)
                side.append(np.c_[rows, np.tile((weight, numbers[each.corpus, each.writer]), (len(rows), 1))])
    if not all(sides):
        raise SigDeskError(_TOO_FEW)
    genuine, forged = map(np.concatenate, sides)
    for table in (genuine, forged):
        table[:, _WEIGHT] /= table[:, _WEIGHT].sum()
    return genuine, forged


def _scored(trials: Trials, kind: Kind) -> Floats:
    rows = trials.scores.get(kind, np.zeros((0, 2)))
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


def _measure(curve: Curve, held_out: Sequence[Trials]) -> ErrorRates:
    """As users would get them: bounded, with a refusal counting as 0."""
    sides = []
    for kinds in ((Kind.GENUINE, Kind.GENUINE_OTHER_PEN), (Kind.SKILLED, Kind.SKILLED_OTHER_PEN)):
        scores = np.concatenate([t.scores[k][:, _SCORE] for t in held_out for k in kinds if k in t.scores])
        sides.append(np.array([0.0 if np.isnan(score) else curve.log10_lr(score) for score in scores]))
    genuine, forged = sides
    return ErrorRates(
        curve.references,
        len(held_out),
        len(genuine),
        len(forged),
        eer=_rounded(eer(genuine, forged)),
        false_same=_rounded(np.mean(forged >= DECISIVE_LOG10_LR)),
        false_different=_rounded(np.mean(genuine <= -DECISIVE_LOG10_LR)),
        inconclusive=_rounded(np.mean(np.abs(np.concatenate(sides)) < DECISIVE_LOG10_LR)),
    )


def _rounded(number: SupportsFloat) -> float:
    return float(f"{float(number):.5g}")
