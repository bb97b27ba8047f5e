"""Trains, or resumes, the stroke network: `python -m sigdesk.training.strokes CORPORA CHECKPOINTS`.

The result replaces the shipped model. The first stage leaves `dutch` out, so `--stages 1` gives a model
that shows what carries over to an unseen corpus.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
import torch

from sigdesk.arrays import Pixels
from sigdesk.methods.strokes.description import SHIPPED
from sigdesk.methods.strokes.norms import SHIPPED_NORMS
from sigdesk.training.strokes.exporting import export
from sigdesk.training.strokes.fitting import Samples, draw, fit
from sigdesk.training.strokes.loss import GENUINE
from sigdesk.training.strokes.network import StrokeNetwork
from sigdesk.training.strokes.norms import measure_norms
from sigdesk.training.strokes.stages import STAGES
from sigdesk.validation.corpora import Corpus, Scan, load_corpora
from sigdesk.validation.panels import read_scan


def _inks(scans: Iterable[Scan]) -> list[Pixels]:
    return [cv2.convertScaleAbs(found.ink, alpha=255) for found in map(read_scan, scans) if found]


def _training_writers(found: Iterable[Corpus]) -> dict[str, list[Samples]]:
    corpora = {}
    for corpus in found:
        writers = [(_inks(writer.genuine), _inks(writer.forged)) for writer in corpus.split("training")]
        corpora[corpus.name] = [samples for samples in writers if len(samples[0]) >= GENUINE and samples[1]]
    return {name: list(writers) for name, writers in corpora.items() if writers}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora")
    parser.add_argument("checkpoints", type=Path, help="a folder, resumed from if it holds any")
    parser.add_argument("--stages", type=int, choices=range(1, len(STAGES) + 1), help="stop after this many")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    found = load_corpora([arguments.corpora])
    corpora, network = _training_writers(found), StrokeNetwork()
    for number, stage in enumerate(STAGES[: arguments.stages]):
        network = fit(
            network, corpora, stage, arguments.checkpoints / f"{number + 1}.pt", arguments.seed + number
        )
    batches = [draw(corpora, stage, np.random.default_rng(n)) for n in range(60)]
    export(network, [(canvases[:1], grid[:1]) for canvases, grid, _ in batches], stage.unit, SHIPPED)
    SHIPPED_NORMS.write_text(json.dumps(asdict(measure_norms(found)), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
