"""A U-Net that says what each pixel is and where the signatures are, and a small network for thumbnails."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

_WIDTHS = (16, 32, 64, 96, 128)
_DILATIONS = ((1,), (1,), (1, 1), (1, 2, 3, 1))
_GLANCE_WIDTHS = (16, 32, 48, 64, 96)
_OPPONENTS = ((1 / 3, 1 / 3, 1 / 3), (3, -3, 0), (1.5, 1.5, -3))


def _convolution(
    inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1, gain: float = 1.0
) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, dilation * ((kernel - 1) // 2), dilation)
    nn.init.normal_(layer.weight, std=gain * (2 / (inputs * kernel**2)) ** 0.5)
    assert layer.bias is not None
    nn.init.zeros_(layer.bias)
    return layer


class _Stem(nn.Conv2d):
    """Its weights are for darkness and two magnified colour differences, which it then learns sooner."""

    def __init__(self, width: int) -> None:
        super().__init__(3, width, 4, 2, 1)
        nn.init.normal_(self.weight[:, :1], std=0.3)
        self.opponents = nn.Buffer(torch.tensor(_OPPONENTS))

    def forward(self, darkness: Tensor) -> Tensor:
        weight = torch.einsum("ochw,ci->oihw", self.weight, self.opponents)
        return functional.conv2d(darkness, weight, self.bias, 2, 1).relu_()


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = _convolution(width, width, dilation=dilation, gain=0.4)

    def forward(self, features: Tensor) -> Tensor:
        summed: Tensor = self.layer(functional.relu(features)) + features
        return summed


class Segmenter(nn.Module):
    """Takes darkness (n, 3, h, w) from `brought_out`, with sides that are multiples of 32.

    Returns, for every pixel, logits for handwriting, for print, and for handwriting being a signature's.
    For every 8×8 cell it returns a logit for lying in the core of a signature's box, the distances to that
    box's left, top, right and bottom, and logits for the four quarter turns that would set the page upright.

    There is no batch normalisation: a batch is of one scale and shape, and so unlike the next.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([_Stem(_WIDTHS[0])])
        for (inputs, width), dilations in zip(pairwise(_WIDTHS), _DILATIONS, strict=True):
            residuals = (_Residual(width, dilation) for dilation in dilations)
            self.down.append(nn.Sequential(_convolution(inputs, width, stride=2, gain=0.8), *residuals))
        steps = list(pairwise(_WIDTHS[::-1]))
        self.narrow = nn.ModuleList(_convolution(wide, width, 1, gain=0.5) for wide, width in steps)
        self.up = nn.ModuleList(_convolution(width, width, gain=0.8) for _, width in steps)
        self.pixels = _convolution(_WIDTHS[0], 3 * 4, 1, gain=0.1)
        self.cells = nn.ModuleList(_convolution(width, 9, 1, gain=0.1) for width in _WIDTHS[:1:-1])

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        skipped, rising = [], []
        for stage in self.down:
            skipped.append(features := stage(features))
        rising.append(features)
        for narrow, up, skip in zip(self.narrow, self.up, skipped[-2::-1], strict=True):
            merged = skip + functional.interpolate(narrow(features), scale_factor=2.0)
            rising.append(features := functional.relu(up(merged), inplace=True))
        # The coarsest features, which see farthest, answer for the cells directly, or they would go unused.
        cells = self.cells[0](rising[0])
        for head, finer in zip(self.cells[1:], rising[1:], strict=False):
            cells = head(finer) + functional.interpolate(cells, scale_factor=2.0, mode="bilinear")
        return functional.pixel_shuffle(self.pixels(features), 2), cells


class Glancer(nn.Module):
    """Takes thumbnails (n, 1, h, w) of strokes, from 0 to 1.

    Returns a logit (n, 1) for their being one signature and nothing else. For training, it also returns one
    for each 8×8 cell holding something else.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stem = _convolution(1, _GLANCE_WIDTHS[0], 4, 2)
        self.down = nn.ModuleList(
            nn.Sequential(nn.ReLU(), _convolution(inputs, width, stride=2, gain=0.8), _Residual(width))
            for inputs, width in pairwise(_GLANCE_WIDTHS)
        )
        near, far = _GLANCE_WIDTHS[2], _GLANCE_WIDTHS[4]
        self.cells = _convolution(near, 1, 1, gain=0.1)
        self.verdict = nn.Sequential(nn.Linear(2 * (near + far), 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, thumbnails: Tensor) -> tuple[Tensor, Tensor]:
        near = self.down[1](self.down[0](self.stem(thumbnails)))
        far = self.down[3](self.down[2](near))
        pooled = [
            each for seen in (near.relu(), far.relu()) for each in (seen.amax((2, 3)), seen.mean((2, 3)))
        ]
        return self.verdict(torch.cat(pooled, 1)), self.cells(near)
