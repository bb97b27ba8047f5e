"""The Artificial Immune Recognition System (Watkins, 2001), as Serdouk et al. (2018) describe it."""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist, pdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from sigdesk.arrays import Floats, Integers


class Airs(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Evolves memory cells for each class, and classifies by the k nearest.

    Affinity is Euclidean distance as a share of the widest among the training samples, and
    stimulation is 1 - affinity. The first five parameters are the paper's.

    mutation_rate: the chance that one feature of a clone is redrawn from that feature's range.
    clonal_rate: the clones of, and resources claimed by, a fully stimulated cell.
    affinity_threshold_scalar: a better candidate replaces its parent cell when closer to it than
        this times the mean affinity between training samples; otherwise both stay.
    stimulation_threshold: refining stops once the survivors' mean stimulation reaches this.
    resources: what the clones compete for; the least stimulated die until it suffices.
    k: how many memory cells vote. Odd, so that two classes cannot tie.
    max_rounds: refining also stops after this many generations.
    """

    def __init__(
        self,
        mutation_rate: float = 0.01,
        clonal_rate: int = 100,
        affinity_threshold_scalar: float = 0.1,
        stimulation_threshold: float = 0.9,
        resources: int = 200,
        k: int = 1,
        max_rounds: int = 15,
        random_state: Any = 0,
    ) -> None:
        self.mutation_rate = mutation_rate
        self.clonal_rate = clonal_rate
        self.affinity_threshold_scalar = affinity_threshold_scalar
        self.stimulation_threshold = stimulation_threshold
        self.resources = resources
        self.k = k
        self.max_rounds = max_rounds
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        random = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        apart = pdist(X) if len(X) > 1 else np.zeros(1)
        self.scale_ = float(apart.max()) or 1.0
        self.affinity_threshold_ = float(apart.mean()) / self.scale_
        antigens = X / self.scale_
        limits = antigens.min(axis=0), np.ptp(antigens, axis=0)
        # A class's cells meet only its own antigens, so each class evolves apart.
        pools = [self._evolve(antigens[labels == c], limits, random) for c in range(len(self.classes_))]
        self.memory_cells_ = np.concatenate(pools) * self.scale_
        self.cell_classes_ = np.repeat(np.arange(len(pools)), [len(pool) for pool in pools])
        return self

    def _evolve(self, antigens: Floats, limits: tuple[Floats, Floats], random: np.random.Generator) -> Floats:
        first, *rest = random.permutation(antigens)
        cells = [first]
        for antigen in rest:
            stimulation = _stimulation(np.array(cells), antigen)
            match = int(stimulation.argmax())
            candidate, reached = self._refine(cells[match], antigen, limits, random)
            if reached > stimulation[match]:
                moved = np.linalg.norm(candidate - cells[match])
                if moved < self.affinity_threshold_ * self.affinity_threshold_scalar:
                    del cells[match]
                cells.append(candidate)
        return np.array(cells)

    def _refine(
        self, match: Floats, antigen: Floats, limits: tuple[Floats, Floats], random: np.random.Generator
    ) -> tuple[Floats, float]:
        """The most stimulated descendant of the matched cell, and its stimulation."""
        balls = match[None]
        stimulation = _stimulation(balls, antigen)
        for _ in range(self.max_rounds):
            offspring = np.maximum(stimulation * self.clonal_rate, 1).astype(int)
            balls = np.concatenate([balls, self._mutants(balls, offspring, limits, random)])
            stimulation = _stimulation(balls, antigen)
            survivors = self._compete(stimulation)
            balls, stimulation = balls[survivors], stimulation[survivors]
            if stimulation.mean() >= self.stimulation_threshold:
                break
        return balls[0], float(stimulation[0])

    def _mutants(
        self, balls: Floats, offspring: Integers, limits: tuple[Floats, Floats], random: np.random.Generator
    ) -> Floats:
        """Those clones that mutated. Drawing the few mutations is far quicker than a toss per feature."""
        clones = np.repeat(balls, offspring, axis=0)
        places = random.integers(clones.size, size=random.binomial(clones.size, self.mutation_rate))
        rows, columns = np.divmod(places, clones.shape[1])
        low, span = limits
        clones[rows, columns] = low[columns] + span[columns] * random.random(len(places))
        return clones[np.bincount(rows, minlength=len(clones)) > 0]

    def _compete(self, stimulation: Floats) -> Integers:
        """The positions of the balls that the resources sustain, most stimulated first."""
        order = np.argsort(-stimulation, kind="stable")
        lead = stimulation[order] - stimulation[order[-1]]
        claims = self.clonal_rate * (lead / lead[0] if lead[0] > 0 else np.ones(len(lead)))
        return order[: max(1, int(np.searchsorted(claims.cumsum(), self.resources, side="right")))]

    def affinities(self, vectors: Floats) -> Floats:
        """From each vector to each memory cell: shape (vectors, cells)."""
        affinities: Floats = cdist(vectors, self.memory_cells_) / self.scale_
        return affinities

    def vote(self, vectors: Floats) -> Floats:
        """Per class, minus the log of how far one must go to collect a majority of k from its cells.

        For two classes it is the second's less the first's, and its sign is the k nearest cells' vote.
        """
        affinities = self.affinities(vectors)
        pools = [np.sort(affinities[:, self.cell_classes_ == c]) for c in range(len(self.classes_))]
        reach = np.stack([pool[:, min(self.k // 2, pool.shape[1] - 1)] for pool in pools], axis=1)
        nearness: Floats = -np.log(reach + 1e-9)
        return nearness[:, 1] - nearness[:, 0] if len(pools) == 2 else nearness

    def decision_function(self, X: Any) -> Floats:
        """`vote`, after scikit-learn's checks of the input, which take far longer than it does."""
        check_is_fitted(self)
        return self.vote(validate_data(self, X, dtype=np.float64, reset=False))

    def predict(self, X: Any) -> Any:
        decision = self.decision_function(X)
        return self.classes_[(decision > 0).astype(int) if decision.ndim == 1 else decision.argmax(axis=1)]


def _stimulation(cells: Floats, antigen: Floats) -> Floats:
    gaps = cells - antigen
    stimulation: Floats = 1 - np.sqrt(np.einsum("ij,ij->i", gaps, gaps))
    return stimulation
