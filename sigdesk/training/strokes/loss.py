"""What the network is asked to do: put genuine signatures nearer the references than forgeries."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull
from sigdesk.methods.strokes.blending import RIDGE
from sigdesk.methods.strokes.scoring import EVEN_GAIN, GAIN_WEIGHT

_REGION = 0.35  # frame units


def match_costs(descriptors: Tensor, points: Floats, genuine: int) -> tuple[Tensor, Tensor, Tensor]:
    """Each point's least cost (samples, genuine, p) from every sample to the genuine ones, the same back,
    and the counterparts of the first."""
    count, size, _ = descriptors.shape
    similarity = descriptors.flatten(0, 1) @ descriptors[:genuine].flatten(0, 1).T
    similarity = similarity.view(count, size, genuine, size).transpose(1, 2)
    known, plain = points[:genuine], similarity.detach().numpy()
    forward, backward, reach_forward, reach_backward = [], [], [], []
    for own, alike in zip(points, plain, strict=True):
        reach = pull(align(own, known, alike), known, TETHER)
        gain = reach + alike
        forward.append(gain.argmax(2)[:, :, None])
        backward.append(gain.argmax(1)[:, None])
        reach_forward.append(np.take_along_axis(reach, forward[-1], 2))
        reach_backward.append(np.take_along_axis(reach, backward[-1], 1))

    def stacked(arrays: list[Floats]) -> Tensor:
        return torch.from_numpy(np.stack(arrays))

    return (
        (1 - similarity.gather(3, stacked(forward)) - stacked(reach_forward))
        .squeeze(3)
        .clamp(max=WORST_COST),
        (1 - similarity.gather(2, stacked(backward)) - stacked(reach_backward))
        .squeeze(2)
        .clamp(max=WORST_COST),
        stacked(forward).squeeze(3),
    )


def blend_gains(descriptors: Tensor, counterparts: Tensor, kept: Tensor) -> Tensor:
    """Each sample's blend gain, beyond an even one, over its `kept` references. See `strokes.blending`."""
    count, genuine, size = counterparts.shape
    rows = (counterparts + size * torch.arange(genuine)[:, None])[kept].view(count, -1, size).mT
    gaps = (
        descriptors.flatten(0, 1).index_select(0, rows.flatten()).view(*rows.shape, -1)
        - descriptors[:, :, None]
    )
    products, blended = gaps @ gaps.mT, genuine - 1
    least = 1 / torch.linalg.inv(products + RIDGE * torch.eye(blended)).sum((2, 3))
    single, blend = (
        2 * ((costs / 2 + 0.01).sqrt().mean(1)).log()
        for costs in (products.diagonal(0, 2, 3), (least - RIDGE / blended).clamp(min=0))
    )
    return single.mean(1) - blend - EVEN_GAIN * float(np.log(blended))


class VerificationLoss(nn.Module):
    """Logistic losses at one threshold for all writers: with one reference, with several, and by region."""

    def __init__(self) -> None:
        super().__init__()
        self.thresholds = nn.Parameter(torch.tensor([[-1.0, -1.1], [-1.3, -1.5]]))

    def forward(self, descriptors: Tensor, points: Floats, genuine: int, imitated: bool) -> Tensor:
        """The first `genuine` samples are the writer's. Natural writing has thresholds of its own."""
        thresholds = self.thresholds[int(imitated)]
        *both, counterparts = match_costs(descriptors, points, genuine)
        forward, backward = ((costs + 0.01).sqrt() for costs in both)
        pairs = 2 * torch.log((forward.mean(2) + backward.mean(2)) / 2)
        others = ~torch.eye(genuine, dtype=torch.bool)
        beyond = pairs - thresholds[0]
        single = _logistic(beyond[:genuine][others], beyond[genuine:], 7)

        # Each sample meets all references but one: a genuine one leaves out itself.
        kept = others[torch.arange(len(pairs)) % genuine]
        distance = pairs[kept].view(len(pairs), -1).mean(1)
        relative = distance - GAIN_WEIGHT * blend_gains(descriptors, counterparts, kept) - thresholds[1]
        several = _logistic(relative[:genuine], relative[genuine:], 7)

        # Every part of a reference must tell the two apart, so that no one giveaway is learned by heart.
        known = points[:genuine]
        regions = torch.from_numpy(pull(known[:, ::4], known, 0.5 / _REGION**2)).softmax(2)
        local = 2 * torch.einsum("grp,ngp->ngr", regions, backward).log()
        ranking = softplus(4 * (local[:genuine] - local[genuine:, None]))[:, others].mean()
        return 0.5 * single + several + 2 * ranking


def _logistic(genuine: Tensor, forged: Tensor, slope: float) -> Tensor:
    return (softplus(slope * genuine + 0.5).mean() + softplus(0.5 - slope * forged).mean()) / 2
