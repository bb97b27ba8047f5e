"""How far the networks' answers are from the right ones."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.functional import binary_cross_entropy_with_logits as entropy

from sigdesk.scans.segmenter import CELL, brought_out
from sigdesk.training.segmenter.network import Glancer, Segmenter

_USUALLY_INKED = 0.04
_CLEAN, _UNCLEAN = 0.01, 0.025  # shares of foreign ink; between them either answer will do


def segmenter_losses(model: Segmenter, windows: Sequence[Tensor]) -> Tensor:
    """For handwriting, print, signature, cores, the distances to a box's sides, and the turn."""
    image, cells, turns, trust = windows
    dark, layers = image.permute(0, 3, 1, 2).float().chunk(2, 1)
    tones = brought_out(dark)
    with torch.autocast("cuda", torch.bfloat16, enabled=image.is_cuda):
        by_pixel, by_cell = model(tones)
    wanted, weights = pixel_answers(tones, layers, trust)
    pixels = entropy(by_pixel.float(), wanted, weights, reduction="none").mean((0, 2, 3)) / _USUALLY_INKED
    by_cell = by_cell.float()
    core = entropy(by_cell[:, 0], cells[:, 0], cells[:, 1])
    sides = ((by_cell[:, 1:5] - cells[:, 2:6]).abs() * cells[:, 6:8].repeat(1, 2, 1, 1)).mean()
    turn = functional.cross_entropy(
        by_cell[:, 5:], turns[:, None, None].expand_as(cells[:, 8]), reduction="none"
    )
    turn = (turn * cells[:, 8]).mean()
    return torch.stack([1.5 * pixels[0], 0.4 * pixels[1], 0.5 * pixels[2], 3 * core, 10 * sides, 2 * turn])


def pixel_answers(tones: Tensor, layers: Tensor, trust: Tensor) -> tuple[Tensor, Tensor]:
    """Whether each pixel is handwriting, print and a signature's, and the weight of each answer."""
    signature, note, printed = layers.contiguous().unbind(1)
    written = torch.maximum(signature, note)
    soft = functional.avg_pool2d(torch.stack([written, signature - note], 1), 3, 1, 1)
    # A stroke's blurred edge is the stroke's, unless print lies there.
    pen = (written > 40) | ((soft[:, 0] > 6) & (printed < 25))
    seen = (tones.mean(1) - 0.06).clip(0, 0.6)
    trusted = seen * trust[:, None, None]
    # What is hard, and matters, is print beside a stroke. The edge of a stroke is neither.
    near = functional.max_pool2d(functional.max_pool2d(written[:, None], 4), 5, 1, 2)
    near = functional.interpolate(near, scale_factor=4.0)[:, 0]
    emphasis = torch.where(pen, 0.5 + 1.5 * (written > 90), 0.7 + 1.8 * ((near > 90) & (printed > 90)))
    wanted = torch.stack([pen, printed > 70, soft[:, 1] >= 0], 1)
    return wanted.float(), torch.stack([trusted * emphasis, trusted, seen * pen], 1)


def glancer_losses(model: Glancer, thumbnails: Sequence[Tensor]) -> Tensor:
    """For the whole being clean, and for where it is not."""
    image, share = thumbnails
    strokes, foreign = (image.permute(0, 3, 1, 2) / 255).chunk(2, 1)
    with torch.autocast("cuda", torch.bfloat16, enabled=image.is_cuda):
        whole, by_cell = model(strokes)
    is_clean = share < _CLEAN
    inked, other = (functional.max_pool2d(each, CELL) > 0.15 for each in (strokes, foreign))
    return torch.stack(
        [
            entropy(whole[:, 0].float(), is_clean.float(), (is_clean | (share > _UNCLEAN)).float()),
            4 * entropy(by_cell.float(), other.float(), inked.float()),
        ]
    )
