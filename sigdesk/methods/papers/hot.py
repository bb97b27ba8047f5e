"""The HOT paper's methods in casework, where known forgeries are rare."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.features.hot import signature_hot
from sigdesk.methods.papers import hot_classifiers
from sigdesk.methods.papers.texture import TextureVerifier
from sigdesk.scans.signature import Signature

DEPTH = 1
"""Four local cells, which measured better than one or sixteen."""
_REACH = 2.0
_LEAST_PAIRS = 8


def counter_examples(references: Floats) -> Floats:
    """Vectors twice as far from a reference as the writer's own signatures are, in seeded directions.

    They come in opposite pairs, so that they surround the references and favour no direction.
    """
    steps = np.random.default_rng(0).normal(size=(max(len(references), _LEAST_PAIRS), references.shape[1]))
    steps *= _REACH / np.linalg.norm(steps, axis=1, keepdims=True)
    origins = np.resize(references, steps.shape)
    return np.concatenate([origins + steps, origins - steps])


class HotVerifier(TextureVerifier):
    version = "1"
    usual_spread = 0.2
    takes_forgeries = True
    classifier: ClassVar[Callable[[Floats, Floats], hot_classifiers.Decision]]

    @staticmethod
    def describe(signature: Signature) -> Floats:
        return np.sqrt(signature_hot(signature, DEPTH))

    def _fit(self, references: Floats) -> None:
        fit = type(self).classifier
        self._decisions = [fit(references, counter_examples(references))]
        self.uses_forgeries = bool(self._forgeries)
        if self.uses_forgeries:
            # Added to the first, not in its place: a few forgeries fence in only one side of the
            # references, and alone they would let in a stranger's signature from the other.
            self._decisions.append(fit(references, self._vectors(self._forgeries) / self._units))

    def _scores(self, vectors: Floats) -> Floats:
        scores: Floats = np.mean([decision(vectors) for decision in self._decisions], axis=0)
        return scores


class HotAirs(HotVerifier):
    classifier = hot_classifiers.airs


class HotSvm(HotVerifier):
    classifier = hot_classifiers.svm


class HotAirsSvm(HotVerifier):
    classifier = hot_classifiers.airs_svm
