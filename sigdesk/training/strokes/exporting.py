"""Saves the network as ONNX, with 8-bit convolutions."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor

from sigdesk.training.quantising import quantise
from sigdesk.training.strokes.network import StrokeNetwork, Widths


def imported(path: Path) -> StrokeNetwork:
    """An exported network, to go on training from. Its weights keep the rounding of the export."""
    stored = {each.name: torch.tensor(to_array(each)) for each in onnx.load(path).graph.initializer}
    shapes = [stored[f"levels.{level}.0.second.weight_quantized"].shape[:2] for level in range(3)]
    network = StrokeNetwork([Widths(*shape) for shape in shapes])
    (matrix,) = (values for name, values in stored.items() if name.startswith("onnx::MatMul"))
    state = {"out.weight": matrix.T, "out.bias": stored["out.bias"]}
    for name in network.state_dict().keys() - state.keys():
        scale = stored[f"{name}_scale" if name.endswith("weight") else f"{name}_quantized_scale"]
        state[name] = (stored[f"{name}_quantized"].transpose(0, -1) * scale).transpose(0, -1)
    network.load_state_dict(state)
    return network


def export(network: StrokeNetwork, examples: Sequence[tuple[Tensor, Tensor]], path: Path) -> None:
    """The examples, one canvas and its points each, set the range of every 8-bit value."""
    inputs = [{"canvas": canvas.numpy(), "points": points.numpy()} for canvas, points in examples]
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
        quantise(exact, path, inputs, _convolutions)


def _convolutions(nodes: Sequence[onnx.NodeProto]) -> list[str]:
    return [node.name for node in nodes if node.name.startswith(("/stem", "/Relu", "/MaxPool", "/levels"))]
