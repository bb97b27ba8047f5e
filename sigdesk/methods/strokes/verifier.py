"""Scores a questioned signature by its distance from the references, against their own spread."""

from collections.abc import Sequence

import numpy as np

from sigdesk.methods.strokes.comparison import Comparison, compare
from sigdesk.methods.strokes.description import SHIPPED
from sigdesk.methods.strokes.likeness import nearest
from sigdesk.package_data import data_digest
from sigdesk.scans.signature import Signature

COMPARED = 16
"""With more references than this, a signature meets only those most like it."""


def log_distance(comparisons: Sequence[Comparison]) -> float:
    count = len(comparisons)
    forward = np.sort([found.forward for found in comparisons], 0)[: (count + 2) // 3].mean()
    backward = np.sort([found.backward.mean() for found in comparisons])[: (count + 1) // 2].mean()
    return float(np.log((forward + backward) / 2 + 1e-3))


class Strokes:
    uses_forgeries = False
    model = SHIPPED

    def __init__(self, references: Sequence[Signature], forgeries: Sequence[Signature] = ()) -> None:
        self.version = f"1-{data_digest(SHIPPED.name)}"
        self._references = list(references)
        self._own = [
            self._distance(reference, [*references[:n], *references[n + 1 :]])
            for n, reference in enumerate(references)
            if len(references) > 1
        ]

    def _distance(self, signature: Signature, others: Sequence[Signature]) -> float:
        return log_distance(compare(signature, nearest(signature, others, COMPARED, self.model), self.model))

    def score(self, questioned: Signature) -> float:
        return 0.6 * float(np.mean(self._own or [-1.0])) - self._distance(questioned, self._references)

    def reference_scores(self) -> list[float]:
        return [0.6 * float(np.mean(self._own)) - own for own in self._own]
