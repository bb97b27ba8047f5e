"""Recognises a questioned signature that is only a part of the writer's.

Ink at the edge proves nothing, since tight crops are normal. So cheap signs only propose a cut, and it
stands when the signature fits the references cut in the same way clearly better than it fits them whole.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from sigdesk.checks.outline import TRIMS, UPRIGHT, outline, outlines
from sigdesk.checks.repairs import with_ink
from sigdesk.findings.outcome import Side
from sigdesk.methods.strokes.comparison import distances
from sigdesk.methods.strokes.likeness import likeness
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.signature import Signature

_COMPARED = 3
_SUBSTANTIAL, _SLIGHT = np.abs(TRIMS) >= 0.14, np.abs(TRIMS) <= 0.05
_EDGES = {Side.LEFT: 0, Side.TOP: 1, Side.RIGHT: 2, Side.BOTTOM: 3}  # as `edge_strokes` counts them


def missing_side(questioned: Signature, references: Sequence[Signature], network: Network) -> Side | None:
    """Where a substantial part is missing, if one is."""
    for side, parts in _proposals(questioned, references):
        # Each part costs a run of the network, and the first ones refute most proposals.
        first_fit = np.exp(distances(questioned, parts[: max(1, len(parts) // 2)], network).min())
        whole = 1 - likeness(questioned, references, network)
        if first_fit > 1.25 * whole:
            continue
        distance = 1 - likeness(questioned, parts, network)
        severed = questioned.condition.edge_strokes[_EDGES[side]] >= 2
        first, *others = references
        # Somebody else's short signature also fits a part better than the whole, but fits neither well.
        fits_well = bool(others) and distance < (3.6 if severed else 2.8) * (
            1 - likeness(first, others, network)
        )
        margin = (1.0 if severed else 0.88) if fits_well else (0.92 if severed else 0.75)
        if distance < margin * whole:
            return side
    return None


def _proposals(
    questioned: Signature, references: Sequence[Signature]
) -> Iterator[tuple[Side, list[Signature]]]:
    own, others = questioned.derived(outline), outlines(references)
    usual = np.median([reference.condition.edge_strokes for reference in references], axis=0)
    beyond_usual = np.array(questioned.condition.edge_strokes) - np.maximum(usual, 1)
    severed = {side: float(beyond_usual[edge]) for side, edge in _EDGES.items()}
    longer = own.elongations[0] - others.elongations
    fits = own.as_part_of(others)[..., UPRIGHT].max(2) - 0.15 * np.abs(longer)
    typical = np.sort(fits, axis=0)[-_COMPARED:].mean(0)
    typical += 0.05 * _SUBSTANTIAL * np.where(TRIMS < 0, severed[Side.LEFT], severed[Side.RIGHT]).clip(0, 3)
    trim = np.where(_SUBSTANTIAL, typical, -np.inf).argmax()
    if typical[trim] > typical[_SLIGHT].max() + 0.07:
        side, nearest = Side.LEFT if TRIMS[trim] < 0 else Side.RIGHT, np.argsort(-fits[:, trim])[:_COMPARED]
        yield side, [references[n].derived(_part, side, abs(TRIMS[trim])) for n in nearest]
    for side in (Side.TOP, Side.BOTTOM):
        if severed[side] >= 4 or (severed[side] >= 2 and longer[:, 0].min() > 0):
            nearest = np.argsort(-fits[:, 0])[:2]
            yield (
                side,
                [references[n].derived(_part, side, share) for n in nearest for share in (0.2, 0.4, 0.6)],
            )


def _part(signature: Signature, side: Side, share: float) -> Signature:
    """The signature without this share of its ink on one side."""
    ink = signature.ink.copy()
    lines = np.rot90(ink, _EDGES[side] - 1)  # a view, with that side uppermost
    before = np.cumsum(lines.sum(1))
    lines[: np.searchsorted(before, share * before[-1])] = 0
    return with_ink(signature, ink)
