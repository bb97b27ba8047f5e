"""The standard pose in which the network sees a signature, and the points it describes."""

import cv2
import numpy as np

from sigdesk.arrays import Floats

UNIT = 56
"""Canvas pixels to a frame unit. The network is trained at this scale."""
_MARGIN = 9  # so that even a dot's canvas spans two of the network's coarsest cells
_REACH = 6.0  # units from the centre; a stray mark further out must not inflate the canvas
_CELL = 12


def rotation(degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def to_frame(ink: Floats, turn: float = 0.0) -> tuple[Floats, bool]:
    """The 2×3 map from ink pixels to frame units: centred, levelled, with half the elongation taken out.

    The geometric mean of the ink's two principal spreads is one unit. Also says whether the signature's
    own long axis settled the levelling.
    """
    m = cv2.moments(ink)
    variances, axes = np.linalg.eigh(np.array([[m["mu20"], m["mu11"]], [m["mu11"], m["mu02"]]]) / m["m00"])
    long = max(variances[1], 1.0) ** 0.5
    short = max(max(variances[0], 0.0) ** 0.5, long / 12)
    elongation = long / short
    stretch = axes @ np.diag([elongation**0.25, elongation**-0.25]) @ axes.T / (long * short) ** 0.5
    tilt = np.degrees(np.arctan2(2 * m["mu11"], m["mu20"] - m["mu02"])) / 2
    # A round signature has no reliable axis, and an upright one could be levelled either way.
    trust = np.interp(elongation, [1.5, 2.3], [0, 1]) * np.interp(abs(tilt), [55, 88], [1, 0])
    linear = rotation(turn - trust * tilt) @ stretch
    return np.column_stack([linear, -linear @ [m["m10"] / m["m00"], m["m01"] / m["m00"]]]), bool(trust == 1)


def mapped(points: Floats, affine: Floats) -> Floats:
    result: Floats = points @ affine[:, :2].T + affine[:, 2]
    return result


def extent(ink: Floats, frame: Floats) -> tuple[Floats, Floats]:
    """The least and greatest (x, y) that ink reaches in the frame, in canvas pixels, with a margin."""
    reached = 3 * frame[:, 1::-1] @ np.array(np.nonzero(ink[::3, ::3] > 0), float) + frame[:, 2:]
    low, high = np.clip([reached.min(1, initial=0), reached.max(1, initial=0)], -_REACH, _REACH) * UNIT
    return low - _MARGIN, high + _MARGIN


def centre_line(canvas: Floats, count: int) -> Floats:
    """`count` points (x, y) spread evenly along the middle of the strokes, whatever the pen's width."""
    soft = cv2.GaussianBlur(cv2.pyrDown(canvas), (5, 5), 0.9)
    inner = soft[1:-1, 1:-1]
    across = (inner >= soft[1:-1, :-2]) & (inner > soft[1:-1, 2:])
    down = (inner >= soft[:-2, 1:-1]) & (inner > soft[2:, 1:-1])
    rows, columns = np.nonzero((across | down) & (inner > 0.08 * soft.max()))
    if not len(rows):
        return np.zeros((count, 2), np.float32)
    # Walking cell by cell keeps neighbours together, so every n-th pixel is an even sample.
    band = rows // (_CELL // 2)
    order = np.lexsort((rows, np.where(band % 2, -columns, columns), band))
    chosen = order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]
    return np.asarray(2 * (np.stack([columns[chosen], rows[chosen]], 1) + 1), np.float32)
