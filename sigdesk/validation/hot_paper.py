"""The HOT paper's protocol: train on a writer's genuine signatures and forgeries, and test on the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import thread_time

import numpy as np
from scipy.spatial.distance import pdist

from sigdesk.arrays import Floats
from sigdesk.methods.papers.hot_classifiers import CLASSIFIERS, Decision, airs
from sigdesk.methods.papers.texture import writer_units
from sigdesk.progress import Progress
from sigdesk.validation.corpora import Writer
from sigdesk.validation.described import Described, describe_panel, roots
from sigdesk.validation.examinations import LEAST_QUESTIONED
from sigdesk.validation.panels import panels
from sigdesk.validation.results import Row
from sigdesk.validation.study import Study
from sigdesk.validation.summary import plain_figures
from sigdesk.validation.trials import Kind, Trials, grouped, joined
from sigdesk.validation.workers import across_cores

NEIGHBOUR_COUNTS = (1, 3, 5, 7, 9)
_DRAWS = 3


@dataclass(frozen=True)
class Attempt:
    trials: Trials
    enroll_ms: float
    verify_ms: float
    k: int | None = None
    """Set for those that only trace AER against k."""


@dataclass(frozen=True)
class HotRun:
    trials: list[Trials]
    times: list[Row]
    neighbours: list[Row]


def run_hot_paper(writers: Sequence[Writer], study: Study, progress: Progress) -> HotRun:
    tasks = [partial(_try_panel, panel, study) for panel in panels(writers)]
    attempts = [each for panel in across_cores(tasks, progress, "Training and testing") for each in panel]
    times, neighbours = [], []
    for (system, references, k), own in grouped(
        attempts, lambda a: (a.trials.system, a.trials.references, a.k)
    ).items():
        row: Row = {"system": system, "references": references}
        if k:
            figures = plain_figures([each.trials for each in own])
            neighbours.append(row | {"k": k, **figures, "aer": (figures["far"] + figures["frr"]) / 2})
        else:
            enroll_ms, verify_ms = np.mean(
                [(each.enroll_ms, each.verify_ms) for each in own], axis=0
            ).tolist()
            times.append(row | {"enroll_ms": enroll_ms, "verify_ms": verify_ms})
    return HotRun([each.trials for each in attempts if not each.k], times, neighbours)


def _try_panel(panel: Sequence[Writer], study: Study) -> list[Attempt]:
    setups: list[tuple[str, Callable[[Floats, Floats], Decision], int | None]]
    setups = [(method, CLASSIFIERS[method], None) for method in study.methods]
    setups += [("hot-airs", partial(airs, k=k), k) for k in NEIGHBOUR_COUNTS if "hot-airs" in study.methods]
    attempts = []
    for found in describe_panel(panel, study.descriptors):
        for references in study.references:
            counts = {Kind.GENUINE: references, Kind.SKILLED: study.forgeries or 0}
            if all(len(found.vectors[kind]) >= count + LEAST_QUESTIONED for kind, count in counts.items()):
                attempts += [_try(found, counts, *setup) for setup in setups]
    return attempts


def _try(
    found: Described,
    counts: dict[Kind, int],
    method: str,
    fit: Callable[[Floats, Floats], Decision],
    k: int | None,
) -> Attempt:
    system, draws, seconds = f"{method} on {found.descriptor}", [], []
    for seed in range(_DRAWS):
        vectors = {
            kind: np.random.default_rng(seed).permutation(roots(own)) for kind, own in found.vectors.items()
        }
        genuine, forged = (vectors[kind][:count] for kind, count in counts.items())
        started = thread_time()
        units = writer_units(
            genuine, float(pdist(genuine if len(genuine) > 1 else [*genuine, *forged]).mean()) or 1.0
        )
        decide = fit(genuine / units, forged / units)
        fitted = thread_time()
        decide(genuine[:1] / units)
        seconds.append((fitted - started, thread_time() - fitted))
        decided = {
            kind: decide(own[counts.get(kind, 0) :] / units) for kind, own in vectors.items() if len(own)
        }
        draws.append(Trials(found.writer.corpus, found.writer.name, system, len(genuine), decided))
    training, deciding = np.mean(seconds, axis=0)
    enrolling = training + sum(counts.values()) * found.seconds
    return Attempt(joined(draws), 1000 * enrolling, 1000 * (deciding + found.seconds), k)
