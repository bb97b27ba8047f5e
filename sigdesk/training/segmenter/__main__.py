"""Trains the segmenter, or resumes its training, and writes it to a folder. The shipped one is left alone."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from sigdesk.scans.segmenter import MODEL
from sigdesk.training.segmenter.fitting import SEED, export, train
from sigdesk.training.segmenter.material import load_stock

STEPS = 21_000

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the five corpora and `letters`")
    parser.add_argument("conditions", type=Path, help="holds `short`, `screens`, `pen-paths` and `cheques`")
    parser.add_argument("fonts", type=Path, help="holds the folders `type` and `hand`")
    parser.add_argument("output", type=Path, help=f"the folder for the checkpoint and {MODEL}")
    parser.add_argument("--steps", type=int, default=STEPS)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    options.output.mkdir(parents=True, exist_ok=True)
    stock = load_stock(options.corpora, options.conditions, options.fonts, np.random.default_rng(SEED))
    model = train(stock, options.output / "segmenter.pt", options.steps, partial(print, flush=True))
    export(model, options.output / MODEL)
