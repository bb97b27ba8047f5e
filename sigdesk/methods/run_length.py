"""The thesis's method: run-length distributions and a one-class SVM, from genuine signatures only."""

from collections.abc import Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.features.run_length import signature_run_lengths
from sigdesk.scans.signature import Signature


def _vector(signature: Signature) -> Floats:
    return np.sqrt(signature.derived(signature_run_lengths)).ravel()


class RunLength:
    version = "run-length 0"
    uses_forgeries = False

    def __init__(self, references: Sequence[Signature], forgeries: Sequence[Signature] = ()) -> None:
        from sklearn.svm import OneClassSVM

        self._references = list(references)
        self._svm = OneClassSVM(gamma=1.0, nu=0.5).fit([_vector(r) for r in references])

    def score(self, questioned: Signature) -> float:
        return float(np.log(self._svm.score_samples([_vector(questioned)])[0] / len(self._references) + 1e-9))

    def reference_scores(self) -> list[float]:
        all_ = self._references
        return [RunLength(all_[:i] + all_[i + 1 :]).score(r) for i, r in enumerate(all_)] if all_[1:] else []
