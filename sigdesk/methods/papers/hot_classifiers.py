"""The HOT paper's three classifiers. Each is fitted on genuine and forged vectors and returns its decision.

Distances between genuine vectors should be near 1 (see `writer_units`). A positive decision is genuine.
"""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from sigdesk.arrays import Floats, Mask
from sigdesk.methods.papers.airs import Airs

Decision = Callable[[Floats], Floats]
_GAMMA = 0.5


def _labelled(genuine: Floats, forged: Floats) -> tuple[Floats, Mask]:
    return np.concatenate([genuine, forged]), np.repeat([True, False], [len(genuine), len(forged)])


def airs(genuine: Floats, forged: Floats, k: int = 1) -> Decision:
    """The vote of the k nearest memory cells."""
    return Airs(k=k).fit(*_labelled(genuine, forged)).vote


def svm(genuine: Floats, forged: Floats) -> Decision:
    machine = SVC(C=10, gamma=_GAMMA, class_weight="balanced").fit(*_labelled(genuine, forged))
    support, weights, offset = machine.support_vectors_, machine.dual_coef_[0], machine.intercept_[0]
    return lambda questioned: np.exp(-_GAMMA * cdist(questioned, support, "sqeuclidean")) @ weights + offset


def airs_svm(genuine: Floats, forged: Floats) -> Decision:
    """An SVM on the distances to all memory cells."""
    vectors, labels = _labelled(genuine, forged)
    immune = Airs().fit(vectors, labels)
    scale = immune.scale_ / len(immune.memory_cells_) ** 0.5
    # Linear, because a Gaussian kernel's decision turns back toward 0 far from every cell.
    machine = SVC(kernel="linear", C=10, class_weight="balanced").fit(
        immune.affinities(vectors) * scale, labels
    )
    weights, offset = machine.coef_[0] * scale, machine.intercept_[0]
    return lambda questioned: immune.affinities(questioned) @ weights + offset


CLASSIFIERS: dict[str, Callable[[Floats, Floats], Decision]] = {
    "hot-airs": airs,
    "hot-svm": svm,
    "hot-airs-svm": airs_svm,
}
