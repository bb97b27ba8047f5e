"""The training loop: seeded step by step, so that a resumed run equals an unbroken one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sigdesk.arrays import Floats
from sigdesk.training.strokes.augment import new_writer
from sigdesk.training.strokes.loss import VerificationLoss
from sigdesk.training.strokes.material import Material
from sigdesk.training.strokes.network import StrokeNetwork
from sigdesk.training.strokes.stages import SHARES, Stage

_WRITERS_PER_STEP = 2  # each on its own thread
_SAVE_EVERY = 100
_COPYING = 30.0  # the weight of agreeing with a teacher, against the task itself


class Batch(NamedTuple):
    """One writer's genuine samples, then others' versions."""

    canvases: Tensor
    pixels: Tensor
    points: Floats
    """`pixels` in frame units."""
    genuine: int
    imitated: bool


def draw(material: Material, rng: np.random.Generator) -> Batch:
    shares = np.array([SHARES.get(name, 1.0) for name in material])
    hands = list(material.values())[rng.choice(len(shares), p=shares / shares.sum())]
    hand = hands[int(rng.integers(len(hands)))]
    genuine, others = hand.choose(rng)
    canvases, pixels, points = new_writer(genuine + others, rng)
    inputs = torch.from_numpy(canvases)[:, None], torch.from_numpy(pixels)
    return Batch(*inputs, points, len(genuine), hand.imitated)


def fit(
    network: StrokeNetwork,
    material: Material,
    stage: Stage,
    checkpoint: Path,
    seed: int,
    teacher: StrokeNetwork | None = None,
) -> StrokeNetwork:
    """Trains, or goes on from `checkpoint`, and returns the running average of the weights."""
    average, criterion = deepcopy(network), VerificationLoss()
    matrices = [p for p in network.parameters() if p.requires_grad and p.ndim > 1]
    biases = [p for p in network.parameters() if p.requires_grad and p.ndim == 1]
    learned = [*matrices, *biases, criterion.thresholds]
    momenta = [torch.zeros_like(p) for p in matrices]
    adam = torch.optim.Adam(biases)
    adam.add_param_group({"params": [criterion.thresholds], "lr": 0.002})
    parts = {"network": network, "average": average, "criterion": criterion, "adam": adam}
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        first, momenta = saved["step"], saved["momenta"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])  # type: ignore[attr-defined]

    def learn(rng: np.random.Generator) -> tuple[float, tuple[Tensor, ...]]:
        canvases, pixels, points, genuine, imitated = draw(material, rng)
        with torch.autocast("cpu", torch.bfloat16, cache_enabled=False):
            descriptors = network(canvases, pixels)
            with torch.no_grad():
                taught = teacher(canvases, pixels) if teacher else None
        loss = criterion(descriptors, points, genuine, imitated)
        if taught is not None:
            loss = loss + _COPYING * (1 - (descriptors * taught).sum(2)).mean()
        return loss.item(), torch.autograd.grad(loss, learned)

    losses: list[float] = []
    with ThreadPoolExecutor(_WRITERS_PER_STEP) as pool:
        for step in range(first, stage.steps):
            rngs = np.random.default_rng([seed, step]).spawn(_WRITERS_PER_STEP)
            step_losses, gradients = zip(*pool.map(learn, rngs), strict=True)
            losses += step_losses
            for parameter, *each in zip(learned, *gradients, strict=True):
                parameter.grad = sum(each)
            torch.nn.utils.clip_grad_norm_(learned, 5.0)
            rate = stage.rate * min((step + 1) / 30, 1, 0.03 + (1 - step / stage.steps) / 0.6)
            adam.param_groups[0]["lr"] = rate / 6
            adam.step()
            list(pool.map(_muon_step, matrices, momenta, [rate] * len(matrices)))
            with torch.no_grad():
                for mean, current in zip(average.parameters(), network.parameters(), strict=True):
                    mean.lerp_(current, max(0.002, 8 / (step + 8)))
            if (step + 1) % _SAVE_EVERY == 0 or step + 1 == stage.steps:
                state = {name: part.state_dict() for name, part in parts.items()}  # type: ignore[attr-defined]
                torch.save({**state, "step": step + 1, "momenta": momenta}, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                print(f"{checkpoint.stem} {step + 1}/{stage.steps}: {np.mean(losses):.3f}", file=sys.stderr)
                losses = []
    return average


@torch.no_grad()
def _muon_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon (Jordan et al., 2024): a Newton–Schulz iteration evens out the update's singular values.

    Folding in batch normalisation left filters of very different lengths, so each moves in proportion.
    """
    assert matrix.grad is not None
    momentum.lerp_(matrix.grad, 0.05)
    lengths = matrix.flatten(1).norm(dim=1, keepdim=True)
    x = matrix.grad.lerp(momentum, 0.95).flatten(1) * lengths
    x = (x / (x.norm() + 1e-12)).bfloat16()
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    matrix.sub_((x * lengths).view(matrix.shape), alpha=rate)
