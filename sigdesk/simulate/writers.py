"""Seeded synthetic signatures, for the sample case and the tests. No real person wrote any of them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.simulate.letter_forms import CAPITALS, LONG, SMALL

_PIXELS_PER_UNIT = 30  # a small letter is 2.5 mm high at 300 dpi
_STEPS = 14  # moments in time between two points of a letter form
_OVERSAMPLING = 2


@dataclass(frozen=True)
class Pen:
    """How a signature is put on paper and scanned. It never changes the writing."""

    width: float = 3.4
    """Of the line, in pixels at 300 dpi."""
    ink: int | tuple[int, int, int] = 30
    """A grey level, or RGB, which makes the scan a colour one."""
    paper: int | tuple[int, int, int] = 246
    dpi: float = 300
    grain: float = 1.5
    """Standard deviation of the scanner's noise, in grey levels."""


BALLPOINT = Pen()


class SyntheticWriter:
    """A made-up writer. The same seed and sample number always give the same writing."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._habit = _habit(np.random.default_rng([seed, 0]))

    def genuine(self, number: int, pen: Pen = BALLPOINT) -> Pixels:
        """One fluent signature, about 5 cm wide on a tight crop, with the writer's natural variation."""
        random = np.random.default_rng([self.seed, 1, number])
        paths = [_path(points) for points in _vary(self._habit, random, 0.08)]
        return _scan(paths, [_fluent_pressure(path, random) for path in paths], pen, random)

    def imitation(self, number: int, pen: Pen = BALLPOINT) -> Pixels:
        """Someone else's drawing of it: the forms a little wrong, slow, shaky, with blunt ends and lifts."""
        random = np.random.default_rng([self.seed, 2, number])
        paths = [
            piece
            for points in _vary(_misread(self._habit, random), random, 0.32)
            for piece in _laboured(_path(points), random)
        ]
        return _scan(paths, [0.92 + 0.05 * _drift(random, len(path), 12) for path in paths], pen, random)


def _drift(random: Generator, count: int, period: float) -> Floats:
    """Smooth noise of about unit size that changes over `period` samples."""
    knots = random.normal(size=(int(count / period) + 3, 1))
    noise: Floats = cv2.resize(knots, (1, count), interpolation=cv2.INTER_CUBIC).ravel()
    return noise


def _word(random: Generator, length: int, spread: float) -> Floats:
    capital = random.choice(list(CAPITALS))
    letters = [CAPITALS[capital] * random.uniform([1.0, 0.95], [1.5, 1.35])]
    fading = random.uniform(0.05, 0.45)  # practised signatures flatten toward the end
    for place in range(length):
        forms = LONG if place % 3 == 2 or random.random() < 0.12 else SMALL
        size = random.uniform(0.85, 1.15, 2) * [spread, 1 - fading * place / length]
        letters.append(forms[random.choice(list(forms))] * size + [letters[-1][-1, 0] + 0.12 * spread, 0])
    if length:
        letters.append(letters[-1][-1:] + np.array([0.6, 0.35]))
    return np.concatenate(letters)


def _habit(random: Generator) -> list[Floats]:
    """The points that this writer's pen aims for, one array for each time it touches the paper."""
    spread = random.uniform(0.95, 1.3)
    first = _word(random, int(random.choice([0, 3, 4, 5])), spread)
    last = _word(random, int(random.integers(5, 8)), spread)
    last[:, 0] += first[:, 0].max() + random.uniform(0.5, 1.0) - last[:, 0].min()
    end, start = last[-1, 0], last[0, 0] * random.uniform(0.1, 0.9)
    endings = (
        [[end + 1.2, 0.5], [end + 2.6, 1.2]],
        [[end + 0.7, 0.5], [end + 0.2, -0.4], [(start + end) / 2, -0.85], [start, -1.3]],
        [[end + 0.6, 1.3], [end + 0.1, 1.6], [end - 0.1, 0.4], [end + 0.9, 0], [end + 2.4, 0.3]],
    )
    strokes = [first, np.concatenate([last, endings[random.integers(len(endings))]])]
    slant, climb = random.uniform(0.05, 0.6), random.uniform(-0.01, 0.1)
    lean = np.array([[1, climb], [slant, 1]])
    return [(points + random.normal(0, 0.06, points.shape)) @ lean for points in strokes]


