"""Trains, or resumes, the stroke network: `python -m sigdesk.training.strokes CORPORA CONDITIONS FOLDER`.

The result stays in FOLDER, for `sigdesk.training.calibrate` to measure.
"""

import json
from argparse import ArgumentParser
from dataclasses import asdict, replace
from pathlib import Path

import cv2

from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.training.strokes.exporting import export, imported
from sigdesk.training.strokes.fitting import examples_of, fit
from sigdesk.training.strokes.material import load_material
from sigdesk.training.strokes.norms import measure_norms
from sigdesk.training.strokes.pretrained import adopted, narrowed, published_weights
from sigdesk.training.strokes.stages import CONTINUED, PUPIL, PUPIL_WIDTHS, TEACHER
from sigdesk.validation.corpora import load_corpora


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora")
    parser.add_argument("conditions", type=Path, help="the folder that holds pen-paths, short and screens")
    parser.add_argument("folder", type=Path, help="for the result, and checkpoints to resume from")
    parser.add_argument("--start", type=Path, metavar="ONNX", help="go on from this trained network")
    parser.add_argument("--without", metavar="CORPUS", help="leave this out, to see what carries over to it")
    parser.add_argument("--length", type=float, default=1.0, help="multiplies the number of steps")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    folder, seed = arguments.folder, arguments.seed
    folder.mkdir(parents=True, exist_ok=True)
    every = load_corpora([arguments.corpora])
    found = [corpus for corpus in every if corpus.name != arguments.without]
    if arguments.without and len(found) == len(every):
        parser.error(f"there is no corpus named {arguments.without}")
    material = load_material(found, arguments.conditions)
    examples = examples_of(material)
    first, second, continued = (
        replace(each, steps=round(each.steps * arguments.length)) for each in (TEACHER, PUPIL, CONTINUED)
    )
    if arguments.start:
        trained = fit(imported(arguments.start), material, continued, folder / "continued.pt", seed)
    else:
        teacher = fit(adopted(published_weights(), examples), material, first, folder / "teacher.pt", seed)
        pupil = narrowed(teacher, PUPIL_WIDTHS, examples)
        trained = fit(pupil, material, second, folder / "pupil.pt", seed + 1, teacher)
    network = Network(folder / SHIPPED.path.name)
    export(trained, examples, network.path)
    norms = asdict(measure_norms(found, network))
    network.norms_path.write_text(json.dumps(norms, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
