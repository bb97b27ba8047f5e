"""What the papers' methods share in casework: a scale set by the writer, and leave-one-out scores."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import pdist

from sigdesk.arrays import Floats
from sigdesk.features.pen import stroke_width
from sigdesk.findings.outcome import Cause, Withheld
from sigdesk.methods.verifier import Judgement
from sigdesk.scans.signature import Signature

_PEN_LIMIT = 1.6
"""Beyond this ratio of stroke widths, a third to a half of genuine signatures score like forgeries."""
_MOST_LEFT_OUT = 16
"""Each leave-one-out score takes a whole fit, so of many references only a sample gets one."""


def writer_units(references: Floats, usual_spread: float) -> Floats:
    """What to divide each feature by, so that this writer's references lie about 1 apart.

    Features that the writer repeats well count for more. `usual_spread`, the distance between two
    signatures of a typical writer, steadies the estimate and limits it, so that neither
    near-identical nor wildly varied references set the scale alone.
    """
    count = len(references)
    variance = references.var(axis=0)
    units = np.sqrt(variance + variance.mean() / 2 + 1e-12)
    units /= np.exp(np.log(units).mean())
    own = pdist(references / units).mean() if count > 1 else usual_spread
    spread = np.clip(((count - 1) * own / usual_spread + 1) / count, 0.5, 2.0)
    scaled: Floats = units * usual_spread * spread**0.75
    return scaled


class TextureVerifier(ABC):
    version: str
    uses_forgeries = False
    usual_spread: float

    def __init__(
        self, references: Sequence[Signature], forgeries: Sequence[Signature] = (), network: object = None
    ) -> None:
        self._references, self._forgeries = list(references), list(forgeries)
        self._left_out: list[float] = []
        vectors = self._vectors(references)
        self._units = writer_units(vectors, self.usual_spread)
        self._fit(vectors / self._units)

    @staticmethod
    @abstractmethod
    def describe(signature: Signature) -> Floats:
        """The vector that the method compares."""

    @abstractmethod
    def _fit(self, references: Floats) -> None: ...

    @abstractmethod
    def _scores(self, vectors: Floats) -> Floats: ...

    def _vectors(self, signatures: Sequence[Signature]) -> Floats:
        """In an order of their own, so that the order of enrollment changes nothing."""
        return np.array(sorted((s.derived(self.describe) for s in signatures), key=np.ndarray.tolist))

    def score(self, questioned: Signature) -> float:
        return float(self._scores(questioned.derived(self.describe)[None] / self._units)[0])

    def judge(self, questioned: Signature) -> Judgement:
        used = tuple(range(len(self._references)))
        return Judgement(self.score(questioned), used, obstacle=self._other_pen(questioned))

    def unlike(self, least_score: float) -> list[int]:
        """None: a low score may show no more than another pen."""
        return []

    def groups(self) -> list[list[int]]:
        """None: these descriptors would group by pen."""
        return []

    def _other_pen(self, questioned: Signature) -> Withheld | None:
        widths = [reference.derived(stroke_width) for reference in self._references]
        width = questioned.derived(stroke_width)
        if min(widths) / _PEN_LIMIT <= width <= max(widths) * _PEN_LIMIT:
            return None
        return Withheld(Cause.BROADER_PEN if width > max(widths) else Cause.FINER_PEN)

    def reference_scores(self) -> list[float]:
        references, count = self._references, len(self._references)
        if count > 1 and not self._left_out:
            self._left_out = [
                type(self)(references[:n] + references[n + 1 :], self._forgeries).score(references[n])
                for n in range(0, count, -(-count // _MOST_LEFT_OUT))
            ]
        return list(self._left_out)
