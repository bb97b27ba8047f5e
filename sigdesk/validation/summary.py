"""From trials to rows of error measures, with 95% intervals over writers."""

from collections.abc import Callable, Sequence
from zlib import crc32

import numpy as np

from sigdesk.arrays import Floats, Mask
from sigdesk.findings.finding import DECISIVE_LOG10_LR
from sigdesk.progress import Progress
from sigdesk.validation.bootstrap import Bootstrap
from sigdesk.validation.measures import cost
from sigdesk.validation.results import MEAN, POOLED, Row
from sigdesk.validation.trials import Kind, Trials, grouped, values

Measures = dict[str, Callable[[Bootstrap], Floats]]
_GENUINE, _SKILLED = Kind.GENUINE, Kind.SKILLED


def _accepted(value: Floats) -> Mask:
    return value > 0


def _rejected(value: Floats) -> Mask:
    return value <= 0


def _same(log10_lr: Floats) -> Mask:
    return log10_lr >= DECISIVE_LOG10_LR


def _different(log10_lr: Floats) -> Mask:
    return log10_lr <= -DECISIVE_LOG10_LR


OF_DECISIONS: Measures = {
    "accuracy": lambda b: b.mean((_GENUINE, _accepted), (_SKILLED, _rejected)),
    "far": lambda b: b.mean((_SKILLED, _accepted)),
    "frr": lambda b: b.mean((_GENUINE, _rejected)),
    "aer": lambda b: (b.mean((_SKILLED, _accepted)) + b.mean((_GENUINE, _rejected))) / 2,
    "far_random": lambda b: b.mean((Kind.RANDOM, _accepted)),
    "eer": lambda b: b.eer(_GENUINE, _SKILLED),
    "eer_per_writer": lambda b: b.eer_per_writer(_GENUINE, _SKILLED),
    "eer_random": lambda b: b.eer(_GENUINE, Kind.RANDOM),
    "cllr_min": lambda b: b.cllr_min(_GENUINE, _SKILLED),
}
OF_RATIOS: Measures = {
    **OF_DECISIONS,
    "eer_other_pen": lambda b: b.eer(Kind.GENUINE_OTHER_PEN, Kind.SKILLED_OTHER_PEN),
    "cllr": lambda b: (b.mean((_GENUINE, cost)) + b.mean((_SKILLED, lambda value: cost(-value)))) / 2,
    "right": lambda b: b.mean((_GENUINE, _same), (_SKILLED, _different)),
    "same": lambda b: b.mean((_GENUINE, _same)),
    "false_same": lambda b: b.mean((_SKILLED, _same)),
    "false_different": lambda b: b.mean((_GENUINE, _different)),
    "false_different_other_pen": lambda b: b.mean((Kind.GENUINE_OTHER_PEN, _different)),
    "false_same_random": lambda b: b.mean((Kind.RANDOM, _same)),
}
_STABLE = {name: OF_DECISIONS[name] for name in ("accuracy", "far", "frr", "eer", "cllr_min")}


def runs(trials: Sequence[Trials]) -> dict[tuple[str, int], list[Trials]]:
    """By system, in order of appearance, and then by rising number of references."""
    return {
        (system, references): members
        for system, own in grouped(trials, lambda each: each.system).items()
        for references, members in sorted(grouped(own, lambda each: each.references).items())
    }


def summarise(
    trials: Sequence[Trials], measures: Measures, progress: Progress, overall: bool = True
) -> list[Row]:
    """A row for each system, number of references and corpus and, if `overall`, two for several together."""
    rows: list[Row] = []
    all_runs = runs(trials)
    for done, ((system, references), members) in enumerate(all_runs.items()):
        progress(done, len(all_runs), "Measuring errors")
        parts = [
            (corpus, own, _measured(Bootstrap(own, seed), measures))
            for seed, (corpus, own) in enumerate(grouped(members, lambda each: each.corpus).items())
        ]
        if overall and len(parts) > 1:
            mean = {name: _mean([figures[name] for _, _, figures in parts]) for name in measures}
            parts += [(MEAN, members, mean), (POOLED, members, _measured(Bootstrap(members), measures))]
        for corpus, own, figures in parts:
            heading: Row = {"system": system, "references": references, "corpus": corpus}
            rows.append(heading | _sizes(own) | _with_intervals(figures))
    return rows


def plain_figures(trials: Sequence[Trials]) -> Row:
    """Accuracy, FAR, FRR, EER and minimum Cllr over all these trials, without intervals."""
    figures = _measured(Bootstrap(trials, resamples=0), _STABLE)
    return {"writers": len(trials)} | _with_intervals(figures)


def stability(trials: Sequence[Trials], progress: Progress) -> list[Row]:
    """The figures as the number of writers grows from 2, taking them in a fixed random order."""
    rows: list[Row] = []
    all_runs = runs(trials)
    for done, ((system, references), members) in enumerate(all_runs.items()):
        progress(done, len(all_runs), "Measuring stability")
        order = sorted(
            members, key=lambda each: crc32(f"{each.writer}/{each.corpus}".encode(errors="replace"))
        )
        heading: Row = {"system": system, "references": references}
        for count in np.unique(np.linspace(min(2, len(order)), len(order), 20).round().astype(int)):
            rows.append(heading | plain_figures(order[:count]))
    return rows


def _measured(bootstrap: Bootstrap, measures: Measures) -> dict[str, Floats]:
    return {name: measure(bootstrap) for name, measure in measures.items()}


def _mean(figures: list[Floats]) -> Floats:
    mean: Floats = np.mean([each for each in figures if np.isfinite(each[0])] or figures, axis=0)
    return mean


def _sizes(trials: Sequence[Trials]) -> Row:
    kinds = {"genuine_trials": _GENUINE, "skilled_trials": _SKILLED, "random_trials": Kind.RANDOM}
    sizes: Row = {"writers": len(trials)} | {name: len(values(trials, kind)) for name, kind in kinds.items()}
    scores = [
        each.scores[kind][:, 0] for each in trials for kind in (_GENUINE, _SKILLED) if kind in each.scores
    ]
    return sizes | ({"refused": float(np.isnan(np.concatenate(scores)).mean())} if scores else {})


def _with_intervals(figures: dict[str, Floats]) -> Row:
    row: Row = {}
    for name, figure in figures.items():
        if np.isfinite(figure[0]):
            row[name] = float(figure[0])
            if (
                np.nanmax(figure) - np.nanmin(figure) > 1e-9
            ):  # resamples that all agree say nothing of the doubt
                row[f"{name}_low"], row[f"{name}_high"] = np.nanpercentile(figure[1:], [2.5, 97.5]).tolist()
    return row
