"""Where training starts: a ResNet-18 that has learned photographs, cut down to what ink on paper needs.

Two hundred writers are too few to learn shape from. Many of the channels answer to colour or repeat others on
line drawings, so those that the rest predict best are dropped, and their readers use that prediction.
"""

from collections.abc import Mapping, Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from sigdesk.training.strokes.network import DIMENSIONS, StrokeNetwork, Widths

SOURCE = "timm/resnet18.a1_in1k"
FULL = (Widths(64, 64), Widths(128, 128), Widths(256, 256))
_PAPER, _INK = 2.2, -1.8  # white and near black, as the photographs were standardised

Example = tuple[Tensor, Tensor]


def published_weights() -> dict[str, Tensor]:
    return load_file(hf_hub_download(SOURCE, "model.safetensors"))


@torch.no_grad()
def adopted(published: Mapping[str, Tensor], examples: Sequence[Example]) -> StrokeNetwork:
    """The published network at its full width, reading ink, with batch normalisation folded in.

    Its descriptors start as the principal components of what it sees, and its edge detectors stay fixed.
    """

    def folded(convolution: str, norm: str) -> tuple[Tensor, Tensor]:
        gain = published[f"{norm}.weight"] / (published[f"{norm}.running_var"] + 1e-5).sqrt()
        bias = published[f"{norm}.bias"] - gain * published[f"{norm}.running_mean"]
        return published[f"{convolution}.weight"] * gain[:, None, None, None], bias

    network = StrokeNetwork(FULL)
    weight, bias = folded("conv1", "bn1")
    grey = functional.pixel_unshuffle(functional.pad(weight.sum(1, keepdim=True), (1, 0, 1, 0)), 2)
    _set(network.stem, (_INK - _PAPER) * grey, bias + _PAPER * grey.sum((1, 2, 3)))
    sources = {
        "first": ("conv1", "bn1"),
        "second": ("conv2", "bn2"),
        "shortcut": ("downsample.0", "downsample.1"),
    }
    for name, layer in _convolutions(network.levels).items():
        level, block, part = name.split(".")
        _set(layer, *folded(*(f"layer{int(level) + 1}.{block}.{source}" for source in sources[part])))
    features = _features(network, examples)
    components = torch.linalg.eigh(features.T.cov()).eigenvectors[:, -DIMENSIONS:].T
    _set(network.out, components, -components @ features.mean(0))
    network.stem.requires_grad_(False)
    network.levels[0].requires_grad_(False)
    return network


@torch.no_grad()
def narrowed(full: StrokeNetwork, widths: Sequence[Widths], examples: Sequence[Example]) -> StrokeNetwork:
    """Keeps the most telling channels, with descriptors as near the full network's as they allow."""
    seen: dict[str, list[Tensor]] = {}

    def note(name: str, maps: Tensor) -> None:
        rows = maps.relu().permute(0, 2, 3, 1).flatten(0, 2)
        seen.setdefault(name, []).append(rows[:: len(rows) // 500 + 1].clone())

    layers = _convolutions(full.levels)
    hooks = [
        layer.register_forward_pre_hook(lambda _, x, n=name: note(n, x[0])) for name, layer in layers.items()
    ]
    hooks.append(full.levels[2].register_forward_hook(lambda _, __, x: note("3.0.first", x)))
    for example in examples:
        full(*example)
    for hook in hooks:
        hook.remove()
    inputs = {name: torch.cat(rows).double() for name, rows in seen.items()}

    # A level's blocks add to the same channels, so they must all keep the same ones.
    outer = [
        _telling(
            torch.cat(
                [inputs[f"{n}.1.first"], inputs[f"{n + 1}.0.first"], *[inputs["0.0.first"]] * (n == 0)]
            ),
            w.outer,
        )
        for n, w in enumerate(widths)
    ]
    network = StrokeNetwork(widths)
    _set(network.stem, *(values[outer[0]] for values in full.stem.parameters()))
    for name, layer in _convolutions(network.levels).items():
        number, block, part = name.split(".")
        level = int(number)
        inner = _telling(inputs[f"{level}.{block}.second"], widths[level].inner)
        before = outer[level if block == "1" else max(level - 1, 0)]
        read, written = {
            "first": (before, inner),
            "second": (inner, outer[level]),
            "shortcut": (before, outer[level]),
        }[part]
        weight, bias = _reading(layers[name], inputs[name], read)
        _set(layer, weight[written], bias[written])

    features = functional.pad(_features(network, examples), (0, 1), value=1).double()
    wanted = full.out(_features(full, examples)).double()
    ridge = 1e-3 * len(features) * torch.eye(features.shape[1])
    solution = torch.linalg.solve(features.T @ features + ridge, features.T @ wanted)
    _set(network.out, solution[:-1].T, solution[-1])
    return network


def _features(network: StrokeNetwork, examples: Sequence[Example]) -> Tensor:
    return torch.cat([network.features(*example).flatten(0, 1) for example in examples])


def _convolutions(module: nn.Module) -> dict[str, nn.Conv2d]:
    return {name: layer for name, layer in module.named_modules() if isinstance(layer, nn.Conv2d)}


def _set(layer: nn.Conv2d | nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.load_state_dict({"weight": weight, "bias": bias})


def _telling(values: Tensor, count: int) -> Tensor:
    """Picks columns one by one, each the one that explains most of what the earlier ones leave."""
    left, chosen = values.T.cov(), torch.zeros(values.shape[1], dtype=torch.bool)
    for _ in range(count):
        best = (left.square().sum(0) / (left.diag() + 1e-9)).masked_fill(chosen, -1).argmax()
        left = left - left[best].outer(left[best]) / (left[best, best] + 1e-9)
        chosen[best] = True
    return chosen


def _reading(layer: nn.Conv2d, values: Tensor, kept: Tensor) -> tuple[Tensor, Tensor]:
    """The layer's weight and bias if it predicts its inputs, by least squares, from the kept ones."""
    covariance, mean = values.T.cov() + 1e-6 * torch.eye(len(kept)), values.mean(0)
    prediction = torch.linalg.solve(covariance[kept][:, kept], covariance[kept])
    weight, bias = (each.double() for each in layer.parameters())
    bias = functional.linear(mean - mean[kept] @ prediction, weight.sum((2, 3)), bias)
    return torch.einsum("oiyx,ki->okyx", weight, prediction), bias
