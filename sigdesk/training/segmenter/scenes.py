"""Training windows: signatures laid over print, so that what each pixel is, is known."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.segmenter import CELL, DISTANCE_UNIT
from sigdesk.scans.signature import RADIUS
from sigdesk.training.segmenter.material import Sheet, draw_frame
from sigdesk.validation.overprint import draw_rule, photocopy

# With one size only, the network would learn to lean on where the window's edges are.
_WINDOWS = ((160, 320), (64, 304), (96, 336), (128, 208), (240, 432), (112, 272), (192, 272), (80, 240))
_BATCH_PIXELS = 420_000
# Casework is mostly in Latin script, and real letters are closest to it.
_SHARES = {"letters": 5.0, "cedar": 3.0, "dutch": 2.5, "persian": 2.0, "hindi": 1.8, "bengali": 1.5}

Shape = tuple[int, ...]


class Scene(NamedTuple):
    marks: Floats
    layers: Floats
    """Whether each pixel holds pen, and whether it holds print."""
    weights: Floats
    boxes: Floats
    """For each cell: in a core or not, four distances, and the weight of the first."""


def batch(sheets: list[Sheet], pens: dict[str, list[Pixels]], random: Generator) -> list[Floats]:
    """Each field of a Scene, stacked for several scenes of one size."""
    shape = _WINDOWS[random.integers(len(_WINDOWS))]
    scenes = [_scene(sheets, pens, shape, random) for _ in range(_BATCH_PIXELS // (shape[0] * shape[1]))]
    return [np.stack(field) for field in zip(*scenes, strict=True)]


def _scene(sheets: list[Sheet], pens: dict[str, list[Pixels]], shape: Shape, random: Generator) -> Scene:
    kind = random.choice(["signed", "unsigned", "laid over", "cropped"], p=[0.22, 0.2, 0.25, 0.33])
    real = kind == "signed" or (kind != "unsigned" and random.random() < 0.2)
    printed, boxes = _window(sheets, real, kind == "unsigned", shape, random)
    pen, known = np.zeros(shape, np.float32), np.ones(shape, np.float32)
    for box in boxes:
        known[_inside(box, 4)] = 0
    frame = np.array([0, 0, *shape[::-1]])
    if kind in ("laid over", "cropped"):
        printed *= known * (random.random() > (0.35 if kind == "cropped" else 0.05))
        pen, box = _signature(pens, shape, random)
        known[:], boxes = 1, box[None]
        printed = np.maximum(_make_room(printed, box, random), _ruling(box, shape, random))
        if kind == "cropped":
            frame = box + random.uniform(0, random.choice([3, 15, 50]), 4) * (-1, -1, 1, 1)
    elif kind == "unsigned":
        known *= 0.2  # some of these marks are handwritten notes
        if random.random() < 0.25 and not len(boxes):
            frame = frame + random.uniform(0, 1, 4) * np.tile(shape[::-1], 2) * (0.3, 0.35, -0.3, -0.35)
    elif random.random() < 0.2:
        frame = boxes[np.abs(boxes - frame).sum(1).argmin()] + random.uniform(0, 20, 4) * (-1, -1, 1, 1)
    marks = np.zeros(shape, np.float32)
    marks[_inside(frame)] = _scanned(pen, printed, random)[_inside(frame)]
    layers = np.stack([pen > 0.12, printed > 0.12]).astype(np.float32)
    for left, top, right, bottom in boxes if kind == "signed" else ():
        # Nobody labelled real signatures' pixels, but the middle of a box is nearly all pen.
        middle = _inside(np.array([left, 0.68 * top + 0.32 * bottom, right, 0.4 * top + 0.6 * bottom]))
        layers[0][middle], layers[1][middle], known[middle] = 1, 0, 0.3
    weights = known * np.minimum(2 * marks, 1)
    return Scene(marks[None], layers, weights[None], _box_targets(boxes, shape))


def _inside(box: Floats, margin: int = 0) -> tuple[slice, slice]:
    left, top, right, bottom = np.maximum(box + np.array([-1, -1, 1, 1]) * margin, 0).astype(int)
    return slice(top, bottom), slice(left, right)


def _log_uniform(random: Generator, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def _window(
    sheets: list[Sheet], signed: bool, odd: bool, shape: Shape, random: Generator
) -> tuple[Floats, Floats]:
    """Part of a page, and the boxes of its real signatures."""
    while True:
        sheet = sheets[random.integers(len(sheets))]
        places = sheet.oddities if odd and random.random() < 0.75 else sheet.letters
        places = (sheet.boxes[:, :2] + sheet.boxes[:, 2:]) / 2 if signed else places
        if len(places):
            break
    scale = _log_uniform(random, 0.6, 1.15 if signed or random.random() < 0.65 else 2.6)
    linear = cv2.getRotationMatrix2D((0, 0), random.normal(0, 1.5), scale)[:, :2]
    linear = np.diag([random.uniform(0.85, 1.15), 1]) @ linear
    target = random.uniform(0.2, 0.8, 2) * shape[::-1]
    place = np.column_stack([linear, target - linear @ places[random.integers(len(places))]])
    marks = cv2.warpAffine(sheet.marks, place, shape[::-1]).astype(np.float32) / 255
    centres = (sheet.boxes[:, :2] + sheet.boxes[:, 2:]) / 2 @ linear.T + place[:, 2]
    halves = (sheet.boxes[:, 2:] - sheet.boxes[:, :2]) / 2 * np.diag(linear)
    return marks, np.hstack([centres - halves, centres + halves])


def _signature(pens: dict[str, list[Pixels]], shape: Shape, random: Generator) -> tuple[Floats, Floats]:
    shares = np.array([_SHARES.get(name, 1.0) for name in pens])
    pools = random.choice(list(pens), 2, p=shares / shares.sum())
    sources = [pens[name][random.integers(len(pens[name]))] for name in pools]
    source = min(sources, key=lambda pen: abs(np.log(len(pen) / pen.shape[1] * shape[1] / shape[0])))
    if random.random() < 0.3:
        source = cv2.dilate(source, np.ones((random.integers(2, 5),) * 2, np.uint8))
    squeeze = _log_uniform(random, 0.5 if len(source) > 170 else 0.8, 1.25)
    fitting = min(1.1 * shape[1] / source.shape[1], 1.4 * shape[0] / len(source) / squeeze)
    scale = np.clip(fitting, 0.4, 105 / RADIUS) * _log_uniform(random, 0.5, 1)
    finer = random.choice([1.0, 1.4, 2.0])
    linear = cv2.getRotationMatrix2D((0, 0), random.normal(0, 4), scale * finer)[:, :2]
    linear = linear @ [[1, random.normal(-0.1, 0.2)], [0, squeeze]]
    size = (int(shape[1] * finer), int(shape[0] * finer))
    shift = random.uniform(0.38, 0.62, 2) * size - linear @ source.shape[::-1] / 2
    source = cv2.GaussianBlur(source, (3, 3), 0.3 / min(scale * finer, 1))
    ink: Floats = cv2.warpAffine(source, np.column_stack([linear, shift]), size).astype(np.float32) / 255
    ink[size[1] // 2, size[0] // 2] += 0.001  # never wholly empty
    ink = photocopy(ink, random) if random.random() < 0.6 else np.minimum(ink / ink.max() * 1.2, 1)
    ink = cv2.resize(ink, shape[::-1], interpolation=cv2.INTER_AREA)
    left, top, width, height = cv2.boundingRect((ink > 0.15).view(np.uint8))
    return ink, np.array([left, top, left + width, top + height], float)


def _make_room(printed: Floats, box: Floats, random: Generator) -> Floats:
    """People mostly sign in a gap, so part the print at a blank row near the signature's middle."""
    if random.random() < 0.2:
        return printed
    middle, height = int(box[1] + box[3]) // 2, box[3] - box[1]
    cut = int((printed.sum(1) + 0.05 * np.abs(np.arange(len(printed)) - middle)).argmin())
    above, below = (int(gap) for gap in random.uniform(0.05, 0.55, 2) * height)
    rows = np.arange(len(printed)) - middle
    source = cut + np.where(rows < 0, rows + above, rows - below)
    used = ((rows < -above) | (rows >= below)) & (source >= 0) & (source < len(printed))
    parted: Floats = printed[np.clip(source, 0, len(printed) - 1)] * used[:, None]
    return parted


