"""Writes the segmenter and the glancer as ONNX files."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from torch import nn

from sigdesk.scans.clean.glance import GLANCER, THUMBNAIL
from sigdesk.scans.segmenter import MODEL
from sigdesk.training.segmenter.network import Glancer, Segmenter


def export(segmenter: Segmenter, glancer: Glancer, folder: Path) -> None:
    sides = {2: 32 * torch.export.Dim("rows"), 3: 32 * torch.export.Dim("columns")}
    _write(segmenter, folder / MODEL, (3, 96, 128), ["darkness", "pixels", "cells"], (sides,))
    _write(glancer, folder / GLANCER, (1, *THUMBNAIL), ["thumbnail", "clean", "cells"], None)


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
