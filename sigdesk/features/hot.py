"""The Histogram of Templates (Serdouk, Nemmour and Chibani, 2018).

A template is a pixel and two of its eight neighbours. The pixel matches when it exceeds both, in
darkness (bins 0–19) or in gradient magnitude (bins 20–39).
"""

from itertools import combinations

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Mask
from sigdesk.features.pen import smoothed
from sigdesk.features.pixels import NEIGHBOURS, grey_levels, neighbours, pack, shares
from sigdesk.features.zones import gravity_cells
from sigdesk.scans.signature import Signature

_PAIRS = [
    pair
    for apart in (4, 3, 2)
    for pair in combinations(range(8), 2)
    if pair[1] - pair[0] in (apart, 8 - apart)
]
TEMPLATES = tuple((NEIGHBOURS[first], NEIGHBOURS[second]) for first, second in _PAIRS)
"""Each template's two neighbours: 4 straight, 8 bent at 135° and 8 at 90°."""
LAYERS = ("darkness", "gradient")
BINS = len(LAYERS) * len(TEMPLATES)

# For each of the 256 sets of neighbours that a pixel can exceed, the templates it then matches.
_MATCHES = np.array([[code >> first & code >> second & 1 for first, second in _PAIRS] for code in range(256)])


def _codes(ink: Floats) -> list[Integers]:
    """Per layer, one bit for each neighbour that the pixel exceeds."""
    grey = grey_levels(ink)
    across, down = (cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx, borderType=cv2.BORDER_CONSTANT) for dx in (1, 0))
    layers = (grey, across * across + down * down)
    return [pack(layer > neighbour for neighbour in neighbours(layer)) for layer in layers]


def count_templates(ink: Floats, depth: int = 0) -> Integers:
    """How many pixels match each bin, in each of 4**depth local cells: shape (cells, 40)."""
    codes = _codes(ink)
    counts = [
        [np.bincount(code[cell].ravel(), minlength=256) for code in codes]
        for cell in gravity_cells(ink, depth)
    ]
    matches: Integers = (np.array(counts) @ _MATCHES).reshape(-1, BINS)
    return matches


def hot(ink: Floats, depth: int = 0) -> Floats:
    """The 40 bins, or 40 for each local cell when `depth` is above 0. Each layer of a cell sums to 1."""
    return shares(count_templates(ink, depth).reshape(-1, len(TEMPLATES))).ravel()


def signature_hot(signature: Signature, depth: int = 0) -> Floats:
    """The histogram that the HOT methods compare, and the plots show."""
    return hot(smoothed(signature), depth)


def matching_pixels(signature: Signature, index: int) -> Mask:
    """The pixels of `signature.ink` that bin `index` of `signature_hot` counts."""
    layer, template = divmod(index, len(TEMPLATES))
    matches: Mask = _MATCHES[:, template].astype(bool)[_codes(smoothed(signature))[layer]]
    return matches