def _ruling(box: Floats, shape: Shape, random: Generator) -> Floats:
    """Signing lines, ruled paper, a form's box, a round stamp or a security pattern."""
    canvas = np.zeros(shape, np.uint8)
    left, top, right, bottom = box
    if random.random() < 0.3:
        level, tilt = top + random.uniform(0.45, 1.1) * (bottom - top), random.normal(0, 3)
        ends = (left - random.uniform(-20, 120), right + random.uniform(-20, 150))
        spacing, style = random.uniform(25, 70), int(random.integers(1 << 30))
        for row in level + spacing * np.arange(-4, 3) if random.random() < 0.2 else [level]:
            start, end = np.array([ends[0], row - tilt]), np.array([ends[1], row + tilt])
            draw_rule(canvas, start, end, np.random.default_rng(style))
    if random.random() < 0.15:
        draw_frame(canvas, box[:2] - random.uniform(-12, 30, 2), box[2:] + random.uniform(-12, 30, 2), random)
    if random.random() < 0.03:
        centre, radius = (
            (random.uniform(0.2, 0.8, 2) * shape[::-1]).astype(int).tolist(),
            random.uniform(35, 80),
        )
        for share in (1, random.uniform(0.6, 0.92)):
            cv2.circle(canvas, centre, int(radius * share), (255,), int(random.integers(1, 4)), cv2.LINE_AA)
    marks = canvas.astype(np.float32) / 255
    if random.random() < 0.04:
        rows, columns = np.ogrid[: shape[0], : shape[1]]
        wave = (
            random.uniform(2, 14) * np.sin(columns / random.uniform(6, 30)) + random.normal(0, 0.3) * columns
        )
        pattern = np.maximum(1 - (rows + wave) % random.uniform(5, 16) / 1.5, 0)
        marks = np.maximum(marks, random.uniform(0.15, 0.45) * pattern.astype(np.float32))
    return photocopy(marks, random) if canvas.any() and random.random() < 0.3 else marks


