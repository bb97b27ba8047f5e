"""Makes a new writer of an inked hand, by one distortion that all its samples share.

Each sample also gets a small one of its own, as if it had been signed on another day.
"""

from math import pi, radians
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from sigdesk.methods.strokes.frame import UNIT
from sigdesk.training.strokes.inking import SHEET, Inked

CANVAS = (352, 256)
"""Width and height. The odd sprawling sample loses its tips."""
_POINTS = 128
_MARGIN = 9
_GRID = 4  # pixels between the places where the distortion is worked out
_WAVES = 8


class Distortion(NamedTuple):
    """Standard deviations."""

    turn: float
    """In degrees."""
    slant: float
    aspect: float
    scale: float
    ripple: float
    """The slope of a smooth displacement."""
    wavelength: float
    """That displacement's shortest, in pixels."""


_WRITER = Distortion(turn=10, slant=0.2, aspect=0.12, scale=0.1, ripple=0.1, wavelength=110)
_DAY = Distortion(turn=4, slant=0.03, aspect=0.02, scale=0.025, ripple=0.015, wavelength=160)


class Batch(NamedTuple):
    canvases: Tensor
    """(hands × samples, 1, height, width)."""
    pixels: Tensor
    """(hands × samples, points, 2), on the canvases."""
    points: Tensor
    """(hands, samples, points, 2): the same points in frame units."""


def new_writers(inked: Inked) -> Batch:
    hands, samples = inked.occasions.shape
    mirror = torch.where(torch.rand(hands, 1, 2) < 0.35, -1.0, 1.0)
    shared = [_linear(hands, _WRITER) * mirror, *_waves(hands, _WRITER)]
    shared = [each.repeat_interleave(samples, 0) for each in shared]
    linear = _linear(hands * samples, _DAY) @ shared[0]
    own = _waves(hands * samples, _DAY)
    numbers, phases, heights = (torch.cat(pair, 2) for pair in zip(shared[1:], own, strict=True))

    def displacement(places: Tensor) -> Tensor:
        return torch.sin(places @ numbers + phases) @ heights.mT

    # Pixels are fetched through the distortion, so points must go through its inverse.
    centre, size = _pair(SHEET) / 2, _pair(CANVAS)
    drawn = undone = inked.pixels.flatten(0, 1) - centre
    for _ in range(5):
        undone = drawn - displacement(undone)
    placed = undone @ linear.mT
    corners = _corners(placed, size)
    pixels = _evenly_within(placed - corners, size)

    steps = (torch.arange(side // _GRID + 1) * (side - 1) / (side // _GRID) for side in CANVAS)
    grid = torch.stack(torch.meshgrid(*steps, indexing="xy"), 2)
    source = (grid.flatten(0, 1) + corners) @ torch.linalg.inv_ex(linear)[0].mT
    source = (source + displacement(source) + 0.5) / centre
    source = functional.interpolate(
        source.mT.unflatten(2, grid.shape[:2]), CANVAS[::-1], mode="bilinear", align_corners=True
    )
    sheets = inked.canvases.flatten(0, 1)[:, None] / 255
    canvases = functional.grid_sample(sheets, source.permute(0, 2, 3, 1), "bicubic", align_corners=False)
    return Batch(canvases.clamp(0, 1), pixels, ((pixels + corners) / UNIT).view(hands, samples, -1, 2))


def _pair(values: tuple[int, int]) -> Tensor:
    return torch.stack([torch.full((), float(value)) for value in values])


def _linear(count: int, spread: Distortion) -> Tensor:
    turn, slant, aspect, scale = torch.randn(4, count)
    cos, sin = (each(turn * radians(spread.turn)) for each in (torch.cos, torch.sin))
    wide, high = (torch.exp(scale * spread.scale + sign * aspect * spread.aspect) for sign in (1, -1))
    slant = slant * spread.slant
    rows = cos * wide, (cos * slant - sin) * high, sin * wide, (sin * slant + cos) * high
    return torch.stack(rows, 1).view(count, 2, 2)


def _waves(count: int, spread: Distortion) -> tuple[Tensor, Tensor, Tensor]:
    """Wave numbers, phases and heights, each (count, 1 or 2, waves)."""
    number = 2 * pi / spread.wavelength * torch.exp(-torch.rand(count, 1, _WAVES))
    direction, phases = 2 * pi * torch.rand(2, count, 1, _WAVES)
    slopes = torch.randn(count, 2, _WAVES) * spread.ripple * 2 / _WAVES**0.5
    return number * torch.cat([direction.cos(), direction.sin()], 1), phases, slopes / number


def _corners(places: Tensor, size: Tensor) -> Tensor:
    """Where each canvas starts. The ink mostly lies against its edges, as it does on the program's."""
    low, high = places.amin(1, keepdim=True) - _MARGIN, places.amax(1, keepdim=True) + _MARGIN
    room = size - (high - low)
    share = torch.where(room > 0, (3 * torch.rand_like(room) - 1).clamp(0, 1), 0.5)
    return low - room * share


def _evenly_within(pixels: Tensor, size: Tensor) -> Tensor:
    """An even sample, in order, of the points that lie on the canvas."""
    counts = ((pixels >= 0) & (pixels < size)).all(2).cumsum(1).float()
    wanted = (torch.arange(_POINTS) + 0.5) / _POINTS * counts[:, -1:]
    return pixels.take_along_dim(torch.searchsorted(counts, wanted)[..., None], 1).clamp(min=0)
