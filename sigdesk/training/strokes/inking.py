"""Draws one writer's samples, each with its own pen and scanner, in the network's frame."""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.frame import UNIT, centre_line, to_frame
from sigdesk.methods.strokes.grain import with_stair_steps
from sigdesk.simulate.pens import any_pen
from sigdesk.training.strokes.material import Material, Sample
from sigdesk.training.strokes.stages import SHARES

SHEET = (480, 320)
"""The width and height that a sample is drawn on, with its centre in the middle."""
_POINTS = 256
_UNTOUCHED = 0.15  # the share of scans that keep their own pen and scanner
_REINKED = 0.7  # of the rest; the others keep their own line, made broader or narrower


class Inked(NamedTuple):
    """One hand's samples, as `Hand.choose` orders them. Several hands stack along a first axis."""

    canvases: Tensor
    """(samples, height, width), from 0 for paper to 255."""
    pixels: Tensor
    """(samples, points, 2), along the strokes."""
    occasions: Tensor
    imitated: Tensor


def inked_hand(material: Material, rng: np.random.Generator) -> Inked:
    shares = np.array([SHARES.get(name, 1.0) for name in material])
    hands = list(material.values())[rng.choice(len(shares), p=shares / shares.sum())]
    hand = hands[int(rng.integers(len(hands)))]
    samples, occasions = hand.choose(rng)
    canvases = [_framed(_inked(sample, rng)) for sample in samples]
    pixels = [centre_line(canvas, _POINTS) for canvas in canvases]
    drawn = np.stack([cv2.convertScaleAbs(canvas, alpha=255) for canvas in canvases])
    return Inked(*map(torch.as_tensor, (drawn, np.stack(pixels), occasions, hand.imitated)))


def _framed(ink: Floats) -> Floats:
    to_sheet = to_frame(ink)[0] * UNIT
    to_sheet[:, 2] += np.divide(SHEET, 2)
    return cv2.warpAffine(ink, to_sheet, SHEET)


def _other_width(ink: Floats, rng: np.random.Generator) -> Floats:
    choice = rng.random()
    if choice < 0.4:
        size = int(rng.choice([2, 2, 2, 3, 3, 4]))
        nib = cv2.getStructuringElement(cv2.MORPH_RECT if size == 2 else cv2.MORPH_ELLIPSE, (size, size))
        return cv2.dilate(ink, nib)
    if choice < 0.65:
        # Narrow each stroke toward its own crest, so that thin strokes survive.
        soft = cv2.GaussianBlur(ink, (0, 0), 1.2)
        crest = soft / (cv2.dilate(soft, np.ones((5, 5), np.uint8)) + 1e-3)
        cut = rng.uniform(0.4, 0.75)
        narrowed: Floats = ink * np.clip((crest - cut) * 4, 0, 1)
        return narrowed
    return ink


def _clutter(ink: Floats, rng: np.random.Generator) -> Floats:
    """What cleaning leaves on a real page: a piece of rule, a few letters, a gap where print crossed."""
    height, width = ink.shape
    marks = np.zeros(ink.shape, np.uint8)
    x, y = int(rng.uniform(0, 0.8) * width), int(rng.uniform(0.2, 1) * height)
    if rng.random() < 0.5:
        end = (x + int(rng.uniform(0.1, 0.7) * width), y + int(rng.normal(0, 3)))
        cv2.line(marks, (x, y), end, 255, int(rng.integers(2, 5)))
    else:
        text = "".join(rng.choice(list("aeSincrlytoudmRPJ.,"), rng.integers(1, 5)))
        cv2.putText(marks, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.6, 1.1), 255, 2)
    if rng.random() < 0.5:
        return np.maximum(ink, marks.astype(np.float32) / 255)
    erased: Floats = ink * (cv2.dilate(marks, np.ones((3, 3), np.uint8)) == 0)
    return erased


def _faxed(ink: Floats, rng: np.random.Generator) -> Floats:
    """Coarse and in black and white, so that stair-steps and breaks are not learned as tremor."""
    down = np.exp(rng.uniform(np.log(0.25), np.log(0.8)))
    across = down * rng.choice([1, 2])  # a standard fax has half as many rows as columns to the inch
    size = (int(ink.shape[1] * across) + 1, int(ink.shape[0] * down) + 1)
    return with_stair_steps(ink, size, rng.uniform(0.15, 0.45))


def _inked(sample: Sample, rng: np.random.Generator) -> Floats:
    if not sample.is_line and rng.random() < _UNTOUCHED:
        return sample.ink
    if sample.is_line or rng.random() < _REINKED:
        return rescanned(any_pen(sample.line, rng), rng)
    return rescanned(_other_width(sample.ink, rng), rng)


def rescanned(ink: Floats, rng: np.random.Generator) -> Floats:
    """As another scanner or copier, and cleaning after it, might have left it."""
    height, width = ink.shape
    changed = ink
    if rng.random() < 0.07:
        changed = _clutter(changed, rng)
    if rng.random() < 0.12:
        return _faxed(changed, rng)
    if rng.random() < 0.3:
        scale = rng.uniform(0.25, 0.9)
        size = (int(width * scale) + 1, int(height * scale) + 1)
        changed = cv2.resize(cv2.GaussianBlur(changed, (0, 0), 0.4 / scale), size)
    elif rng.random() < 0.2:
        changed = cv2.GaussianBlur(changed, (0, 0), rng.uniform(0.5, 1.2))
    inked = changed[changed > 0.3 * changed.max()]
    changed = changed / (np.quantile(inked[::5], 0.85) if len(inked) else np.float32(1))
    if rng.random() < 0.15:
        changed = (changed > rng.uniform(0.2, 0.55)).astype(np.float32)
        changed = cv2.GaussianBlur(changed, (3, 3), rng.uniform(0.3, 0.7))
    else:
        floor = rng.uniform(0, 0.15)
        tones = np.clip((np.arange(256) / 255 - floor) / (1 - floor), 0, 1) ** np.exp(rng.uniform(-0.5, 0.4))
        changed = cv2.LUT(cv2.convertScaleAbs(changed, alpha=255), tones.astype(np.float32))
    return cv2.resize(changed, (width, height)) if changed.any() else ink
