"""What the network is asked to do: put genuine signatures nearer the references than forgeries.

Shapes are in hands (h), their samples (s), the first of those as references (r), and points (p).
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sigdesk.methods.strokes import alignment
from sigdesk.methods.strokes.blending import RIDGE
from sigdesk.methods.strokes.scoring import EVEN_GAIN, GAIN_WEIGHT
from sigdesk.training.strokes.material import GENUINE

_REGION = 0.35  # frame units
_LEFT_OUT = 1e4  # a ridge that keeps a reference out of the blend

_align: Any = alignment.align
_pull: Any = alignment.pull


def match_costs(descriptors: Tensor, points: Tensor, references: int) -> tuple[Tensor, Tensor, Tensor]:
    """Each point's least cost (h, s, r, p) to the references, the same back, and the counterparts."""
    hands, samples, size, _ = descriptors.shape
    shape = hands, samples, references, size
    similarity = descriptors.flatten(1, 2) @ descriptors[:, :references].flatten(1, 2).mT
    similarity = similarity.view(hands, samples, size, references, size).transpose(2, 3).flatten(0, 2)
    own, known = (
        each.expand(*shape, 2).flatten(0, 2) for each in (points[:, :, None], points[:, None, :references])
    )
    gain = similarity + _pull(_align(own, known, similarity.detach(), torch), known, alignment.TETHER, torch)
    (forward, counterparts), (backward, _) = gain.max(2), gain.max(1)
    forward, backward = ((1 - best).clamp(0, alignment.WORST_COST) for best in (forward, backward))
    return forward.view(shape), backward.view(shape), counterparts.view(shape)


def blend_gains(descriptors: Tensor, counterparts: Tensor, kept: Tensor) -> Tensor:
    """Each sample's blend gain (h, s), beyond an even one, over its `kept` (h, s, r) references.

    See `strokes.blending`.
    """
    hands, samples, references, size = counterparts.shape
    starts = size * (samples * torch.arange(hands)[:, None, None, None] + torch.arange(references))
    rows = counterparts.mT + starts
    gaps = descriptors.flatten(0, 2).index_select(0, rows.flatten()).view(*rows.shape, -1)
    gaps = gaps - descriptors[..., None, :]
    products, count = gaps @ gaps.mT, kept.sum(2)
    ridge = torch.where(kept, RIDGE, _LEFT_OUT).diag_embed()[:, :, None]
    least = 1 / torch.linalg.inv_ex(products + ridge)[0].sum((3, 4))
    single, blend = (
        2 * (costs / 2 + 0.01).sqrt().mean(2).log()
        for costs in (products.diagonal(0, 3, 4), (least - RIDGE / count[..., None]).clamp(min=0))
    )
    return _mean(single, kept, 2) - blend - EVEN_GAIN * count.log()


class VerificationLoss(nn.Module):
    """Logistic losses at one threshold for all writers: with one reference, with several, and by region."""

    def __init__(self) -> None:
        super().__init__()
        self.thresholds = nn.Parameter(torch.tensor([[-1.0, -1.1], [-1.3, -1.5]]))

    def forward(self, descriptors: Tensor, points: Tensor, occasions: Tensor, imitated: Tensor) -> Tensor:
        """`occasions` (h, s) are as in `Hand.choose`. Natural writing has thresholds of its own."""
        thresholds, genuine = self.thresholds[imitated.long(), :, None], occasions >= 0
        *both, counterparts = match_costs(descriptors, points, GENUINE)
        forward, backward = ((costs + 0.01).sqrt() for costs in both)
        pairs = 2 * torch.log((forward.mean(3) + backward.mean(3)) / 2)

        # A genuine sample meets those of other occasions, and a forgery the same as some genuine sample.
        stands_for = occasions.gather(1, torch.arange(occasions.shape[1]) % genuine.sum(1, keepdim=True))
        kept = genuine[:, None, :GENUINE] & (stands_for[..., None] != occasions[:, None, :GENUINE])
        single = _mean(_logistic(pairs - thresholds[:, :1], genuine[..., None]), kept, 2)
        relative = _mean(pairs, kept, 2) - GAIN_WEIGHT * blend_gains(descriptors, counterparts, kept)
        each = 0.5 * single + _logistic(relative - thresholds[:, 1], genuine)
        verifying = (_mean(each, genuine, 1) + _mean(each, ~genuine, 1)).mean() / 2

        # Every part of a reference must tell the two apart, so that no one giveaway is learned by heart.
        known = points[:, :GENUINE].flatten(0, 1)
        regions = _pull(known[:, ::4], known, 0.5 / _REGION**2, torch).softmax(2).unflatten(0, (-1, GENUINE))
        local = 2 * torch.einsum("hrgp,hsrp->hsrg", regions, backward).log()
        ranking = softplus(4 * (local[:, :GENUINE, None] - local[:, None])).mean(4)
        ranked = (genuine[..., None] & kept)[:, :GENUINE, None] & ~genuine[:, None, :, None]
        return verifying + 2 * _mean(ranking.flatten(1), ranked.flatten(1), 1).mean()


def _logistic(beyond: Tensor, genuine: Tensor) -> Tensor:
    return softplus(7 * torch.where(genuine, beyond, -beyond) + 0.5)


def _mean(values: Tensor, counted: Tensor, axis: int) -> Tensor:
    return (values * counted).sum(axis) / counted.sum(axis)
