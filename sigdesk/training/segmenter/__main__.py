"""python -m sigdesk.training.segmenter CORPORA CHECKPOINT: train, or resume, and export."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sigdesk.arrays import Pixels
from sigdesk.package_data import data_path
from sigdesk.scans.segmenter import MODEL, padded
from sigdesk.training.segmenter.material import Sheet, as_bytes, load_pens, load_sheets
from sigdesk.training.segmenter.network import Segmenter
from sigdesk.training.segmenter.scenes import batch

SEED = 5
STEPS = 10_000
_LEARNING_RATES = {0: 4e-5, 99: 4e-3, 7_250: 2.3e-3, STEPS: 0.0}
_SAVE_EVERY = 250
_HARVEST_EVERY = 3_000


def loss(outputs: tuple[Tensor, Tensor], layers: Tensor, weights: Tensor, boxes: Tensor) -> Tensor:
    """Its three parts: pixels, cores, and the distances to a box's sides."""
    pixels, cells = (output.float() for output in outputs)
    entropy = functional.binary_cross_entropy_with_logits
    # Losing the writer's ink costs more than keeping a little print.
    by_pixel = entropy(pixels, layers, weights * (1 + layers[:, :1]), reduction="sum") / weights.sum()
    core, distances = boxes[:, :1], boxes[:, 1:5]
    by_core = entropy(cells[:, :1], core, boxes[:, 5:] * (1 + core))
    # A far side is out of sight, so errors count relative to the distance.
    by_side = (core * (cells[:, 1:] - distances).abs() / (distances.abs() + 0.5)).sum() / (core.sum() + 1)
    return torch.stack([by_pixel, 3 * by_core, 0.3 * by_side])


@torch.no_grad()
def harvest(model: Segmenter, sheets: list[Sheet]) -> list[Pixels]:
    """The real letters' signatures as the network so far cleans them, to be laid over other print."""
    model.eval()
    pens = []
    for sheet in sheets:
        for left, top, right, bottom in sheet.boxes.astype(int):
            marks = sheet.marks[max(top - 4, 0) : bottom + 4, max(left - 4, 0) : right + 4] / np.float32(255)
            logits = model(torch.from_numpy(padded(marks)))[0]
            pen = logits[0, 0, : marks.shape[0], : marks.shape[1]].sigmoid().numpy()
            labels = cv2.connectedComponents((marks > 0.1).view(np.uint8))[1].astype(np.intp)
            votes = np.bincount(labels.ravel(), pen.ravel()) / np.maximum(np.bincount(labels.ravel()), 1)
            ink = marks * np.where(votes[labels] > 0.9, True, (votes[labels] > 0.25) & (pen > 0.4))
            if ink.sum() > 0.4 * marks.sum():
                pens.append(as_bytes(ink))
    model.train()
    return pens


def export(model: Segmenter) -> None:
    sides = {2: 16 * torch.export.Dim("rows"), 3: 16 * torch.export.Dim("columns")}
    program = torch.onnx.export(
        model.eval().to(memory_format=torch.contiguous_format),  # type: ignore[call-overload]
        (torch.zeros(1, 1, 64, 96),),
        input_names=["marks"],
        output_names=["pixels", "cells"],
        dynamic_shapes=(sides,),
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with this machine's paths
    program.save(data_path(MODEL), external_data=False)


def train(corpora: Path, checkpoint: Path) -> Segmenter:
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    random = np.random.default_rng(SEED)
    pens, sheets = load_pens(corpora, random), load_sheets(corpora / "letters", random)
    model = Segmenter().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    first, harvested, recent = 0, [], torch.zeros(3)
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        first, harvested = saved["step"], [pen.numpy() for pen in saved["harvested"]]
    for step in range(first, STEPS):
        if step and step % _HARVEST_EVERY == 0:
            harvested = harvest(model, sheets)
        random = np.random.default_rng([SEED, step])
        sources = {**pens, "letters": harvested} if harvested else pens
        marks, *targets = map(torch.from_numpy, batch(sheets, sources, random))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = model(marks)
        parts = loss(outputs, *targets)
        optimiser.param_groups[0]["lr"] = float(
            np.interp(step, list(_LEARNING_RATES), list(_LEARNING_RATES.values()))
        )
        optimiser.zero_grad()
        parts.sum().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        recent += parts.detach() / _SAVE_EVERY
        if (step + 1) % _SAVE_EVERY == 0:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "step": step + 1}
            partial = checkpoint.with_suffix(".partial")
            torch.save({**state, "harvested": [torch.from_numpy(pen) for pen in harvested]}, partial)
            partial.replace(checkpoint)
            print(f"step {step + 1} of {STEPS}: losses {recent.numpy().round(3)}", flush=True)
            recent.zero_()
    trained: Segmenter = model
    return trained


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora and `letters`")
    parser.add_argument("checkpoint", type=Path, help="resumed from, if it exists")
    arguments = parser.parse_args()
    export(train(arguments.corpora, arguments.checkpoint))
