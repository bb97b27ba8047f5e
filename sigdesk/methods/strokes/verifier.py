"""Scores a questioned signature by its distance from the references, and from blends of them."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from sigdesk.arrays import Mask
from sigdesk.findings.usage import WhyUnused
from sigdesk.lazy import lazy
from sigdesk.methods.strokes.blending import blend_gain
from sigdesk.methods.strokes.comparison import distances, distances_among
from sigdesk.methods.strokes.focus import on_equal_terms
from sigdesk.methods.strokes.groups import two_groups
from sigdesk.methods.strokes.likeness import nearest, representatives
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.methods.strokes.scoring import judge
from sigdesk.methods.verifier import Judgement
from sigdesk.scans.signature import Signature

COMPARED = 12
"""Of more references, this many stand for the rest. They are chosen without the questioned signature,
since those most like it would flatter an imitation too."""


def strokes_version(network: Network = SHIPPED) -> str:
    return f"4-{network.digest}"


class Strokes:
    uses_forgeries = False

    def __init__(
        self, references: Sequence[Signature], forgeries: Sequence[Signature] = (), network: Network = SHIPPED
    ) -> None:
        self.version = strokes_version(network)
        self._network, self._references = network, list(references)
        self._positions = representatives(references, COMPARED, network)
        self._compared = [references[position] for position in self._positions]
        # Pairs are kept, so the first examination need not wait for them.
        self._among = distances_among(self._compared, network)

    def judge(self, questioned: Signature) -> Judgement:
        judgement = self._judge(questioned, self._compared)
        return judgement.among(self._positions, len(self._references), WhyUnused.REPRESENTED)

    def reference_scores(self) -> list[float]:
        """Of many references, only those that stand for the rest are scored."""
        return list(self._left_out.values())

    def unlike(self, least_score: float) -> list[int]:
        """The positions of references that resemble no other, or that score too low against the rest."""
        if len(self._references) < 3:
            return []
        return [
            position
            for position in range(len(self._references))
            if self._left_out.get(position, np.inf) <= least_score
            or self._nearest(position)[0] > self._network.norms.apart
        ]

    def groups(self) -> list[list[int]]:
        first = two_groups(self._among)
        if first is None:
            return []
        side = dict(zip(self._positions, first.tolist(), strict=True))
        sides = [side[n if n in side else self._nearest(n)[1]] for n in range(len(self._references))]
        return sorted([n for n, each in enumerate(sides) if each is wanted] for wanted in (True, False))

    def _nearest(self, position: int) -> tuple[float, int]:
        """The distance to the nearest other reference that is compared, and its position."""
        reference = self._references[position]
        likeliest = nearest(reference, self._others(position), 2, self._network)
        found = distances(reference, likeliest, self._network)
        return float(found.min()), self._references.index(likeliest[found.argmin()])

    @lazy
    def _left_out(self) -> dict[int, float]:
        scored = self._positions if len(self._positions) > 1 else []
        return {n: self._judge(self._references[n], self._others(n)).score for n in scored}

    def _others(self, position: int) -> list[Signature]:
        return [self._references[n] for n in self._positions if n != position]

    def _judge(self, signature: Signature, references: Sequence[Signature]) -> Judgement:
        network = self._network
        signature, matched = on_equal_terms(signature, references)

        def gain(chosen: Mask) -> float:
            return blend_gain(signature, list(compress(matched, chosen)), network)

        among = self._among if matched == self._compared else distances_among(matched, network)
        return judge(distances(signature, matched, network), among, gain, network.norms)
