"""Separates ink from paper and brings it to the common scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot, sqrt

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask, Pixels
from sigdesk.lazy import lazy
from sigdesk.scans.signature import RADIUS

SHORTEST_STROKE = 7
_MARGIN = 4
_LEAST_CONTRAST = 12
_TIP = 4
_SPECKLED = 12  # stray specks
_LONGEST_SIDE = 16 * RADIUS


def to_grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def resized(image: Floats, scale: float) -> Floats:
    """By exactly `scale`, so that coordinates carry over, and never to nothing."""
    scale = max(scale, 1 / min(image.shape[:2]))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return image if scale == 1 else cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)


def as_positive(pixels: Pixels) -> Pixels:
    """Inverts light writing on a dark ground: microfilm, a dark-mode pad, a fax with the wrong polarity tag.

    A picture of paper on a dark desk is mostly dark too, but what is light in it is broad.
    """
    sample = pixels[:: len(pixels) // 24 + 1, :: pixels.shape[1] // 24 + 1]
    if np.mean(sample < 128) < 0.7:
        return pixels
    small = to_grey(resized(pixels, 1 / (max(pixels.shape) // 1000 + 1)))
    ground, (darkest, lightest) = np.median(small), cv2.minMaxLoc(small)[:2]
    light = (small > (ground + lightest) / 2).view(np.uint8)
    broad = cv2.morphologyEx(light, cv2.MORPH_OPEN, np.ones((max(small.shape) // 100 + 9,) * 2, np.uint8))
    thin = cv2.countNonZero(broad) < 0.3 * cv2.countNonZero(light)
    return ~pixels if thin and lightest - ground > 1.5 * (ground - darkest) + _LEAST_CONTRAST else pixels


def darkness(pixels: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, 0–255, so that tint and shadow drop out."""
    height, width = pixels.shape[:2]
    coarse = resized(pixels, 1 / max(2, round((height * width) ** 0.5 / 64)))
    # Closing wipes out strokes, and the tips of shadows, which then grow back from their broad parts.
    paper, around = (
        cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)),
        np.ones((3, 3), np.uint8),
    )
    for _ in range(_TIP):
        paper = cv2.max(cv2.erode(paper, around), coarse)
    paper = cv2.erode(paper, around)  # or the edge of a shadow would pass for a stroke
    paper = cv2.resize(paper, (width, height), interpolation=cv2.INTER_LINEAR)
    return cv2.divide(cv2.subtract(paper, pixels), paper, scale=255)


@dataclass(frozen=True, eq=False)
class Marks:
    """The pixels that are darker than paper, as a list, since they are few, and their connected blots."""

    shape: tuple[int, ...]
    places: Integers
    """Positions in the flattened image."""
    values: Pixels
    paper: float
    faint: float
    """The darkness at which a pixel becomes a mark."""
    level: float
    """The darkness of full ink."""

    @classmethod
    def of(cls, dark: Pixels, ignoring: Mask | None = None) -> "Marks":
        """The pixels in `ignoring` can be marks, but have no say in the thresholds."""
        sample = np.ascontiguousarray(dark[::2, ::2])
        if ignoring is not None and not ignoring[::2, ::2].all():
            sample = sample[~ignoring[::2, ::2]][None]
        counts = np.cumsum(cv2.calcHist([sample], [0], None, [256], [0, 256]).ravel())
        middle, upper = np.searchsorted(counts, counts[-1] * np.array([0.5, 0.7]))
        # With very little ink, Otsu's threshold would split the paper's own grain.
        floor = min(middle + max(10 * (upper - middle), _LEAST_CONTRAST), 70)
        split = int(max(cv2.threshold(sample, 0, 255, cv2.THRESH_OTSU)[0], floor))
        paper, grain = np.searchsorted(counts, counts[split] * np.array([0.5, 0.84]))
        level = np.searchsorted(counts, counts[split] + 0.85 * (counts[-1] - counts[split]))
        span = level - paper if level > split else 255
        faint = int(paper + min(max(4 * (grain - paper), 0.1 * span), 0.4 * span))
        places = np.flatnonzero(dark > faint)
        return cls(dark.shape, places, dark.ravel()[places], float(paper), faint, float(paper + span))

    def only(self, chosen: Mask) -> "Marks":
        return replace(self, places=self.places[chosen], values=self.values[chosen])

    def levelled(self) -> "Marks":
        """With full ink judged from these marks alone, once darker print has gone."""
        if not self.places.size:
            return self
        strong = self.values[self.values >= 0.45 * np.percentile(self.values, 97)]
        return self.at_level(float(np.percentile(strong, 85)))

    def at_level(self, level: float) -> "Marks":
        return replace(self, level=level)

    def image(self, values: Floats) -> Floats:
        image = np.zeros(self.shape, values.dtype)
        image.ravel()[self.places] = values
        return image

    @lazy
    def tones(self) -> Floats:
        """From 0 for paper to 1 for full ink."""
        zero = (self.paper + self.faint) / 2
        table = np.clip((np.arange(256, dtype=np.float32) - zero) / max(self.level - zero, 1), 0, 1)
        return table.take(self.values)

    @lazy
    def xy(self) -> tuple[Integers, Integers]:
        places = self.places.astype(np.int32)
        y = places // self.shape[1]
        return places - y * self.shape[1], y

    @lazy
    def radius(self) -> float:
        """The root-mean-square distance of ink from its centre."""
        step = len(self.places) // 3000 + 1
        return _spread(self.xy[0][::step], self.xy[1][::step], self.tones[::step])

    @lazy
    def blots(self) -> Integers:
        """Which connected blot each mark belongs to, counting from 0."""
        (x, y), mask = self.xy, self.image(np.ones(1, np.uint8))
        if not x.size:
            return self.places
        left, top = x.min(), y[0]
        labels = cv2.connectedComponents(mask[top : y[-1] + 1, left : x.max() + 1])[1]
        blots: Integers = labels.ravel().take((y - top) * labels.shape[1] + x - left).astype(np.intp) - 1
        return blots

    @lazy
    def areas(self) -> Integers:
        return np.bincount(self.blots)

    @lazy
    def boxes(self) -> Integers:
        """(4, blots): each blot's left, top, right and bottom, the last two exclusive."""
        boxes = np.repeat(np.array([[1 << 30], [1 << 30], [0], [0]], np.int32), len(self.areas), 1)
        for axis, position in enumerate(self.xy):
            np.minimum.at(boxes[axis], self.blots, position)
            np.maximum.at(boxes[axis + 2], self.blots, position + 1)
        return boxes

    @lazy
    def firm(self) -> Mask:
        """The blots that are somewhere dark enough not to be the paper's grain."""
        strong = self.values > max(self.paper + 0.35 * (self.level - self.paper), 1.4 * self.faint)
        return np.bincount(self.blots[strong], minlength=len(self.areas)) > 0

    @property
    def cut_off(self) -> Mask:
        """The blots that meet the edge."""
        left, top, right, bottom = self.boxes
        return np.asarray((left == 0) | (top == 0) | (right == self.shape[1]) | (bottom == self.shape[0]))

    def blot_means(self, values: Floats) -> Floats:
        means: Floats = np.bincount(self.blots, values) / self.areas
        return means


