"""Rounds a network's convolutions to 8 bits, in which they run up to twice as fast."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace

import onnx

from sigdesk.arrays import Floats
from sigdesk.networks import runtime


def quantise(
    exact: Path,
    path: Path,
    examples: Iterable[Mapping[str, Floats]],
    chosen: Callable[[Sequence[onnx.NodeProto]], list[str]],
) -> None:
    """The examples set the range of every 8-bit value. `chosen` names the nodes to round."""
    runtime()
    from onnxruntime import quantization

    model, inputs = onnx.load(exact), iter(examples)
    quantization.quantize_static(
        model,
        path,
        SimpleNamespace(get_next=lambda: next(inputs, None)),
        per_channel=True,
        reduce_range=True,  # or sums overflow on processors without VNNI, and results would differ
        activation_type=quantization.QuantType.QUInt8,
        nodes_to_quantize=chosen(model.graph.node),
    )
