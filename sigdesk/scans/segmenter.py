"""Runs the small network that tells handwriting from print and marks where signatures are."""

from typing import NamedTuple

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.networks import network
from sigdesk.package_data import data_path

MODEL = "segmenter.onnx"
CELL = 8
DISTANCE_UNIT = 64


class Segmentation(NamedTuple):
    pen: Floats
    """For each pixel, the probability that it holds handwriting. Meaningless on blank paper."""
    printed: Floats
    """The same for print. Both are high where a stroke crosses print."""
    core: Floats
    """For each cell, the probability that it lies in the middle of a signature."""
    sides: Floats
    """(4, rows, columns): from each cell's centre to that signature's left, top, right and bottom."""


def padded(marks: Floats) -> Floats:
    height, width = marks.shape
    return np.pad(marks.astype(np.float32), ((0, -height % 16), (0, -width % 16)))[None, None]


def segment(marks: Floats) -> Segmentation:
    """`marks` run from 0 for paper to 1, at a scale where small type is about 10 pixels high."""
    pixels, cells = network(data_path(MODEL)).run(None, {"marks": padded(marks)})
    pen, printed = _probability(pixels[0, :, : marks.shape[0], : marks.shape[1]])
    return Segmentation(pen, printed, _probability(cells[0, 0]), cells[0, 1:] * DISTANCE_UNIT)


def _probability(logits: Floats) -> Floats:
    probability: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return probability
