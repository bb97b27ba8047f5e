"""The thesis's method in casework: run-length distributions and a one-class SVM."""

import numpy as np
from scipy.spatial.distance import cdist

from sigdesk.arrays import Floats
from sigdesk.features.pen import broadened
from sigdesk.features.run_length import LONGEST, signature_run_lengths
from sigdesk.methods.papers.one_class import OneClassSvm
from sigdesk.methods.papers.texture import TextureVerifier
from sigdesk.scans.signature import Signature

# The kernel's distance lets neighbouring lengths stand in for each other: a run of 60 is as good as
# one of 61. Each length is shared between the nearest two of eight bands, even in log length.
_LOG_LENGTHS = np.log(np.arange(LONGEST) + 2.0)
_CENTRES, _STEP = np.linspace(_LOG_LENGTHS[0], _LOG_LENGTHS[-1], 8, retstep=True)
_BANDS = np.maximum(0, 1 - np.abs(_LOG_LENGTHS[:, None] - _CENTRES) / _STEP)
_COLOUR_WEIGHTS = np.array([1.0, 0.6])[:, None, None]


class RunLength(TextureVerifier):
    version = "1"
    usual_spread = 0.2

    @staticmethod
    def describe(signature: Signature) -> Floats:
        bands: Floats = np.sqrt(signature.derived(signature_run_lengths) @ _BANDS) * _COLOUR_WEIGHTS
        return bands.ravel()

    def _fit(self, references: Floats) -> None:
        # Some trace of the pen survives `even_pen`. Broadening the references shows in which
        # direction it lies for this writer, and distance along that direction is mostly discounted.
        changes = np.sort([each.derived(_change_of_pen) for each in self._references], axis=0)
        pen = changes.mean(axis=0) / self._units
        self._discount = np.eye(len(pen)) - 0.8 * np.outer(pen, pen) / (pen @ pen + 1e-12)
        self._known = references @ self._discount
        self._svm = OneClassSvm(cdist(self._known, self._known), width=1.0, nu=0.5)

    def _scores(self, vectors: Floats) -> Floats:
        """Minus the log of a soft least distance, which has even tails where the SVM's output has none."""
        scores: Floats = -np.log(0.01 - self._svm.log_density(cdist(vectors @ self._discount, self._known)))
        return scores


def _change_of_pen(signature: Signature) -> Floats:
    change: Floats = RunLength.describe(broadened(signature)) - signature.derived(RunLength.describe)
    return change
