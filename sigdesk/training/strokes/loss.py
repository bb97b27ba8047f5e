"""What the network is asked to do: put genuine signatures nearer the references than forgeries.

Shapes are in hands (h), their samples (s), the first of those as references (r), and points (p).
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sigdesk.methods.strokes import alignment
from sigdesk.training.strokes.material import GENUINE

_REGION = 0.35  # frame units
_SPREAD = 0.65  # the share of the references' own spread that a distance is excused

_align: Any = alignment.align
_pull: Any = alignment.pull


def match_costs(descriptors: Tensor, points: Tensor, references: int) -> tuple[Tensor, Tensor]:
    """Each point's least cost (h, s, r, p) to the references, and the same back."""
    hands, samples, size, _ = descriptors.shape
    shape = hands, samples, references, size
    similarity = descriptors.flatten(1, 2) @ descriptors[:, :references].flatten(1, 2).mT
    similarity = similarity.view(hands, samples, size, references, size).transpose(2, 3).flatten(0, 2)
    own, known = (
        each.expand(*shape, 2).flatten(0, 2) for each in (points[:, :, None], points[:, None, :references])
    )
    gain = similarity + _pull(_align(own, known, similarity.detach(), torch), known, alignment.TETHER, torch)
    forward, backward = ((1 - gain.max(axis).values).clamp(0, alignment.WORST_COST) for axis in (2, 1))
    return forward.view(shape), backward.view(shape)


class VerificationLoss(nn.Module):
    """Logistic losses at one threshold for all writers: with one reference, with several, and by region."""

    def __init__(self) -> None:
        super().__init__()
        self.thresholds = nn.Parameter(torch.tensor([[-0.9, -0.3], [-1.15, -0.36]]))

    def forward(self, descriptors: Tensor, points: Tensor, occasions: Tensor, imitated: Tensor) -> Tensor:
        """`occasions` (h, s) are as in `Hand.choose`. Natural writing has thresholds of its own."""
        thresholds, genuine = self.thresholds[imitated.long(), :, None], occasions >= 0
        forward, backward = ((costs + 0.01).sqrt() for costs in match_costs(descriptors, points, GENUINE))
        pairs = 2 * torch.log((forward.mean(3) + backward.mean(3)) / 2)

        # A genuine sample meets those of other occasions, and a forgery the same as some genuine sample.
        stands_for = occasions.gather(1, torch.arange(occasions.shape[1]) % genuine.sum(1, keepdim=True))
        kept = genuine[:, None, :GENUINE] & (stands_for[..., None] != occasions[:, None, :GENUINE])
        single = _mean(_logistic(pairs - thresholds[:, :1], genuine[..., None], 7), kept, 2)
        among = kept[..., None] & kept[:, :, None] & ~torch.eye(GENUINE, dtype=torch.bool)
        spread = _mean(pairs[:, None, :GENUINE].flatten(2), among.flatten(2), 2)
        relative = _mean(pairs, kept, 2) - _SPREAD * spread
        each = 0.5 * single + _logistic(relative - thresholds[:, 1], genuine, 12)
        verifying = (_mean(each, genuine, 1) + _mean(each, ~genuine, 1)).mean() / 2

        # Every part of a reference must tell the two apart, so that no one giveaway is learned by heart.
        known = points[:, :GENUINE].flatten(0, 1)
        regions = _pull(known[:, ::4], known, 0.5 / _REGION**2, torch).softmax(2).unflatten(0, (-1, GENUINE))
        local = 2 * torch.einsum("hrgp,hsrp->hsrg", regions, backward).log()
        ranking = softplus(4 * (local[:, :GENUINE, None] - local[:, None])).mean(4)
        ranked = (genuine[..., None] & kept)[:, :GENUINE, None] & ~genuine[:, None, :, None]
        return verifying + 2 * _mean(ranking.flatten(1), ranked.flatten(1), 1).mean()


def _logistic(beyond: Tensor, genuine: Tensor, slope: float) -> Tensor:
    return softplus(slope * torch.where(genuine, beyond, -beyond) + 0.5)


def _mean(values: Tensor, counted: Tensor, axis: int) -> Tensor:
    return (values * counted).sum(axis) / counted.sum(axis)
