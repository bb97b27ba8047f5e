"""The training loop: seeded step by step, so that a resumed run equals an unbroken one."""

import sys
from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from sigdesk.arrays import Floats, Pixels
from sigdesk.training.strokes.augment import new_writer
from sigdesk.training.strokes.loss import FORGED, GENUINE, VerificationLoss
from sigdesk.training.strokes.network import StrokeNetwork
from sigdesk.training.strokes.stages import Stage

Samples = tuple[Sequence[Pixels], Sequence[Pixels]]
"""One writer's genuine and forged ink, as bytes."""

_WRITERS_PER_STEP = 2
_SAVE_EVERY = 200


def _orthogonalised(update: Tensor) -> Tensor:
    """The Muon step (Jordan et al., 2024): a Newton–Schulz iteration that evens out singular values."""
    x: Tensor = update.reshape(len(update), -1).bfloat16()
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.view(update.shape).float()


def draw(
    corpora: Mapping[str, Sequence[Samples]], stage: Stage, rng: np.random.Generator
) -> tuple[Tensor, Tensor, Floats]:
    """One writer's samples: the network's two inputs, and the points in frame units."""
    shares = np.array([stage.shares.get(name, 1.0) for name in corpora])
    writers = list(corpora.values())[rng.choice(len(shares), p=shares / shares.sum())]
    genuine, forged = writers[int(rng.integers(len(writers)))]
    inks = [genuine[i] for i in rng.permutation(len(genuine))[:GENUINE]]
    inks += [forged[i] for i in rng.choice(len(forged), FORGED, replace=len(forged) < FORGED)]
    canvases, pixels, points = new_writer([ink.astype(np.float32) / 255 for ink in inks], stage, rng)
    grid = pixels / np.array(canvases.shape[:0:-1], np.float32)
    return torch.from_numpy(canvases)[:, None], torch.from_numpy(grid), points


def fit(
    network: StrokeNetwork,
    corpora: Mapping[str, Sequence[Samples]],
    stage: Stage,
    checkpoint: Path,
    seed: int,
) -> StrokeNetwork:
    """Trains, or goes on from `checkpoint`, and returns the running average of the weights."""
    average, criterion = deepcopy(network), VerificationLoss()
    steps, rate = stage.steps, stage.rate
    matrices = [p for p in network.parameters() if p.ndim > 1]
    momenta = [torch.zeros_like(p) for p in matrices]
    adam = torch.optim.Adam([*(p for p in network.parameters() if p.ndim == 1), *criterion.parameters()])
    parts = {"network": network, "average": average, "criterion": criterion, "adam": adam}
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        first, momenta = saved["step"], saved["momenta"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])  # type: ignore[attr-defined]
    losses = []
    for step in range(first, steps):
        rng = np.random.default_rng([seed, step])
        for _ in range(_WRITERS_PER_STEP):
            canvases, grid, points = draw(corpora, stage, rng)
            with torch.autocast("cpu", torch.bfloat16):
                descriptors, weights = network(canvases, grid)
            loss = criterion(descriptors, weights, points)
            loss.backward()
            losses.append(loss.item())
        pace = min((step + 1) / 50, 1, 0.03 + (1 - step / steps) / 0.6)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        adam.param_groups[0]["lr"] = rate / 6 * pace
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta, strict=True):
                assert matrix.grad is not None
                momentum.lerp_(matrix.grad, 0.05)
                matrix.mul_(1 - 0.075 * rate * pace)
                matrix.sub_(_orthogonalised(matrix.grad.lerp(momentum, 0.95)), alpha=rate * pace)
            for mean, current in zip(average.parameters(), network.parameters(), strict=True):
                mean.lerp_(current, max(0.002, 8 / (step + 8)))
        network.zero_grad()
        criterion.zero_grad()
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {name: part.state_dict() for name, part in parts.items()}  # type: ignore[attr-defined]
            torch.save({**state, "step": step + 1, "momenta": momenta}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(f"step {step + 1} of {steps}: loss {np.mean(losses):.3f}", file=sys.stderr, flush=True)
            losses = []
    return average
