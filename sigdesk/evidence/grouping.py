"""Which of a pile of signatures look like one hand. It needs no references, and is a lead with no LR."""

from collections.abc import Iterable, Sequence

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.evidence.model import Source, read_all
from sigdesk.methods.strokes.comparison import distances
from sigdesk.methods.strokes.likeness import likeness_vectors
from sigdesk.methods.strokes.network import SHIPPED, Network, Norms
from sigdesk.progress import Progress, silent
from sigdesk.scans.signature import Signature
from sigdesk.threads import serial_blas

_COMPARED = 24  # with each signature, so that work grows only as the pile does
_NEIGHBOURS = 3
_STEADINESS = 0.7  # the share of a hand's own steadiness that its signatures are held to
_REACH = 0.38  # beyond a typical writer's distance


@serial_blas()
def group(
    signatures: Source | Iterable[Source], progress: Progress = silent, network: Network = SHIPPED
) -> list[list[int]]:
    """Lists of positions (from 0), the largest first. Each position appears once."""
    pile = read_all(signatures)
    if len(pile) < 2:
        return [[0]] if pile else []
    return cluster(_distances(pile, progress, network), network.norms)


def cluster(among: Floats, norms: Norms) -> list[list[int]]:
    """Average linkage of symmetric distances (n, n), in which NaN marks a pair that was not compared.

    Each distance is first set against how near the steadier of the two lies to its own neighbours.
    """
    count = len(among)
    among = np.where(np.eye(count, dtype=bool), np.nan, among)
    near = np.sort(among)[:, :_NEIGHBOURS]
    steadiness = (
        np.where(near < norms.apart, near, norms.typical).clip(norms.steadiest, norms.wildest).mean(1)
    )
    relative = among - _STEADINESS * (np.minimum.outer(steadiness, steadiness) - norms.typical)
    sums, pairs = np.nan_to_num(relative), np.isfinite(relative).astype(float)
    groups = [[position] for position in range(count)]
    while True:
        means = np.divide(sums, pairs, out=np.full(sums.shape, np.inf), where=pairs > 0)
        kept, merged = sorted(np.unravel_index(means.argmin(), means.shape))
        if means[kept, merged] > norms.typical + _REACH:
            return sorted(map(sorted, filter(None, groups)), key=lambda each: (-len(each), each))
        for table in (sums, pairs):
            table[kept] += table[merged]
            table[:, kept] = table[kept]
            table[merged] = table[:, merged] = table[kept, kept] = 0
        groups[kept], groups[merged] = groups[kept] + groups[merged], []


def _distances(pile: Sequence[Signature], progress: Progress, network: Network) -> Floats:
    vectors = likeness_vectors(pile, network)
    alike = vectors @ vectors.T
    np.fill_diagonal(alike, -np.inf)
    table = np.full(alike.shape, np.nan)
    for position, signature in enumerate(pile):
        progress(position, len(pile), "Grouping")
        others = np.argsort(-alike[position])[: min(_COMPARED, len(pile) - 1)]
        table[position, others] = distances(signature, [pile[n] for n in others], network)
    means: Floats = (np.fmin(table, table.T) + np.fmax(table, table.T)) / 2
    return means
