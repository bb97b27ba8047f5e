"""Runs the network that tells signatures from other handwriting and from print, and one from the next."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Pixels
from sigdesk.lazy import lazy
from sigdesk.networks import network
from sigdesk.package_data import data_path
from sigdesk.scans.ink import darkness, resized

MODEL = "segmenter.onnx"
SHIPPED = data_path(MODEL)
CELL = 8
DISTANCE_UNIT = 64
_STRIDE = 32
_UPRIGHT_ODDS = 25  # against any one turn, in training


def brought_out(dark: Any) -> Any:
    """Darkness (0–255), in an array or a tensor, as the network takes it: 0 to 1, with pale ink raised."""
    return 1.25 - 0.3125 / (dark / 255 + 0.25)


_TONES = brought_out(np.arange(256, dtype=np.float32))


@dataclass(frozen=True, eq=False)
class View:
    """What the network sees in an image at one scale. Places and boxes are in the view's own pixels."""

    scale: float
    """The view's pixels for each of the image's."""
    tones: Floats
    """How dark each pixel is, from 0 to 1. The answers mean nothing on blank paper."""
    pixel_logits: Floats
    cell_outputs: Floats

    @classmethod
    def of(cls, pixels: Pixels, scale: float, segmenter: Path = SHIPPED) -> "View":
        step = max(1, min(int(1 / scale), *pixels.shape[:2]))  # whole steps are far quicker
        dark = darkness(resized(resized(pixels, 1 / step), scale * step))
        height, width = dark.shape[:2]
        given = np.zeros((1, 3, height + -height % _STRIDE, width + -width % _STRIDE), np.float32)
        tones = cv2.LUT(dark, _TONES)
        given[0, :, :height, :width] = tones if dark.ndim == 2 else tones.transpose(2, 0, 1)
        by_pixel, by_cell = network(segmenter).run(None, {"darkness": given})
        tones = tones if dark.ndim == 2 else cv2.cvtColor(tones, cv2.COLOR_RGB2GRAY)
        return cls(scale, tones, by_pixel[0, :, :height, :width], by_cell[0])

    @lazy
    def pen(self) -> Floats:
        """For each pixel, the probability that it holds handwriting."""
        return _probability(self.pixel_logits[0])

    @lazy
    def printed(self) -> Floats:
        """The same for print that could hide a stroke. Both are high where a stroke crosses it."""
        return _probability(self.pixel_logits[1])

    @lazy
    def signed(self) -> Floats:
        """The probability that handwriting at each pixel is part of a signature."""
        return _probability(self.pixel_logits[2])

    @lazy
    def cores(self) -> Floats:
        """For each cell, the probability that it lies in the middle of a signature."""
        return _probability(self.cell_outputs[0])

    def boxes_at(self, rows: Integers, columns: Integers) -> Floats:
        """(n, 4): the left, top, right and bottom of the signature that each of these cells belongs to."""
        centres = (np.stack([columns, rows] * 2, 1) + 0.5) * CELL
        boxes: Floats = centres + self.cell_outputs[1:5, rows, columns].T * DISTANCE_UNIT * (-1, -1, 1, 1)
        return boxes

    @lazy
    def turns(self) -> Floats:
        """The marks' votes, summing to 1, that 0, 1, 2 or 3 quarter turns clockwise set them upright."""
        odds = np.exp(self._turn_logits)
        odds[0] /= _UPRIGHT_ODDS
        return np.asarray((odds / odds.sum(0)).mean(1) if odds.size else (1.0, 0, 0, 0))

    @property
    def uprightness(self) -> float:
        """The marks' mean log odds of lying upright, not upside down. Votes alone are too often near 1."""
        logits = self._turn_logits
        return float((logits[0] - logits[2]).clip(-15, 15).mean()) if logits.size else 0.0

    @lazy
    def _turn_logits(self) -> Floats:
        inked = cv2.dilate(self.tones, np.ones((CELL, CELL), np.uint8))[CELL // 2 :: CELL, CELL // 2 :: CELL]
        rows, columns = np.nonzero(inked > 0.3)
        return np.asarray(self.cell_outputs[5:, rows, columns].clip(-30, 30))

    def places(self, x: Integers, y: Integers) -> tuple[Integers, Integers]:
        """The columns and rows of the view that show these pixels of the image."""
        height, width = self.tones.shape
        columns, rows = (((place + 0.5) * self.scale).astype(np.intp) for place in (x, y))
        return columns.clip(0, width - 1), rows.clip(0, height - 1)

    def sampled(self, answers: Floats, x: Integers, y: Integers) -> Floats:
        """`answers` at pixels of the image. A stroke's faint edge takes the answer for its middle."""
        columns, rows = self.places(x, y)
        weights = self.tones**2 + 1e-6
        total, weight = (
            cv2.GaussianBlur(each, (3, 3), 0.55)[rows, columns] for each in (answers * weights, weights)
        )
        means: Floats = total / weight
        return means


def _probability(logits: Floats) -> Floats:
    probability: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return probability
