"""Cleaned ink, the two-colour overlay and the deviation map, as RGB pictures on white."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.arrays import Floats, Pixels
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.scans.signature import RADIUS, Signature

# Near complements, so that ink of both multiplies to near black.
QUESTIONED_COLOUR = "#f25c05"
REFERENCE_COLOUR = "#1478f0"
OVERLAY_LEGEND = (("Questioned", QUESTIONED_COLOUR), ("Reference", REFERENCE_COLOUR), ("Both", "#132b05"))

# Darker with each step, and missing strokes are rings, so that the map also reads in grey.
_DEPARTURES = (("As in the references", "#9cc3e4"), ("Departs", "#e69500"), ("Departs far", "#9c1006"))
_MISSING = "#3b2a8c"
DEVIATION_LEGEND = (*_DEPARTURES, ("Rings: in the references, missing here", _MISSING))

_MARGIN = 8
_SQUARE = 4  # pixels
_REACH = 3 * RADIUS  # a picture grows no further than this beyond the questioned ink


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Pixels
    origin: tuple[int, int]
    """Where its top left pixel lies, as (x, y) in the questioned signature's ink."""


def ink_picture(signature: Signature) -> Pixels:
    return cv2.cvtColor(255 - cv2.convertScaleAbs(signature.ink, alpha=255), cv2.COLOR_GRAY2RGB)


def overlay(
    questioned: Signature, reference: Signature, to_questioned: Floats, opacity: float = 1.0
) -> Picture:
    """`to_questioned` is the 2×3 map from the reference's ink; `opacity` is the reference's."""
    strokes = np.argwhere(reference.ink > 0)[:, ::-1] @ to_questioned[:, :2].T + to_questioned[:, 2]
    ink, (left, top) = _widened(questioned.ink, strokes)
    placed = to_questioned - np.array([[0, 0, left], [0, 0, top]])
    other = cv2.warpAffine(reference.ink, placed, ink.shape[::-1])
    both = cv2.multiply(
        tinted(ink, QUESTIONED_COLOUR), tinted(opacity * other, REFERENCE_COLOUR), scale=1 / 255
    )
    return Picture(both, (left, top))


def deviation_map(questioned: Signature, deviation: Deviation) -> Picture:
    """Each stroke in the colour of how far it departs, and rings where the references' strokes are absent."""
    ink, origin = _widened(questioned.ink, deviation.missing)
    ink = cv2.dilate(np.sqrt(ink), np.ones((2, 2), np.uint8))  # a hairline is too thin to show a colour
    rows, columns = np.nonzero(ink)
    # The colour changes slowly along a stroke, so it is worked out once for each small square.
    across = ink.shape[1] // _SQUARE + 1
    squares, square_of = np.unique(rows // _SQUARE * across + columns // _SQUARE, return_inverse=True)
    spots = ((np.stack([squares % across, squares // across], 1) + 0.5) * _SQUARE + origin).astype(np.float32)
    _, nearest = cv2.batchDistance(spots, deviation.points.astype(np.float32), cv2.CV_32F, K=1)
    departures = deviation.departures[nearest.ravel().astype(int)]
    steps = np.array([_rgb(colour) for _, colour in _DEPARTURES])
    colours = np.stack([np.interp(departures, [0, 0.5, 1], channel) for channel in steps.T], 1)
    pixels = np.full((*ink.shape, 3), 255, np.uint8)
    pixels[rows, columns] = np.rint(255 - ink[rows, columns, None] * (255 - colours)[square_of])
    for x, y in np.rint(16 * (deviation.missing - origin)).astype(int).tolist():
        cv2.circle(pixels, (x, y), 3 * 16, _rgb(_MISSING), 1, cv2.LINE_AA, 4)
    return Picture(pixels, origin)


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def tinted(ink: Floats, colour: str) -> Pixels:
    tones = np.rint(np.linspace(255, _rgb(colour), 256)).astype(np.uint8)
    return cv2.applyColorMap(cv2.convertScaleAbs(ink, alpha=255), tones[:, None])


def _widened(ink: Floats, points: Floats) -> tuple[Floats, tuple[int, int]]:
    """The ink with paper added to take in these points, and the new top left corner."""
    size = np.array(ink.shape[::-1])
    spanned = np.vstack([[0, 0], size, np.clip(points.reshape(-1, 2), -_REACH, size + _REACH)])
    left, top = (np.ceil(-spanned.min(0)).astype(int) + _MARGIN).tolist()
    right, bottom = (np.ceil(spanned.max(0) - size).astype(int) + _MARGIN).tolist()
    return np.pad(ink, ((top, bottom), (left, right))), (-left, -top)
