"""The stroke descriptor network: the first three levels of a ResNet-18 (He et al., 2016), made narrower."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

DIMENSIONS = 128


class Widths(NamedTuple):
    """A level's channels: those it passes on, and those inside each of its blocks."""

    outer: int
    inner: int


class Block(nn.Module):
    def __init__(self, inputs: int, widths: Widths, stride: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(inputs, widths.inner, 3, stride, 1)
        self.second = nn.Conv2d(widths.inner, widths.outer, 3, 1, 1)
        self.shortcut = nn.Conv2d(inputs, widths.outer, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.second(functional.relu(self.first(x), True)) + self.shortcut(x), True)


class StrokeNetwork(nn.Module):
    """Describes the ink around given points at strides 8 and 16.

    It has no batch normalisation: a batch is one writer, whose statistics must not leak between samples.
    """

    def __init__(self, widths: Sequence[Widths]) -> None:
        super().__init__()
        inputs = [widths[0].outer, *(level.outer for level in widths[:-1])]
        self.stem = nn.Conv2d(4, inputs[0], 4)
        self.levels = nn.ModuleList(
            nn.Sequential(Block(before, level, 2 if number else 1), Block(level.outer, level, 1))
            for number, (before, level) in enumerate(zip(inputs, widths, strict=True))
        )
        self.out = nn.Linear(widths[1].outer + widths[2].outer, DIMENSIONS)
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def features(self, canvas: Tensor, pixels: Tensor) -> Tensor:
        # Blocks of 2×2 pixels as channels: the same as a strided convolution, and several times faster.
        x = functional.pad(canvas, (4, 2, 4, 2))
        count, _, height, width = x.shape
        x = x.view(count, -1, 2, width // 2, 2).transpose(2, 3).reshape(count, height // 2, -1, 4)
        x = functional.relu(self.stem(x.permute(0, 3, 1, 2)), True)
        x = self.levels[0](functional.max_pool2d(x, 3, 2, 1))
        fine = self.levels[1](x)
        return torch.cat([0.7 * _sample(fine, pixels / 8), _sample(self.levels[2](fine), pixels / 16)], 2)

    def forward(self, canvas: Tensor, pixels: Tensor) -> Tensor:
        """canvas (n, 1, h, w), with even sides, and points (n, p, 2) in its pixels give unit descriptors."""
        return functional.normalize(self.out(self.features(canvas, pixels)).float(), dim=2)


def _sample(maps: Tensor, places: Tensor) -> Tensor:
    """Bilinear samples (n, p, c), standardised. Gathering rows trains faster on a CPU than grid_sample."""
    count, channels, height, width = maps.shape
    rows = maps.permute(0, 2, 3, 1).reshape(-1, channels)
    x, y = places[..., 0].clamp(max=width - 1.001), places[..., 1].clamp(max=height - 1.001)
    left, top = x.floor(), y.floor()
    first = (top * width + left).long() + torch.arange(count)[:, None] * (height * width)
    corners = torch.stack([first, first + 1, first + width, first + width + 1], 2)
    x, y = x - left, y - top
    shares = torch.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], 2).to(rows.dtype)
    gathered = rows.index_select(0, corners.reshape(-1)).reshape(count, -1, 4, channels)
    return functional.layer_norm((gathered * shares[..., None]).sum(2).float(), (int(channels),))
