"""Fits the segmenter to windows of simulated pages, and exports it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sigdesk.simulate.pages.stock import Stock
from sigdesk.training.segmenter.network import Segmenter
from sigdesk.training.segmenter.windows import Window, Windows

SEED = 5
_RATE = 1.2e-3
_WARMING = 150
_COOLING = 0.55  # the share of the steps over which the rate falls to nothing
_SAVE_EVERY = 250


def losses(model: Segmenter, windows: Sequence[Window]) -> Tensor:
    """For handwriting, print, signature, cores, the distances to a box's sides, and the turn."""
    darkness, answers, cells, turns = (
        torch.from_numpy(np.stack(field)) for field in zip(*windows, strict=True)
    )
    with torch.autocast("cpu", torch.bfloat16):
        by_pixel, by_cell = model(darkness.permute(0, 3, 1, 2))
    entropy = functional.binary_cross_entropy_with_logits
    # Most of a page is blank, so only the pixels that count are gathered.
    n, y, x = torch.nonzero(answers[:, 4], as_tuple=True)
    wanted, weights = answers[n, :, y, x].split(3, 1)  # type: ignore[no-untyped-call]
    usual = 0.04 * answers[:, 0].numel()
    pixels = entropy(by_pixel[n, :, y, x].float(), wanted, weights, reduction="none").sum(0) / usual
    by_cell = by_cell.float()
    core = entropy(by_cell[:, 0], cells[:, 0], cells[:, 1])
    sides = ((by_cell[:, 1:5] - cells[:, 2:6]).abs() * cells[:, 6:8].repeat(1, 2, 1, 1)).mean()
    turn = functional.cross_entropy(
        by_cell[:, 5:], turns[:, None, None].expand_as(cells[:, 8]), reduction="none"
    )
    return torch.cat(
        [
            pixels * torch.tensor([1, 0.4, 0.5]),
            torch.stack([3 * core, 15 * sides, 3 * (turn * cells[:, 8]).mean()]),
        ]
    )


class Trainer:
    """Muon for the inner convolutions, which learn faster with it, and AdamW for the rest."""

    def __init__(self) -> None:
        torch.manual_seed(SEED)
        self.model = Segmenter().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.averaged, self.step = deepcopy(self.model), 0
        self._inner = [p for p in self.model.parameters() if p.ndim == 4 and min(p.shape[:2]) >= 16]
        self._matrices = [_as_matrix(weight.detach()) for weight in self._inner]
        rest = [p for p in self.model.parameters() if all(p is not weight for weight in self._inner)]
        self.optimisers = (
            torch.optim.Muon(self._matrices, weight_decay=0.1, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
        )

    def learn(self, batches: Sequence[Sequence[Window]], rate: float) -> Tensor:
        """One step, on all the batches. Returns their losses."""
        self.model.zero_grad()
        parts = sum(
            weight * losses(self.model, batch) for weight, batch in zip((1.1, 1.2, 0.7), batches, strict=True)
        )
        assert isinstance(parts, Tensor)
        parts.sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 3.0)
        for matrix, weight in zip(self._matrices, self._inner, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()  # type: ignore[no-untyped-call]
        self.step += 1
        if self.step % 10 == 0:
            for mean, weight in zip(self.averaged.parameters(), self.model.parameters(), strict=True):
                mean.detach().lerp_(weight.detach(), 0.06)
        return parts.detach() / len(batches)

    def save(self, checkpoint: Path) -> None:
        states = [part.state_dict() for part in (self.model, self.averaged, *self.optimisers)]
        torch.save((self.step, states), partial := checkpoint.with_suffix(".partial"))
        partial.replace(checkpoint)

    def load(self, checkpoint: Path) -> None:
        self.step, states = torch.load(checkpoint, weights_only=True)
        for part, state in zip((self.model, self.averaged, *self.optimisers), states, strict=True):
            part.load_state_dict(state)


def _as_matrix(weight: Tensor) -> Tensor:
    """A view, since the weights are stored channels last."""
    return weight.permute(0, 2, 3, 1).view(len(weight), -1)


def train(stock: Stock, checkpoint: Path, steps: int, say: Callable[[str], None]) -> Segmenter:
    """Resumes from `checkpoint` if it exists. Returns the weights averaged over the last steps."""
    trainer, recent = Trainer(), torch.zeros(6)
    if checkpoint.exists():
        trainer.load(checkpoint)
    windows = Windows(stock, np.random.default_rng([SEED, trainer.step]))
    while trainer.step < steps:
        rate = _RATE * min((trainer.step + 1) / _WARMING, 1, (1 - trainer.step / steps) / _COOLING)
        recent += trainer.learn(windows.batches(), rate) / _SAVE_EVERY
        if trainer.step % _SAVE_EVERY == 0:
            trainer.save(checkpoint)
            say(f"step {trainer.step} of {steps}: losses {recent.numpy().round(3)}")
            recent.zero_()
    averaged: Segmenter = trainer.averaged
    return averaged


def export(model: Segmenter, path: Path) -> None:
    sides = {2: 32 * torch.export.Dim("rows"), 3: 32 * torch.export.Dim("columns")}
    program = torch.onnx.export(
        deepcopy(model).eval().to(memory_format=torch.contiguous_format),  # type: ignore[call-overload]
        (torch.zeros(1, 3, 96, 128),),
        input_names=["darkness"],
        output_names=["pixels", "cells"],
        dynamic_shapes=(sides,),
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with this machine's paths
    program.save(path, external_data=False)
