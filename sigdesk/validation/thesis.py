"""The thesis's protocol: design a one-class SVM on some writers, and apply it unchanged to others."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from scipy.spatial.distance import cdist

from sigdesk.arrays import Floats, Integers
from sigdesk.methods.papers.one_class import OneClassSvm
from sigdesk.progress import Progress
from sigdesk.validation.corpora import Writer
from sigdesk.validation.described import describe_panel, roots
from sigdesk.validation.examinations import LEAST_QUESTIONED
from sigdesk.validation.measures import least_hter
from sigdesk.validation.panels import panels
from sigdesk.validation.results import Row
from sigdesk.validation.summary import plain_figures
from sigdesk.validation.trials import Kind, Trials, grouped, joined, values
from sigdesk.validation.workers import across_cores

KERNELS = {
    "gaussian": lambda a, b: cdist(a, b, "sqeuclidean"),
    "euclidean": cdist,
    "city-block": lambda a, b: cdist(a, b, "cityblock"),
    "hellinger": lambda a, b: cdist(roots(a), roots(b)),
}
"""The distance inside exp(-distance / width)."""
_WIDTHS = (0.5, 2, 8)  # times the design writers' median distance between genuine signatures
_NUS = (0.1, 0.7)
_DRAWS = 3


@dataclass(frozen=True, eq=False)
class Distances:
    """All that is kept of a writer's features: from each signature to each genuine one, by kernel."""

    writer: Writer
    descriptor: str
    tables: dict[str, dict[Kind, Floats]]

    @property
    def genuine(self) -> int:
        return len(self.tables["gaussian"][Kind.GENUINE])


@dataclass(frozen=True)
class Design:
    kernel: str
    width: float
    nu: float
    threshold: float = 0.0
    spread: float = 1.0
    """Of the design writers' decisions; dividing by it puts corpora and descriptors on one scale."""


@dataclass(frozen=True)
class ThesisRun:
    trials: list[Trials]
    designs: list[Row]
    single_reference: list[Row]


def run_thesis(
    designers: Sequence[Writer],
    evaluated: Sequence[Writer],
    descriptors: Sequence[str],
    references: Sequence[int],
    progress: Progress,
) -> ThesisRun:
    """Each corpus has its own design, for each descriptor and number of references."""
    tasks = [partial(_measure_panel, panel, descriptors) for panel in panels(designers) + panels(evaluated)]
    measured = [each for panel in across_cores(tasks, progress, "Computing descriptors") for each in panel]
    designing = set(designers)
    experiments = [
        partial(
            _experiment,
            [each for each in own if each.writer in designing],
            [each for each in own if each.writer not in designing],
            count,
        )
        for own in grouped(measured, lambda each: (each.descriptor, each.writer.corpus)).values()
        for count in references
    ]
    outcomes = [each for each in across_cores(experiments, progress, "Designing and evaluating") if each]
    by_writer = [draws for _, writers in outcomes for draws in writers]
    shown = "run-lengths" if "run-lengths" in descriptors else descriptors[0]
    singles = [draws for draws in by_writer if (draws[0].system, draws[0].references) == (shown, 1)]
    in_turn = [
        {
            "system": shown,
            "signature": n + 1,
            **plain_figures([draws[n] for draws in singles if n < len(draws)]),
        }
        for n in range(max(map(len, singles), default=0))
    ]
    return ThesisRun(list(map(joined, by_writer)), [design for design, _ in outcomes], in_turn)


def _measure_panel(panel: Sequence[Writer], descriptors: Sequence[str]) -> list[Distances]:
    return [
        Distances(
            found.writer,
            found.descriptor,
            {
                kernel: {
                    kind: distance(own, found.vectors[Kind.GENUINE]) for kind, own in found.vectors.items()
                }
                for kernel, distance in KERNELS.items()
            },
        )
        for found in describe_panel(panel, descriptors)
    ]


def _experiment(
    designers: Sequence[Distances], evaluated: Sequence[Distances], references: int
) -> tuple[Row, list[list[Trials]]] | None:
    """The design, and each evaluated writer's trials by draw; None if either side has no writer to try."""
    designers, evaluated = (
        [each for each in side if each.genuine >= references + LEAST_QUESTIONED]
        for side in (designers, evaluated)
    )
    if not (evaluated and any(len(each.tables["gaussian"][Kind.SKILLED]) for each in designers)):
        return None
    error, design = choose_design(designers, references)
    first = evaluated[0]
    row = {"system": first.descriptor, "references": references, "corpus": first.writer.corpus}
    row |= {"writers": len(designers), **asdict(design), "design_hter": error}
    return row, [
        [_try(each, chosen, design) for chosen in _draws(each.genuine, references)] for each in evaluated
    ]


def choose_design(designers: Sequence[Distances], references: int) -> tuple[float, Design]:
    """The least half total error on these writers, and the kernel, parameters and threshold that give it."""
    candidates = []
    for kernel, factor, nu in product(KERNELS, _WIDTHS, _NUS):
        usual = np.median([np.median(each.tables[kernel][Kind.GENUINE]) for each in designers])
        design = Design(kernel, float(factor * usual) or 1.0, nu)
        trials = [_try(each, next(_draws(each.genuine, references)), design) for each in designers]
        genuine, forged = values(trials, Kind.GENUINE), values(trials, Kind.SKILLED)
        error, threshold = least_hter(genuine, forged)
        spread = float(np.concatenate([genuine, forged]).std()) or 1.0
        candidates.append((error, replace(design, threshold=threshold, spread=spread)))
    return min(candidates, key=lambda candidate: candidate[0])


def _draws(genuine: int, references: int) -> Iterator[Integers]:
    """A single reference is each signature in turn; more are seeded draws."""
    if references == 1:
        yield from np.arange(genuine)[:, None]
    else:
        yield from (np.random.default_rng(seed).permutation(genuine)[:references] for seed in range(_DRAWS))


def _try(distances: Distances, chosen: Integers, design: Design) -> Trials:
    tables = distances.tables[design.kernel]
    svm = OneClassSvm(tables[Kind.GENUINE][np.ix_(chosen, chosen)], design.width, design.nu)
    decided = {
        kind: (svm.decision(table[:, chosen]) - design.threshold) / design.spread
        for kind, table in tables.items()
    }
    decided[Kind.GENUINE] = np.delete(decided[Kind.GENUINE], chosen)
    return Trials(distances.writer.corpus, distances.writer.name, distances.descriptor, len(chosen), decided)
