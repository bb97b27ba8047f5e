"""Draws a recorded pen path as a line that any pen can ink. Only what a scan would show is drawn."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from sigdesk.arrays import Floats, Pixels
from sigdesk.errors import SigDeskError
from sigdesk.scans.signature import RADIUS
from sigdesk.simulate.pens import MARGIN

_FINER = 4  # points drawn for each one recorded
_JITTER = 0.7  # samples; a tablet's grid is coarser than a hand is unsteady


def read_path(path: Path) -> list[Floats]:
    """Each stroke's rows of (x, y, pressure), from a table with the columns stroke,x,y,ms,pressure."""
    try:
        table = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 1, 2, 4), ndmin=2)
    except (OSError, ValueError) as error:
        raise SigDeskError(f"{path} is not a pen path with the columns stroke,x,y,ms,pressure.") from error
    return np.split(table[:, 1:], np.flatnonzero(np.diff(table[:, 0])) + 1)


def line_of(strokes: Sequence[Floats]) -> Floats:
    """The line at the common scale, one pixel wide, with the pressure (about 1) as its values."""
    curves = [_smoothed(stroke) for stroke in strokes]
    points = np.concatenate(curves)
    lengths = np.concatenate([np.hypot(*np.gradient(curve[:, :2], axis=0).T) for curve in curves]) + 1e-9
    centre = np.average(points[:, :2], 0, lengths)
    scale = RADIUS / max(np.average(((points[:, :2] - centre) ** 2).sum(1), weights=lengths) ** 0.5, 1e-6)
    low, usual = points[:, :2].min(0), np.median(points[:, 2])
    width, height = np.ceil(np.ptp(points[:, :2], axis=0) * scale).astype(int) + 2 * MARGIN + 1
    line = np.zeros((height, width), np.float32)
    for curve in curves:
        pixels = np.round((curve[:, :2] - low) * scale + MARGIN).astype(int).tolist()
        pressures = np.sqrt(np.clip(curve[:, 2] / usual, 0.1, 1.6)) if usual > 0 else np.ones(len(curve))
        for start, end, pressure in zip(pixels, pixels[1:], pressures.tolist(), strict=False):
            cv2.line(line, start, end, (pressure,))
    return line


def on_paper(ink: Floats) -> Pixels:
    """A grey scan of the ink."""
    return cv2.bitwise_not(cv2.convertScaleAbs(np.pad(ink, 2 * MARGIN), alpha=220, beta=8))


def _smoothed(stroke: Floats) -> Floats:
    steady = gaussian_filter1d(np.vstack([stroke, stroke[-1:]]), _JITTER, axis=0, mode="nearest")
    steps = np.arange(len(steady))
    curve: Floats = CubicSpline(steps, steady)(np.linspace(0, steps[-1], _FINER * len(steady)))
    return curve
