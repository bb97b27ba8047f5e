"""Trains, or resumes, the stroke network: `python -m sigdesk.training.strokes CORPORA CHECKPOINTS`.

The result replaces the shipped model.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import asdict, replace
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
from sigdesk.training.strokes.norms import measure_norms
from sigdesk.training.strokes.pretrained import adopted, narrowed, published_weights
from sigdesk.training.strokes.stages import PUPIL, PUPIL_WIDTHS, TEACHER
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
    parser.add_argument("--without", metavar="CORPUS", help="leave this out, to see what carries over to it")
    parser.add_argument("--length", type=float, default=1.0, help="multiplies the number of steps")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    folder, seed = arguments.checkpoints, arguments.seed
    folder.mkdir(parents=True, exist_ok=True)
    every = load_corpora([arguments.corpora])
    found = [corpus for corpus in every if corpus.name != arguments.without]
    if arguments.without and len(found) == len(every):
        parser.error(f"there is no corpus named {arguments.without}")
    corpora = _training_writers(found)
    batches = [draw(corpora, np.random.default_rng(n)) for n in range(100)]
    examples = [(canvases[:1], pixels[:1]) for canvases, pixels, _ in batches]
    first, second = (replace(each, steps=round(each.steps * arguments.length)) for each in (TEACHER, PUPIL))
    teacher = fit(adopted(published_weights(), examples), corpora, first, folder / "teacher.pt", seed)
    pupil = narrowed(teacher, PUPIL_WIDTHS, examples)
    export(fit(pupil, corpora, second, folder / "pupil.pt", seed + 1, teacher), examples, SHIPPED)
    SHIPPED_NORMS.write_text(json.dumps(asdict(measure_norms(found)), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
