"""Separates ink from paper and brings it to the common scale."""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.signature import RADIUS

_MARGIN = 4


def darkness(grey: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, 0–255, so that tint and shadow drop out."""
    height, width = grey.shape
    cell = max(2, round((height * width) ** 0.5 / 64))
    coarse = cv2.resize(grey, (max(1, width // cell), max(1, height // cell)), interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    paper = cv2.resize(cv2.blur(paper, (3, 3)), (width, height), interpolation=cv2.INTER_LINEAR)
    return 255 - cv2.divide(grey, paper, scale=255)


def separate(dark: Pixels) -> Floats:
    """Ink from 0 to 1, relative to its own darkness, with faint strokes kept and specks dropped."""
    counts = np.cumsum(cv2.calcHist([dark], [0], None, [256], [0, 256]).ravel())
    split = int(cv2.threshold(dark[::2, ::2], 0, 255, cv2.THRESH_OTSU)[0])
    paper, grain = np.searchsorted(counts, counts[split] * np.array([0.5, 0.84]))
    level = int(np.searchsorted(counts, counts[split] + 0.85 * (counts[-1] - counts[split])))
    span = max(level - paper, 1)
    faint = paper + min(max(4 * (grain - paper), 0.1 * span), 0.4 * span)
    count, labels, boxes, centres = cv2.connectedComponentsWithStats((dark > faint).view(np.uint8))
    areas = boxes[:, cv2.CC_STAT_AREA].astype(float)
    areas[0] = 0
    firm = np.bincount(labels[dark > max(paper + 0.35 * span, 1.4 * faint)], minlength=count) > 0
    keep = firm & (areas >= 0.01 * areas[firm].sum())
    if not keep.any():
        keep = firm
    rows, columns = np.nonzero(keep[labels[::2, ::2]])
    if not len(rows):
        return np.zeros(dark.shape, np.float32)
    # Small marks are the writer's when they lie near the body: the smaller, the nearer they must be.
    radius = 2 * float(np.sqrt(rows.var() + columns.var())) + 1
    body = 2 * np.stack([columns, rows], 1)[:: len(rows) // 400 + 1]
    small = np.flatnonzero(~keep & (areas >= np.where(firm, 0.012, 0.02) ** 2 * radius**2))
    gaps = np.linalg.norm(centres[small, None] - body, axis=2).min(1)
    keep[small] = gaps < np.minimum(0.5 * radius, np.where(firm[small], 9, 4) * np.sqrt(areas[small]))
    tones = np.clip((np.arange(256) - (paper + faint) / 2) / (level - (paper + faint) / 2 + 1e-3), 0, 1)
    ink: Floats = cv2.LUT(dark * keep.take(labels), tones.astype(np.float32))
    return ink


def normalise(ink: Floats) -> tuple[Floats, Floats]:
    """The ink cropped and at the common scale, and the 2×3 map back to the given pixels."""
    x, y, width, height = cv2.boundingRect((ink > 0).view(np.uint8))
    ink = ink[y : y + height, x : x + width]
    moments = cv2.moments(ink)
    scale = RADIUS / max(((moments["mu20"] + moments["mu02"]) / moments["m00"]) ** 0.5, 1.0)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    scaled = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    step_x, step_y = width / size[0], height / size[1]
    back = np.array(
        [
            [step_x, 0, x + (0.5 - _MARGIN) * step_x - 0.5],
            [0, step_y, y + (0.5 - _MARGIN) * step_y - 0.5],
        ]
    )
    return np.pad(scaled, _MARGIN), back


def to_grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
