"""The outcome of trying one system on one writer, which every protocol produces."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeVar

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.findings.rates import Condition

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class Kind(Enum):
    GENUINE = auto()
    SKILLED = auto()
    RANDOM = auto()
    """Another writer's own signature."""
    GENUINE_OTHER_PEN = auto()
    SKILLED_OTHER_PEN = auto()


@dataclass(frozen=True, eq=False)
class Trials:
    corpus: str
    writer: str
    system: str
    """A method or a descriptor."""
    references: int
    values: dict[Kind, Floats]
    """log10 LR as users get it or, in the papers' protocols, the decision less its threshold."""
    scores: dict[Kind, Floats] = field(default_factory=dict)
    """Beside each log10 LR, the score (NaN for a refusal), how many references counted, and whether the
    medium was another."""
    used_forgeries: bool = False
    model_version: str = ""
    condition: Condition = Condition.ONE_SITTING


def values(trials: Iterable[Trials], kind: Kind) -> Floats:
    return np.concatenate([np.zeros(0), *(each.values[kind] for each in trials if kind in each.values)])


def joined(parts: Sequence[Trials]) -> Trials:
    """One writer's draws, sheets or names, as one."""
    kinds = dict.fromkeys(kind for part in parts for kind in part.values)
    scored = dict.fromkeys(kind for part in parts for kind in part.scores)
    return replace(
        parts[0],
        values={kind: values(parts, kind) for kind in kinds},
        scores={k: np.concatenate([part.scores[k] for part in parts if k in part.scores]) for k in scored},
    )


def grouped(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """In order of first appearance."""
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return dict(groups)