def _spread(x: Floats, y: Floats, weights: Floats) -> float:
    total = max(float(weights.sum()), 1e-6)
    return sqrt(sum((v - v @ weights / total) ** 2 @ weights / total for v in (x, y)))


def without_specks(marks: Marks, gone: Sequence[int] = ()) -> Mask:
    """Which marks are strokes, faint ones included, or dots near enough to be the writer's.

    `gone` are the areas of blots that have been removed already.
    """
    (x, y), areas, firm = marks.xy, marks.areas, marks.firm
    left, top, right, bottom = marks.boxes
    lengths = np.maximum(right - left, bottom - top)
    if not firm.any() or min(lengths[firm].max(), *marks.shape) < SHORTEST_STROKE:
        return np.zeros(len(x), bool)
    keep = firm & (areas >= min(0.01 * areas[firm].sum(), 0.1 * areas[firm].max()))
    body = np.flatnonzero(keep[marks.blots])
    body = body[:: len(body) // 400 + 1]
    radius = _spread(x[body], y[body], np.ones(len(body))) + 1
    # The smaller a mark, the nearer it must be.
    reach = np.minimum(0.5 * radius, np.where(firm, 9, 4) * np.sqrt(areas))
    centres = ((left + right) + 1j * (top + bottom)) / 2
    waiting = np.flatnonzero(~keep & (areas >= np.where(firm, 0.012, 0.02) ** 2 * radius**2))[:5000]
    keep[waiting] = near = np.abs(centres[waiting, None] - (x[body] + 1j * y[body])).min(1) < reach[waiting]
    # On a speckled copy, the specks far from the writing show how large those near it are.
    dirt = [*areas[waiting[~near & firm[waiting]]], *(area for area in gone if area < (0.04 * radius) ** 2)]
    if len(dirt) >= _SPECKLED:
        keep[waiting] &= areas[waiting] > 2 * np.median(dirt)
    kept: Mask = keep[marks.blots]
    return kept


def separate(dark: Pixels) -> Floats:
    """Ink from 0 to 1, relative to its own darkness, with faint strokes kept and specks dropped."""
    marks = Marks.of(dark)
    return marks.image(marks.tones * without_specks(marks))


def turned(ink: Floats, degrees: float) -> tuple[Floats, Floats]:
    """The ink turned clockwise on a sheet that holds all of it, and the 2×3 map back to the given pixels."""
    return mapped(ink, rotation(degrees))


def rotation(degrees: float) -> Floats:
    """The 2×2 map that turns an image clockwise."""
    return cv2.getRotationMatrix2D((0, 0), -degrees, 1)[:, :2]


def mapped(ink: Floats, linear: Floats) -> tuple[Floats, Floats]:
    """The ink after a 2×2 map, on a sheet that holds all of it, and the 2×3 map back to the given pixels."""
    size = np.array(ink.shape[::-1])
    sheet = np.ceil(np.abs(linear) @ size - 1e-6) + 2
    affine = np.column_stack([linear, (sheet - 1) / 2 - linear @ (size - 1) / 2])
    return cv2.warpAffine(ink, affine, sheet.astype(int).tolist()), cv2.invertAffineTransform(affine)


def normalise(ink: Floats) -> tuple[Floats, Floats]:
    """The ink cropped and at the common scale, and the 2×3 map back to the given pixels."""
    x, y, width, height = cv2.boundingRect((ink > 0).view(np.uint8))
    ink = ink[y : y + height, x : x + width]
    across, down = (cv2.reduce(ink, axis, cv2.REDUCE_SUM).ravel() for axis in (0, 1))
    radius = hypot(*(_spread(np.arange(len(s)), np.zeros(len(s)), s) for s in (across, down)))
    scale = min(RADIUS / max(radius, 1.0), _LONGEST_SIDE / max(width, height))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    scaled = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    step_x, step_y = width / size[0], height / size[1]
    back = np.array(
        [
            [step_x, 0, x + (0.5 - _MARGIN) * step_x - 0.5],
            [0, step_y, y + (0.5 - _MARGIN) * step_y - 0.5],
        ]
    )
    return cv2.copyMakeBorder(scaled, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT), back