def _vary(habit: list[Floats], random: Generator, amount: float) -> list[Floats]:
    """One performance: each point missed by `amount`, spacing and baseline drifting, the whole set askew."""
    askew = np.eye(2) + random.normal(0, [[0.03, 0.02], [0.5 * amount, 0.6 * amount]])
    along = np.linspace(-5, 35, 160)
    spacing, baseline, height = (_drift(random, len(along), 12) for _ in range(3))
    varied = []
    for points in habit:
        x, y = (points + random.normal(0, 0.65 * amount, points.shape) + random.normal(0, 0.15, 2)).T
        y = y + np.interp(x, along, 0.12 * baseline) + np.interp(x, along, amount * height) * (y - 0.5)
        varied.append(np.column_stack([x + np.interp(x, along, 0.2 * spacing), y]) @ askew)
    return varied


def _misread(habit: list[Floats], random: Generator) -> list[Floats]:
    """The forms with an imitator's own habits in them: more upright, and the small letters too large."""
    upright, swell = random.uniform(0.3, 0.45), random.uniform(0.3, 0.5)
    return [
        np.column_stack([x - upright * y, y + swell * np.sin(np.clip(2 * y - 1, -np.pi, np.pi)) / 2])
        for x, y in (points.T for points in habit)
    ]


def _path(points: Floats) -> Floats:
    """The pen's place at equal steps of time: a Catmull-Rom spline, rounded by the hand's inertia."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    weights = np.vander(np.arange(_STEPS) / _STEPS, 4, increasing=True) @ basis
    spans = np.lib.stride_tricks.sliding_window_view(padded, 4, axis=0)
    path = np.einsum("tk,nck->ntc", weights, spans).reshape(-1, 2)
    rounded: Floats = cv2.GaussianBlur(path, (1, 13), 0, sigmaY=2, borderType=cv2.BORDER_REPLICATE)
    return rounded


def _fluent_pressure(path: Floats, random: Generator) -> Floats:
    """Heavy on downstrokes, light when fast, and tapering where the moving pen lands and leaves."""
    velocity = np.gradient(path, axis=0)
    speed = np.linalg.norm(velocity, axis=1) + 1e-6
    time = np.arange(len(path))
    taper = np.minimum(1, 0.3 + np.minimum(time / 14, time[::-1] / 30))
    pressure = 0.86 - 0.17 * velocity[:, 1] / speed - 0.1 * np.tanh(speed * _STEPS / 2)
    shaded: Floats = np.clip(taper * (pressure + 0.06 * _drift(random, len(path), 25)), 0.25, 1)
    return shaded


def _laboured(path: Floats, random: Generator) -> list[Floats]:
    """The path drawn at a crawl: tremor along all of it, and breaks where the pen was lifted."""
    travelled = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    places = np.arange(0, travelled[-1], 0.04)
    slow = np.stack(
        [np.interp(places, travelled, axis) + 0.024 * _drift(random, len(places), 6) for axis in path.T], 1
    )
    lifts = np.sort(random.integers(0, len(slow), len(slow) // 350))
    return [piece[3:] + random.normal(0, 0.04, 2) for piece in np.split(slow, lifts) if len(piece) > 6]


def _scan(paths: list[Floats], pressures: list[Floats], pen: Pen, random: Generator) -> Pixels:
    zoom = pen.dpi / 300 * _OVERSAMPLING
    placed = [path * [1, -1] * _PIXELS_PER_UNIT * zoom for path in paths]
    everything = np.concatenate(placed)
    corner = everything.min(0) - 24 * zoom
    width, height = ((everything.max(0) + 24 * zoom - corner) // _OVERSAMPLING).astype(int)
    cover = np.zeros((height * _OVERSAMPLING, width * _OVERSAMPLING), np.uint8)
    segments: list[tuple[float, list[int], list[int]]] = []
    for path, pressure in zip(placed, pressures, strict=True):
        fixed = np.rint((path - corner) * 16).astype(int).tolist()
        segments += zip(pressure.tolist(), fixed, fixed[1:], strict=False)
    for weight, start, end in sorted(segments):  # light first, so that the heavier line wins a crossing
        thickness = max(1, round(pen.width * zoom * (0.25 + 0.7 * weight)))
        cv2.line(cover, start, end, min(255, 70 + 190 * weight), thickness, cv2.LINE_AA, 4)
    fine = cv2.resize(cover, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    noise = random.standard_normal(fine.shape, np.float32)
    laid = cv2.GaussianBlur(fine * (1 + 0.1 * noise), (0, 0), 0.55).clip(0, 1)[..., None]
    paper, ink = np.array(pen.paper, np.float32, ndmin=1), np.array(pen.ink, np.float32, ndmin=1)
    pixels = paper + laid * (ink - paper) + pen.grain * noise[..., None]
    scan: Pixels = np.rint(pixels).clip(0, 255).astype(np.uint8).squeeze()
    return scan
