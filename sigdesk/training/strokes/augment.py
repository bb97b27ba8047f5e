"""Turns one writer's signatures into those of a new writer, each made with its own pen and scanner."""

from collections.abc import Sequence

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.frame import UNIT, centre_line, extent, rotation, to_frame
from sigdesk.methods.strokes.grain import with_stair_steps
from sigdesk.simulate.pens import any_pen, noise
from sigdesk.training.strokes.material import Sample

POINTS = 128
_SIZE_STEP = 24  # few distinct canvas sizes, since PyTorch prepares its convolutions anew for each
_UNTOUCHED = 0.15  # the share of scans that keep their own pen and scanner
_REINKED = 0.7  # of the rest; the others keep their own line, made broader or narrower
_OWN_LINES = 0.3  # the share of writers of whom none is re-inked, so that line quality is learned too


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


def _inked(sample: Sample, reinked: float, rng: np.random.Generator) -> Floats:
    if not sample.is_line and rng.random() < _UNTOUCHED:
        return sample.ink
    if sample.is_line or rng.random() < reinked:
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


def new_writer(samples: Sequence[Sample], rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """Canvases (n, h, w), their points in pixels (n, p, 2), and the same points in frame units.

    All samples share one mirror, slant and smooth distortion, which makes another writer of them.
    """
    slant = np.array([[1, rng.normal(0, 0.2)], [0, 1]])
    aspect = np.exp(rng.normal(0, 0.12))
    mirror = np.where(rng.random(2) < 0.35, -1, 1)
    turn = rng.normal(0, 7) if rng.random() < 0.9 else rng.uniform(-90, 90)
    shared = rotation(turn) @ slant @ np.diag(mirror * [aspect, 1 / aspect]) * np.exp(rng.normal(0, 0.1))
    reinked = 0 if rng.random() < _OWN_LINES else _REINKED
    penned = [_inked(sample, reinked, rng) for sample in samples]
    frames = [shared @ to_frame(ink, rng.normal(0, 4))[0] * np.exp(rng.normal(0, 0.025)) for ink in penned]
    lows, highs = np.stack([extent(ink, frame) for ink, frame in zip(penned, frames, strict=True)], 1)
    spans = highs - lows
    # The odd sprawling sample loses its tips rather than enlarge every canvas of the batch.
    span = np.minimum(spans.max(0), np.quantile(spans, 0.75, axis=0) + 16)
    width, height = np.ceil(span / _SIZE_STEP).astype(int) * _SIZE_STEP
    corners = np.round(lows - (np.array([width, height]) - spans) * rng.random(spans.shape)).astype(int)
    start, stop = corners.min(0), corners.max(0) + np.array([width, height])
    grid = np.stack(np.meshgrid(*map(np.arange, start, stop)), 2).astype(np.float32)
    grid += noise(rng, grid.shape, rng.uniform(45, 100), 2) * np.float32(rng.uniform(0, 6.5))
    canvases = []
    for ink, frame, (x, y) in zip(penned, frames, corners - start, strict=True):
        source = cv2.transform(grid[y : y + height, x : x + width], cv2.invertAffineTransform(frame * UNIT))
        canvases.append(cv2.remap(ink, source, None, cv2.INTER_LINEAR))
    pixels = np.stack([centre_line(canvas, POINTS) for canvas in canvases])
    return np.stack(canvases), pixels, ((pixels + corners[:, None]) / UNIT).astype(np.float32)
