"""What the network is asked to do: put genuine signatures nearer the references than forgeries."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.alignment import TETHER, WORST_COST, align, pull

GENUINE = 6
FORGED = 4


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
    """Logistic losses at one threshold for all writers, with one reference and with several."""

    def __init__(self) -> None:
        super().__init__()
        self.thresholds = nn.Parameter(torch.tensor([-1.2, -0.25]))

    def forward(self, descriptors: Tensor, weights: Tensor, points: Floats) -> Tensor:
        forward, backward = match_costs(descriptors, points)
        forward = forward * weights[:, None]
        backward = (backward * weights[None, :GENUINE]).mean(2)
        pairs = torch.log((forward.mean(2) + backward) / 2 + 1e-3)
        others = ~torch.eye(GENUINE, dtype=torch.bool)
        genuine, forged = pairs[:GENUINE][others].view(GENUINE, -1), pairs[GENUINE:]
        single = _logistic(genuine - self.thresholds[0], forged - self.thresholds[0], 8)
        ranking = softplus(10 * (genuine[:, :, None] - forged.T[:, None]) + 1).mean()

        # Each sample meets all references but one: a genuine one leaves out itself.
        kept = others[torch.arange(len(pairs)) % GENUINE]
        nearest = (
            forward[kept].view(len(pairs), GENUINE - 1, -1).topk(2, 1, largest=False).values.mean((1, 2))
        )
        nearer = backward[kept].view(len(pairs), -1).topk(3, 1, largest=False).values.mean(1)
        distance = torch.log((nearest + nearer) / 2 + 1e-3)
        spread = (distance[:GENUINE].sum() - distance[:GENUINE]) / (GENUINE - 1)
        relative = distance - 0.6 * spread[torch.arange(len(pairs)) % GENUINE] - 2 * self.thresholds[1] - 0.1
        several = _logistic(relative[:GENUINE], relative[GENUINE:], 12)
        return 0.5 * single + 0.5 * ranking + several


def _logistic(genuine: Tensor, forged: Tensor, slope: float) -> Tensor:
    return (softplus(slope * genuine + 0.5).mean() + softplus(0.5 - slope * forged).mean()) / 2
