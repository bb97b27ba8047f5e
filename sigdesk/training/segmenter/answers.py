"""A simulated sheet as the networks see it, with the right answers."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from scipy.ndimage import find_objects

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.clean.glance import thumbnail
from sigdesk.scans.ink import darkness, separate, to_grey
from sigdesk.scans.segmenter import CELL, DISTANCE_UNIT
from sigdesk.simulate.pages.capture import digitised
from sigdesk.simulate.pages.sheet import Layer, Sheet, pick

Shape = tuple[int, int]

_SMALLEST = 36  # a box's diagonal; in less, a signature cannot be told from a word
_MODEL_LABELLED = 0.15  # the weight of a pixel that an earlier segmenter labelled


class Window(NamedTuple):
    image: Pixels
    """(height, width, 6): darkness in red, green and blue, then the sheet's layers."""
    cells: Floats
    """(9, rows, columns): core and its weight, four distances and their two weights, the turn's weight."""
    turns: int
    trust: np.float32
    """The weight of the layers."""


class Thumbnail(NamedTuple):
    image: Pixels
    """(height, width, 2): all the strokes, and those that are not the main signature's."""
    foreign: np.float32
    """The second's share of the ink."""


def window(sheet: Sheet, shape: Shape, turns: int, is_real: bool, rng: Generator) -> Window:
    """The sheet turned anticlockwise, digitised and padded to `shape`."""
    sheet = (sheet.turned(turns) if turns else sheet).part(0, 0, shape[1], shape[0])
    top, left = (
        int(rng.random() * pick(rng, (0, 1)) * spare) for spare in np.subtract(shape, sheet.owners.shape)
    )
    borders = (top, shape[0] - sheet.height - top, left, shape[1] - sheet.width - left, cv2.BORDER_CONSTANT)
    dark = darkness(digitised(sheet.pixels, rng))
    dark, layers, owners = (
        cv2.copyMakeBorder(image, *borders) for image in (dark, sheet.layers, sheet.owners)
    )
    signature, note, printed = cv2.split(layers)
    cells = _cell_answers(owners, signature, note, cv2.max(cv2.max(signature, note), printed))
    cells[1] *= 0.5 if turns else 1
    image = cv2.merge([*cv2.split(dark), signature, note, printed])
    return Window(image, cells, turns, np.float32(_MODEL_LABELLED if is_real else 1))


def glanced(sheet: Sheet, rng: Generator) -> Thumbnail | None:
    """The strokes that the first step of cleaning leaves, if it leaves any."""
    ink = separate(darkness(to_grey(digitised(sheet.pixels, rng) if rng.random() < 0.8 else sheet.pixels)))
    x, y, width, height = cv2.boundingRect((ink > 0).view(np.uint8))
    if min(width, height) < 8:
        return None
    place = np.s_[y : y + height, x : x + width]
    ink, owners = ink[place], sheet.owners[place]
    main = np.bincount(owners[::2, ::2].ravel(), ink[::2, ::2].ravel(), 2)[1:].argmax() + 1
    own = (owners == main) & (sheet.layers[place][..., Layer.SIGNATURE] > 0)
    foreign = ink * (cv2.dilate(own.view(np.uint8), np.ones((7, 7), np.uint8)) == 0)
    return Thumbnail(thumbnail(cv2.merge([ink, foreign])), np.float32(foreign.sum() / ink.sum()))


def _cell_answers(owners: Pixels, signature: Pixels, note: Pixels, anything: Pixels) -> Floats:
    """Only the middle of a box is its core, so that two signatures that touch stay two."""
    owner, has_signature, has_note, has_marks = (
        cv2.dilate(image, np.ones((CELL, CELL), np.uint8))[CELL // 2 :: CELL, CELL // 2 :: CELL]
        for image in (owners, signature, note, anything)
    )
    y, x = (np.indices(owner.shape, np.float32) + 0.5) * CELL
    cells = np.zeros((9, *owner.shape), np.float32)
    cells[1], cells[8] = 1 + 2 * (has_note > 60), has_marks > 60
    for number, box in enumerate(find_objects(owners), 1):
        if box is None:
            continue
        top, bottom, left, right = box[0].start, box[0].stop, box[1].start, box[1].stop
        width, height = max(right - left, 3 * CELL), max(bottom - top, 3 * CELL)
        across, down = np.abs(x - (left + right) / 2) / width, np.abs(y - (top + bottom) / 2) / height
        core = (across < 0.3) & (down < 0.22)
        cells[1, (across < 0.42) & (down < 0.34) & (cells[0] == 0)] = 0
        is_sliver = min(right - left, bottom - top) < 2 * CELL and (
            min(left, top) == 0 or bottom == len(owners) or right == owners.shape[1]
        )
        if np.hypot(right - left, bottom - top) >= _SMALLEST and not is_sliver:
            cells[:2, core] = [[1], [2]]
        own = core | ((owner == number) & (has_signature > 40) & (cells[0] == 0))
        cells[2:6, own] = (
            np.stack([x[own] - left, y[own] - top, right - x[own], bottom - y[own]]) / DISTANCE_UNIT
        )
        cells[6:8, own] = np.outer((DISTANCE_UNIT / width, DISTANCE_UNIT / height), 1 + core[own])
    return cells
