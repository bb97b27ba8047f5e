"""Saves the network as ONNX, with 8-bit convolutions, which run twice as fast."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import onnx
import torch
from torch import Tensor

from sigdesk.networks import runtime
from sigdesk.training.strokes.network import StrokeNetwork


def export(network: StrokeNetwork, examples: Sequence[tuple[Tensor, Tensor]], path: Path) -> None:
    """The examples, one canvas and its points each, set the range of every 8-bit value."""
    runtime()
    from onnxruntime import quantization

    inputs = iter([{"canvas": canvas.numpy(), "points": points.numpy()} for canvas, points in examples])
    with TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx"
        torch.onnx.export(
            network.eval(),
            examples[0],
            exact,
            input_names=["canvas", "points"],
            output_names=["descriptors"],
            dynamic_axes={"canvas": {2: "height", 3: "width"}, "points": {1: "points"}},
            dynamo=False,
        )
        names = [node.name for node in onnx.load(exact).graph.node]
        quantization.quantize_static(
            exact,
            path,
            SimpleNamespace(get_next=lambda: next(inputs, None)),
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI, and results would differ
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_quantize=[
                name for name in names if name.startswith(("/stem", "/Relu", "/MaxPool", "/levels"))
            ],
        )
