"""The one-class SVM of Schölkopf et al., with any distance inside its kernel exp(-distance / width)."""

import numpy as np
from sklearn.svm import OneClassSVM

from sigdesk.arrays import Floats


class OneClassSvm:
    """Takes distances rather than vectors: (references, references) to fit, (n, references) to judge."""

    def __init__(self, between: Floats, width: float, nu: float) -> None:
        self._width = width
        self._support, self._log_weights, self._log_offset = np.array([0]), np.zeros(1), 0.0
        if len(between) > 1:  # a lone reference is its own support vector, and libsvm cannot place its offset
            svm = OneClassSVM(kernel="precomputed", nu=nu, tol=1e-6).fit(np.exp(-between / width))
            total = svm.dual_coef_.sum()
            self._support, self._log_weights = svm.support_, np.log(svm.dual_coef_[0] / total)
            self._log_offset = float(np.log(svm.offset_[0] / total))

    def log_density(self, distances: Floats) -> Floats:
        """The log of the weighted mean kernel: at most 0, and finite however far the sample lies."""
        terms = self._log_weights - distances[:, self._support] / self._width
        density: Floats = np.logaddexp.reduce(terms, axis=1)
        return density

    def decision(self, distances: Floats) -> Floats:
        """Positive inside the boundary that the SVM draws around the references."""
        return self.log_density(distances) - self._log_offset
