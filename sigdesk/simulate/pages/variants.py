"""More forms of signature than the stock holds: initials, joined names, two lines, and added strokes."""

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.simulate.pages.sheet import stretched, tight
from sigdesk.simulate.pages.stock import STOCK_RADIUS
from sigdesk.simulate.pens import noise


def at_stock_size(cover: Pixels) -> Pixels:
    moments = cv2.moments(cover)
    radius = ((moments["mu20"] + moments["mu02"]) / max(moments["m00"], 1)) ** 0.5
    scale = min(STOCK_RADIUS / max(radius, 1), 2.2)
    return stretched(cover, scale * cover.shape[1], scale * len(cover))


def _halves(cover: Pixels, share: float) -> list[Pixels]:
    """Cut where there is least ink, about `share` of the way along."""
    start, stop = (int((share + side) * cover.shape[1]) for side in (-0.12, 0.12))
    cut = start + int(cover[:, start : stop + 1].sum(0).argmin())
    return [tight(half) for half in np.split(cover, [max(cut, 1)], 1)]


def initials(cover: Pixels, share: float) -> Pixels:
    """The first part alone, if the signature is long enough to have one."""
    return at_stock_size(_halves(cover, share)[0]) if cover.shape[1] > 1.6 * len(cover) else cover


def joined(first: Pixels, second: Pixels, share: float) -> Pixels:
    """The start of one signature and the end of another."""
    parts = (_halves(first, share)[0], _halves(second, share)[1])
    height = max(map(len, parts))
    return at_stock_size(np.hstack([np.pad(part, ((height - len(part), 0), (0, 3))) for part in parts]))


def in_two_lines(cover: Pixels, indent: float) -> Pixels:
    if cover.shape[1] < 3 * len(cover):
        return cover
    upper, lower = _halves(cover, 0.5)
    lower = np.pad(lower, ((0, 0), (int(indent * upper.shape[1]), 0)))
    width = max(upper.shape[1], lower.shape[1])
    return at_stock_size(
        np.vstack([np.pad(line, ((0, 0), (0, width - line.shape[1]))) for line in (upper, lower)])
    )


def wobbled(cover: Pixels, rng: Generator) -> Pixels:
    cover = np.pad(cover, 16)
    y, x = np.indices(cover.shape, np.float32)
    shifts = np.float32(rng.uniform(2, 7)) * noise(rng, cover.shape, 90, 2)
    return cv2.remap(cover, x + shifts[..., 0], y + shifts[..., 1], cv2.INTER_LINEAR)


def with_wider_gap(cover: Pixels, rng: Generator) -> Pixels:
    """More room between two words, if there are two."""
    blank = np.flatnonzero(cover.max(0) < 30)
    if not blank.size:
        return cover
    return np.insert(cover, [int(rng.choice(blank))] * int(rng.uniform(0.1, 0.45) * STOCK_RADIUS), 0, axis=1)


def with_straight_stroke(cover: Pixels, rng: Generator) -> Pixels:
    """An underline or a stem in the writer's own pen, which may be as straight as a ruled line."""
    inked = (cover > 0.4 * cover.max()).view(np.uint8)
    edges = cv2.countNonZero(cv2.morphologyEx(inked, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    weight, tone = 2.4 * inked.sum() / max(edges, 1), np.percentile(cover[inked > 0], 70)
    size, cover = np.array(cover.shape[::-1]), np.pad(cover, 30)
    along, across = np.linspace(rng.uniform(-0.05, 0.3), rng.uniform(0.7, 1.05), 12), rng.uniform(0.15, 0.85)
    course: Floats = np.linspace(-1, 1, 12)
    if rng.random() < 0.35:
        points = np.column_stack([across + rng.normal(0, 0.01) * course, 1.4 * along - 0.2])
    else:
        bowed = rng.normal(-0.08, 0.08) * course + rng.normal(0, 0.03) * course**2
        points = np.column_stack([along, rng.uniform(0.7, 1.1) + bowed])
    fixed, stroke = ((points * size + 30) * 16).astype(np.int32), np.zeros_like(cover)
    cv2.polylines(stroke, [fixed], False, (float(tone),), max(round(weight) - 1, 1), cv2.LINE_AA, 4)
    return cv2.max(cover, stroke)
