"""The stroke descriptor network."""

import torch
from torch import Tensor, nn
from torch.nn import functional

DIMENSIONS = 96


class Level(nn.Module):
    """Halves the resolution, then refines it with residual convolutions."""

    def __init__(self, inputs: int, outputs: int, depth: int) -> None:
        super().__init__()
        self.down = nn.Conv2d(inputs, outputs, 3, 2, 1)
        self.refine = nn.ModuleList(nn.Conv2d(outputs, outputs, 3, 1, 1) for _ in range(depth))

    def forward(self, x: Tensor) -> Tensor:
        x = functional.relu(self.down(x), inplace=True)
        for convolution in self.refine:
            x = functional.relu(x + convolution(x), inplace=True)
        return x


class StrokeNetwork(nn.Module):
    """Describes the ink around given points at strides 6, 12 and 24, and says how much each point counts.

    It has no batch normalisation: a batch is one writer, whose statistics must not leak between samples.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(9, 32, 3, 1, 1)
        self.stages = nn.ModuleList([Level(32, 64, 1), Level(64, 96, 2), Level(96, 128, 2)])
        self.hidden = nn.Linear(288, 256)
        self.out = nn.Linear(256, DIMENSIONS + 1)
        for name, parameter in self.named_parameters():
            if parameter.ndim == 1:
                nn.init.zeros_(parameter)
            else:
                nn.init.kaiming_normal_(parameter)
                parameter.data *= 0.4 if "refine" in name else 1.0

    def forward(self, canvas: Tensor, grid: Tensor) -> tuple[Tensor, Tensor]:
        """canvas (n, 1, h, w) and points (n, p, 2) as fractions of it give unit descriptors and weights."""
        x = functional.pixel_unshuffle(canvas, 3).contiguous(memory_format=torch.channels_last)
        x = functional.relu(self.stem(x), inplace=True)
        samples = []
        for stage in self.stages:
            x = stage(x)
            samples.append(_sample(x, grid))
        features = torch.cat(samples, 2)
        features = functional.layer_norm(features, (288,))
        output = self.out(functional.relu(self.hidden(features))).float()
        weights = 0.2 + torch.sigmoid(output[..., 0] / 2)
        return functional.normalize(output[..., 1:], dim=2), weights / weights.mean(1, keepdim=True)


def _sample(maps: Tensor, grid: Tensor) -> Tensor:
    """Bilinear samples (n, p, c). Gathering rows trains several times faster on a CPU than grid_sample."""
    count, channels, height, width = maps.shape
    rows = maps.permute(0, 2, 3, 1).reshape(-1, channels)
    x = (grid[..., 0] * width).clamp(max=width - 1.001)
    y = (grid[..., 1] * height).clamp(max=height - 1.001)
    left, top = x.floor(), y.floor()
    first = (top * width + left).long() + torch.arange(count)[:, None] * (height * width)
    corners = torch.stack([first, first + 1, first + width, first + width + 1], 2)
    x, y = x - left, y - top
    shares = torch.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], 2).to(rows.dtype)
    gathered = rows.index_select(0, corners.reshape(-1)).reshape(count, -1, 4, channels)
    return (gathered * shares[..., None]).sum(2)
