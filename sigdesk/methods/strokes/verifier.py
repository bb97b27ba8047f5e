"""Scores a questioned signature by its distance from the references, and from blends of them."""

from collections.abc import Sequence
from itertools import compress

from sigdesk.arrays import Mask
from sigdesk.findings.usage import WhyUnused
from sigdesk.lazy import lazy
from sigdesk.methods.strokes.blending import blend_gain
from sigdesk.methods.strokes.comparison import distances, distances_among
from sigdesk.methods.strokes.description import SHIPPED
from sigdesk.methods.strokes.focus import on_equal_terms
from sigdesk.methods.strokes.likeness import nearest
from sigdesk.methods.strokes.norms import SHIPPED_NORMS, shipped_norms
from sigdesk.methods.strokes.scoring import judge
from sigdesk.methods.verifier import Judgement
from sigdesk.package_data import data_digest
from sigdesk.scans.signature import Signature

COMPARED = 16
"""With more references than this, a signature meets only those most like it."""


class Strokes:
    version = f"3-{data_digest(SHIPPED.name, SHIPPED_NORMS.name)}"
    uses_forgeries = False

    def __init__(self, references: Sequence[Signature], forgeries: Sequence[Signature] = ()) -> None:
        self._references = list(references)
        if len(references) <= COMPARED:
            distances_among(references)  # pairs are kept, so the first examination need not wait for them

    def judge(self, questioned: Signature) -> Judgement:
        return _judge(questioned, self._references)

    def reference_scores(self) -> list[float]:
        """Of many references, only the first are scored."""
        return [judgement.score for judgement in self._left_out]

    def unlike(self, least_score: float) -> list[int]:
        """The positions of references that resemble no other, or that score too low against the rest."""
        if len(self._references) < 3:
            return []
        low = {n for n, score in enumerate(self.reference_scores()) if score <= least_score}
        return [
            n
            for n, reference in enumerate(self._references)
            if n in low
            or distances(reference, nearest(reference, self._others(n), 4)).min() > shipped_norms().apart
        ]

    @lazy
    def _left_out(self) -> list[Judgement]:
        scored = self._references[:COMPARED] if len(self._references) > 1 else []
        return [_judge(reference, self._others(n)) for n, reference in enumerate(scored)]

    def _others(self, position: int) -> list[Signature]:
        return self._references[:position] + self._references[position + 1 :]


def _judge(signature: Signature, references: Sequence[Signature]) -> Judgement:
    shortlist = nearest(signature, references, COMPARED)
    signature, matched = on_equal_terms(signature, shortlist)

    def gain(chosen: Mask) -> float:
        return blend_gain(signature, list(compress(matched, chosen)))

    judgement = judge(distances(signature, matched), distances_among(matched), gain, shipped_norms())
    positions = [references.index(each) for each in shortlist]
    return judgement.among(positions, len(references), WhyUnused.NOT_NEAREST)
