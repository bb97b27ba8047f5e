"""Trains the segmenter and the glancer, and writes them to a folder. The shipped ones are left alone."""

import argparse
import os
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from sigdesk.training.segmenter.exporting import export, make_quick
from sigdesk.training.segmenter.fitting import SEED, Lessons, train
from sigdesk.training.segmenter.material import load_stock

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the five corpora and `letters`")
    parser.add_argument("conditions", type=Path, help="holds `short`, `screens`, `pen-paths` and `cheques`")
    parser.add_argument("fonts", type=Path, help="holds the folders `type`, `hand` and `logo`")
    parser.add_argument("output", type=Path, help="the folder for the weights and the two networks")
    parser.add_argument("--minutes", type=float, default=8)
    parser.add_argument("--pixels", type=int, default=1_600_000, help="in a batch; 150000 suits a CPU")
    parser.add_argument("--workers", type=int, default=max((os.cpu_count() or 1) - 2, 1))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    stock = load_stock(options.corpora, options.conditions, options.fonts, np.random.default_rng(SEED))
    lessons, checkpoint = Lessons(stock, options.pixels), options.output / "weights.pt"
    trainer = train(lessons, options.workers, 60 * options.minutes, checkpoint, partial(print, flush=True))
    export(trainer.segmenter, trainer.glancer, options.output)
    make_quick(options.output, list(islice(Lessons(stock, 150_000), 60)))
