"""What goes wrong in scanning and cropping, simulated. None of it should count against a writer."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.scans.ink import Marks, as_positive, darkness, resized, separate


def with_writing(grey: Pixels, other: Pixels, below: bool, whole: bool = False) -> Pixels:
    """Another signature beside or below it: `whole`, or its left half made smaller, to stand for a date."""
    radius = _radius(grey)
    added = _tight(resized(other, (1 if whole else 0.7) * radius / _radius(other)))
    added = added if whole else added[:, : added.shape[1] // 2]
    own, gap = _tight(grey), round((0.1 if below else 0.4) * radius)
    own, added = (own, added) if below else (own.T, added.T)
    width = max(own.shape[1], added.shape[1])
    both = np.zeros((len(own) + gap + len(added), width), np.uint8)
    for top, part in ((0, own), (len(own) + gap, added)):
        left = (width - part.shape[1]) // 2
        both[top : top + len(part), left : left + part.shape[1]] = part
    return ~np.pad(both if below else both.T, 12)


def speckled(grey: Pixels) -> Pixels:
    seeds = np.random.default_rng(0).random(grey.shape) < 0.001
    specks = cv2.dilate(seeds.view(np.uint8), np.ones((3, 3), np.uint8))
    return np.where(specks, np.quantile(grey, 0.005), grey).astype(np.uint8)


def shaken(grey: Pixels) -> Pixels:
    """Smeared sideways by about two widths of a stroke."""
    return cv2.blur(grey, (round(0.07 * _radius(grey)), 1))


def simulated(other: Pixels) -> dict[str, Callable[[Pixels], Pixels]]:
    """`other` is somebody else's signature."""
    return {
        "none": np.asarray,
        "sideways": np.rot90,
        "upside down": np.flip,
        "mirrored": np.fliplr,
        "half its height": partial(cv2.resize, dsize=None, fx=1, fy=0.5, interpolation=cv2.INTER_AREA),
        "negative": lambda grey: as_positive(~grey),
        "speckled": speckled,
        "shaken": shaken,
        "a word beside it": partial(with_writing, other=other, below=False),
        "a word below it": partial(with_writing, other=other, below=True),
        "a second signature below it": partial(with_writing, other=other, below=True, whole=True),
    }


def _radius(grey: Pixels) -> float:
    return Marks.of(darkness(grey)).radius


def _tight(grey: Pixels) -> Pixels:
    """The darkness of the writing, cropped to it."""
    dark = darkness(grey)
    x, y, width, height = cv2.boundingRect((separate(dark) > 0).view(np.uint8))
    return dark[y : y + height, x : x + width]
