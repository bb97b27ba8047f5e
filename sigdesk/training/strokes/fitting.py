"""The training loop, on a GPU if there is one. It is seeded step by step, so a resumed run equals a whole."""

import os
import sys
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from sigdesk.training.muon import orthogonalised, with_momentum
from sigdesk.training.strokes.inking import Inked, inked_hand
from sigdesk.training.strokes.loss import VerificationLoss
from sigdesk.training.strokes.material import Material
from sigdesk.training.strokes.network import StrokeNetwork
from sigdesk.training.strokes.stages import Stage
from sigdesk.training.strokes.warping import Batch, new_writers

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_SAVE_EVERY = 100
_COPYING = 30.0  # the weight of agreeing with a teacher, against the task itself
_WORKERS = max((os.cpu_count() or 1) - 2, 0)


@dataclass(frozen=True)
class _Hands(Dataset[Inked]):
    material: Material
    seed: int

    def __getitem__(self, number: int) -> Inked:
        return inked_hand(self.material, np.random.default_rng([self.seed, number]))


def inked_hands(material: Material, stage: Stage, seed: int, first: int = 0) -> Iterator[Inked]:
    """The hands for each step from `first` on. Inking is the slow part, so recent ones are drawn again."""
    start, recent = max(first - stage.memory, 0), None
    numbers = range(start * stage.fresh, stage.steps * stage.fresh)
    loader = DataLoader(
        _Hands(material, seed),
        stage.fresh,
        sampler=numbers,
        num_workers=_WORKERS,
        pin_memory=DEVICE.type == "cuda",
    )
    for step, fresh in enumerate(loader, start):
        recent = recent or [each.new_empty(stage.memory, *each.shape, device=DEVICE) for each in fresh]
        for kept, each in zip(recent, fresh, strict=True):
            kept[step % stage.memory].copy_(each, non_blocking=True)
        if step >= first:
            torch.manual_seed(seed << 32 | step)
            chosen = torch.randint(min(step + 1, stage.memory) * stage.fresh, (stage.hands,), device=DEVICE)
            yield Inked(*(kept.flatten(0, 1)[chosen] for kept in recent))


def examples_of(material: Material, count: int = 100) -> list[tuple[Tensor, Tensor]]:
    """One canvas and its points from each of that many hands."""
    torch.manual_seed(0)
    hands = DataLoader(_Hands(material, 0), sampler=range(count))
    return [(batch.canvases[:1].clone(), batch.pixels[:1]) for batch in map(new_writers, hands)]


class Trainer(torch.nn.Module):
    """A network with its loss, its optimisers and the running average of its weights."""

    def __init__(self, network: StrokeNetwork) -> None:
        super().__init__()
        self.network, self.average, self.criterion = network, deepcopy(network), VerificationLoss()
        self._matrices = [p for p in network.parameters() if p.requires_grad and p.ndim > 1]
        self.momenta = torch.nn.ParameterList(torch.zeros_like(p) for p in self._matrices)
        self.to(DEVICE)
        self.adam = torch.optim.Adam(p for p in network.parameters() if p.requires_grad and p.ndim == 1)
        self.adam.add_param_group({"params": [self.criterion.thresholds], "lr": 0.002})

    def loss(self, inked: Inked, batch: Batch, teacher: StrokeNetwork | None = None) -> Tensor:
        descriptors = described(self.network, batch)
        loss: Tensor = self.criterion(descriptors, batch.points, inked.occasions, inked.imitated)
        if teacher is None:
            return loss
        return loss + _COPYING * (1 - (descriptors * described(teacher, batch)).sum(3)).mean()

    @torch.no_grad()
    def descend(self, step: int, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self.parameters(), 2.5)
        self.adam.param_groups[0]["lr"] = rate / 6
        self.adam.step()
        for matrix, momentum in zip(self._matrices, self.momenta, strict=True):
            _muon_step(matrix, momentum, rate)
        for mean, current in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(current, max(0.002, 8 / (step + 7)))


def described(network: StrokeNetwork, batch: Batch) -> Tensor:
    """(hands, samples, points, dimensions)."""
    with torch.autocast("cuda", torch.bfloat16, enabled=DEVICE.type == "cuda"):
        descriptors: Tensor = network(batch.canvases, batch.pixels)
    return descriptors.view(*batch.points.shape[:3], -1)


def fit(
    network: StrokeNetwork,
    material: Material,
    stage: Stage,
    checkpoint: Path,
    seed: int,
    teacher: StrokeNetwork | None = None,
) -> StrokeNetwork:
    """Trains, or goes on from `checkpoint`, and returns the running average of the weights."""
    trainer, first, losses = Trainer(network), 0, []
    teacher = teacher and deepcopy(teacher).to(DEVICE).requires_grad_(False)
    if checkpoint.exists():
        first, *states = torch.load(checkpoint, DEVICE, weights_only=True)
        trainer.load_state_dict(states[0])
        trainer.adam.load_state_dict(states[1])
    for step, inked in enumerate(inked_hands(material, stage, seed, first), first + 1):
        with DEVICE:
            loss = trainer.loss(inked, new_writers(inked), teacher)
        trainer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        trainer.descend(step, stage.rate_at(step))
        losses.append(loss.detach())
        if step % _SAVE_EVERY == 0 or step == stage.steps:
            torch.save(
                (step, trainer.state_dict(), trainer.adam.state_dict()), checkpoint.with_suffix(".part")
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
            print(
                f"{checkpoint.stem} {step}/{stage.steps}: {torch.stack(losses).mean():.3f}", file=sys.stderr
            )
            losses = []
    return trainer.average.cpu()


def _muon_step(matrix: Tensor, momentum: Tensor, rate: float) -> None:
    """Folding in batch normalisation left filters of very different lengths, so each moves in proportion."""
    lengths = matrix.flatten(1).norm(dim=1, keepdim=True)
    x = orthogonalised(with_momentum(matrix, momentum) * lengths)
    matrix.sub_((x * lengths).view(matrix.shape), alpha=rate)
    matrix.mul_(lengths.norm() / matrix.norm())  # with no normalisation, a long run would inflate it
