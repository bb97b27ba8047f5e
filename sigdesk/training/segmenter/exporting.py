"""Writes the segmenter and the glancer as ONNX files."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import NodeProto
from torch import nn

from sigdesk.scans.clean.glance import GLANCER, THUMBNAIL
from sigdesk.scans.segmenter import MODEL, brought_out
from sigdesk.training.quantising import quantise
from sigdesk.training.segmenter.network import Glancer, Segmenter
from sigdesk.training.segmenter.windows import Lesson


def export(segmenter: Segmenter, glancer: Glancer, folder: Path) -> None:
    sides = {2: 32 * torch.export.Dim("rows"), 3: 32 * torch.export.Dim("columns")}
    _write(segmenter, folder / MODEL, (3, 96, 128), ["darkness", "pixels", "cells"], (sides,))
    _write(glancer, folder / GLANCER, (1, *THUMBNAIL), ["thumbnail", "clean", "cells"], None)


def make_quick(folder: Path, lessons: Sequence[Lesson]) -> None:
    """Rounds the exported networks to 8 bits, in the ranges that these lessons show."""
    windows = (batch[0][0, ..., :3].transpose(2, 0, 1) for lesson in lessons for batch in lesson[:2])
    thumbnails = (image[..., 0] / np.float32(255) for lesson in lessons for image in lesson.glancing[0])
    examples = {
        MODEL: ({"darkness": brought_out(window[None].astype(np.float32))} for window in windows),
        GLANCER: ({"thumbnail": thumbnail[None, None]} for thumbnail in thumbnails),
    }
    for name, own in examples.items():
        quantise(folder / name, folder / name, own, _before_the_heads)


def _before_the_heads(nodes: Sequence[NodeProto]) -> list[str]:
    """In 8 bits, the answers themselves would place a box only to the nearest few pixels."""
    answers: set[str] = set()
    for node in nodes:
        if any(name in answers or name.startswith(("pixels.", "cells.", "verdict.")) for name in node.input):
            answers.update(node.output)
    return [node.name for node in nodes if answers.isdisjoint(node.output)]


def _write(model: nn.Module, path: Path, shape: tuple[int, ...], names: list[str], varying: Any) -> None:
    """`names` are the input's, then the outputs'."""
    program = torch.onnx.export(
        deepcopy(model).eval().to("cpu", memory_format=torch.contiguous_format),  # type: ignore[call-overload]
        (torch.zeros(1, *shape),),
        input_names=names[:1],
        output_names=names[1:],
        dynamic_shapes=varying,
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with this machine's paths
    program.save(path, external_data=False)
