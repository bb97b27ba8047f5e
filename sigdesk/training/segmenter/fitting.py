"""Fits the segmenter and the glancer for a set time, on a GPU if there is one."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from sigdesk.simulate.pages.sheet import pick
from sigdesk.simulate.pages.stock import Stock
from sigdesk.training.muon import orthogonalised, with_momentum
from sigdesk.training.segmenter.losses import glancer_losses, segmenter_losses
from sigdesk.training.segmenter.network import Glancer, Segmenter
from sigdesk.training.segmenter.windows import Lesson, Windows

SEED = 5
_RATE = 1.6e-3
_DECAY = 0.1
_WARMING = 200  # steps
_COOLING = 0.7  # the share of the time over which the rate falls to nothing
_REPORTS = 24
_GLANCES_PER_STEP = 5  # batches


class Trainer:
    """Muon for the inner convolutions, which learn faster with it, and Adam for the rest."""

    def __init__(self, device: str = "cpu") -> None:
        torch.manual_seed(SEED)
        self.segmenter, self.glancer = Segmenter(), Glancer()
        self.models = nn.ModuleList([self.segmenter, self.glancer])
        self.models.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._inner = [p for p in self.models.parameters() if p.ndim == 4 and min(p.shape[:2]) >= 16]
        self._momenta = [torch.zeros_like(weight) for weight in self._inner]
        rest = [p for p in self.models.parameters() if all(p is not weight for weight in self._inner)]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99))

    def learn(self, lesson: Lesson, rate: float) -> Tensor:
        """One step. Returns the segmenter's losses in searching and in cleaning, then the glancer's."""
        self.models.zero_grad()
        searching, cleaning = (segmenter_losses(self.segmenter, batch) for batch in lesson[:2])
        losses = torch.cat([searching, cleaning, glancer_losses(self.glancer, lesson.glancing)])
        losses.sum().backward()  # type: ignore[no-untyped-call]
        for model in self.models:
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for weight, momentum in zip(self._inner, self._momenta, strict=True):
                step = orthogonalised(with_momentum(weight, momentum))
                like_adam = 0.2 * max(step.shape) ** 0.5
                weight.mul_(1 - _DECAY * rate).sub_(step.view(weight.shape), alpha=like_adam * rate)
        return losses.detach()


class Lessons(IterableDataset[Lesson]):
    def __init__(self, stock: Stock, pixels: int) -> None:
        self._stock, self._pixels = stock, pixels

    def __iter__(self) -> Iterator[Lesson]:
        cv2.setNumThreads(0)
        worker = get_worker_info()
        windows = Windows(self._stock, np.random.default_rng([SEED, worker.id if worker else 0]))
        while True:
            yield windows.lesson(self._pixels)


class _Recent:
    """The latest batches. Learning draws on these at its own pace, and so never waits for the simulator."""

    def __init__(self, lessons: Iterator[Lesson], device: str) -> None:
        self._lessons, self._device, self._rng = lessons, device, np.random.default_rng(SEED)
        self._batches: Sequence[deque[list[Tensor]]] = [deque(maxlen=count) for count in (300, 300, 6000)]
        self.count = 0

    def add(self) -> None:
        for batches, batch in zip(self._batches, next(self._lessons), strict=True):
            batches.append([field.to(self._device) for field in batch])
        self.count += 1

    def add_until(self, end: float) -> None:
        while time.monotonic() < end:
            self.add()

    def lesson(self) -> Lesson:
        searching, cleaning, glancing = self._batches
        drawn = (pick(self._rng, glancing) for _ in range(_GLANCES_PER_STEP))
        images, shares = map(torch.cat, zip(*drawn, strict=True))
        flips = [axis for axis, chance in ((1, 0.1), (2, 0.3)) if self._rng.random() < chance]
        return Lesson(pick(self._rng, searching), pick(self._rng, cleaning), [images.flip(flips), shares])


def train(
    lessons: Lessons, workers: int, seconds: float, checkpoint: Path, say: Callable[[str], None]
) -> Trainer:
    """`workers` processes simulate pages. The weights are written to `checkpoint` as it goes."""
    start = time.monotonic()
    loader = iter(DataLoader(lessons, None, num_workers=workers, in_order=False))
    device = "cuda" if torch.cuda.is_available() else "cpu"
    trainer, recent = Trainer(device), _Recent(loader, device)
    recent.add()
    step, reports, losses = 0, 0, []
    with ThreadPoolExecutor(1) as thread:
        adding = thread.submit(recent.add_until, start + seconds)
        while not adding.done():
            step, done = step + 1, (time.monotonic() - start) / seconds
            rate = _RATE * max(min(step / _WARMING, (1 - done) / _COOLING, 1), 0)
            losses.append(trainer.learn(recent.lesson(), rate))
            if int(done * _REPORTS) > reports:
                torch.save(trainer.models.state_dict(), checkpoint)
                means = " ".join(f"{loss:.3f}" for loss in torch.stack(losses).mean(0))
                say(f"{done:.0%}: step {step}, {recent.count} lessons made, losses {means}")
                reports, losses = int(done * _REPORTS), []
        adding.result()
    torch.save(trainer.models.state_dict(), checkpoint)
    return trainer