def _scanned(pen: Floats, printed: Floats, random: Generator) -> Floats:
    if pen.any() and random.random() < 0.3:
        paler = random.uniform(0.4, 1)
        pen, printed = (pen * paler, printed) if random.random() < 0.6 else (pen, printed * paler)
    marks = 1 - (1 - pen) * (1 - printed)
    if random.random() < 0.4:
        marks = cv2.GaussianBlur(marks, (3, 3), random.uniform(0.3, 0.9))
    if random.random() < 0.2:
        marks[random.random(pen.shape, np.float32) < random.uniform(0, 0.002)] = random.uniform(0.3, 1)
    scanned: Floats = np.minimum(marks ** random.uniform(0.7, 1.4) * random.uniform(0.85, 1.3), 1)
    return scanned


def _box_targets(boxes: Floats, shape: Shape) -> Floats:
    """Only a box's core counts as signature, so that two signatures that overlap stay two."""
    y, x = (np.mgrid[: shape[0] // CELL, : shape[1] // CELL] + 0.5) * CELL
    targets = np.zeros((6, *x.shape), np.float32)
    targets[5] = 1
    for left, top, right, bottom in boxes:
        across = np.abs(x - (left + right) / 2) / max(right - left, 2 * CELL)
        down = np.abs(y - (top + bottom) / 2) / max(bottom - top, 3 * CELL)
        core = (across < 0.45) & (down < 0.22)
        targets[5, (across < 0.5) & (down < 0.32) & ~core] = 0.2
        targets[0, core] = 1
        targets[1:5, core] = np.stack([x - left, y - top, right - x, bottom - y])[:, core] / DISTANCE_UNIT
    return targets
