"""A small network's look at a thumbnail, which is all that a clean crop needs."""

from math import ceil, exp
from pathlib import Path

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.networks import network
from sigdesk.scans.ink import resized

GLANCER = "glancer.onnx"
"""It lies beside the segmenter that it was trained with."""
THUMBNAIL = (80, 160)


def odds_of_clean(ink: Floats, segmenter: Path) -> float:
    """The odds that cropped ink is one signature and nothing else."""
    given = {"thumbnail": thumbnail(ink)[None, None] / np.float32(255)}
    return exp(min(network(segmenter.with_name(GLANCER)).run(["clean"], given)[0][0, 0], 30))


def thumbnail(ink: Floats) -> Pixels:
    """Cropped ink at the top left of a `THUMBNAIL`, stretched halfway to its proportions."""
    rows, columns = THUMBNAIL
    stretch = (ink.shape[1] / ink.shape[0] * rows / columns) ** 0.5
    width, height = ceil(columns * min(stretch, 1)), ceil(rows / max(stretch, 1))
    step = max(min(ink.shape[1] // width, len(ink) // height), 1)  # whole steps are far quicker
    small = cv2.resize(resized(ink, 1 / step), (width, height), interpolation=cv2.INTER_AREA)
    small = cv2.convertScaleAbs(small, alpha=255 / max(float(small.max()), 1e-6))
    return cv2.copyMakeBorder(small, 0, rows - height, 0, columns - width, cv2.BORDER_CONSTANT)
