"""What the network is asked to do: put genuine signatures nearer the references than forgeries."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull

GENUINE = 6
FORGED = 4
_REGION = 0.35  # frame units


def match_costs(descriptors: Tensor, points: Floats) -> tuple[Tensor, Tensor]:
    """Each point's least cost (samples, GENUINE, p), from every sample to the genuine ones and back."""
    count, size, _ = descriptors.shape
    similarity = descriptors.flatten(0, 1) @ descriptors[:GENUINE].flatten(0, 1).T
    similarity = similarity.view(count, size, GENUINE, size).transpose(1, 2)
    known, plain = points[:GENUINE], similarity.detach().numpy()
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
    )


class VerificationLoss(nn.Module):
    """Logistic losses at one threshold for all writers: with one reference, with several, and by region."""

    def __init__(self) -> None:
        super().__init__()
        self.thresholds = nn.Parameter(torch.tensor([-1.3, -0.36]))

    def forward(self, descriptors: Tensor, points: Floats) -> Tensor:
        forward, backward = ((costs + 0.01).sqrt() for costs in match_costs(descriptors, points))
        pairs = 2 * torch.log((forward.mean(2) + backward.mean(2)) / 2)
        others = ~torch.eye(GENUINE, dtype=torch.bool)
        beyond = pairs - self.thresholds[0]
        single = _logistic(beyond[:GENUINE][others], beyond[GENUINE:], 7)

        # Each sample meets all references but one: a genuine one leaves out itself.
        kept = others[torch.arange(len(pairs)) % GENUINE]
        distance = pairs[kept].view(len(pairs), -1).mean(1)
        among = kept[:, :, None] & kept[:, None] & others
        spread = (pairs[:GENUINE] * among).sum((1, 2)) / among.sum((1, 2))
        relative = distance - 0.65 * spread - self.thresholds[1]
        several = _logistic(relative[:GENUINE], relative[GENUINE:], 12)

        # Every part of a reference must tell the two apart, so that no one giveaway is learned by heart.
        known = points[:GENUINE]
        regions = torch.from_numpy(pull(known[:, ::4], known, 0.5 / _REGION**2)).softmax(2)
        local = 2 * torch.einsum("grp,ngp->ngr", regions, backward).log()
        ranking = softplus(4 * (local[:GENUINE] - local[GENUINE:, None]))[:, others].mean()
        return 0.5 * single + several + 2 * ranking


def _logistic(genuine: Tensor, forged: Tensor, slope: float) -> Tensor:
    return (softplus(slope * genuine + 0.5).mean() + softplus(0.5 - slope * forged).mean()) / 2
