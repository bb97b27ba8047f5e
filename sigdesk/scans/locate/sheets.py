"""Finds the sheet of paper in a photograph, and the map that undoes its perspective."""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Mask, Pixels
from sigdesk.scans.ink import rotation, to_grey
from sigdesk.scans.signature import Region, Straightening

_THUMBNAIL = 320
_LEAST_SHARE = 0.04  # of the picture
_ASKEW = np.sin(np.radians(1.5))
_FOCAL_LENGTH = 0.8  # of the picture's longer side, as in a phone's main camera


def sheet_corners(pixels: Pixels) -> tuple[tuple[float, float], ...]:
    """Clockwise from the top left. Empty unless a light sheet lies askew and whole in the picture."""
    sample = to_grey(np.ascontiguousarray(pixels[:: len(pixels) // 16 + 1, :: pixels.shape[1] // 16 + 1]))
    if min(sample[0].max(), sample[:, 0].max()) > 0.96 * sample.max():
        return ()  # the paper reaches the edges, as in any scan
    step = max(pixels.shape[:2]) // _THUMBNAIL + 1
    grey = to_grey(np.ascontiguousarray(pixels[step // 2 :: step, step // 2 :: step]))
    if min(grey.shape) < 16:
        return ()
    paper = cv2.medianBlur(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)), 5)
    # Under uneven light no one threshold is sure to part paper from desk, so try several, the darkest first.
    darkest, lightest = np.percentile(paper, (2, 98))
    for level in np.linspace(darkest, lightest, 8)[1:-1]:
        if (corners := _four_sided(paper > level)) is not None:
            sides = np.abs(corners - np.roll(corners, 1, 0))
            is_askew = (sides.min(1) > _ASKEW * np.hypot(*sides.T)).any()
            return tuple(
                (round(x, 1), round(y, 1)) for x, y in (corners * step + step // 2).tolist() if is_askew
            )
    return ()


def _four_sided(light: Mask) -> Floats | None:
    outlines = cv2.findContours(light.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    points, hull = outline[:, 0].astype(float), cv2.convexHull(outline)
    rough = cv2.approxPolyDP(hull, 0.025 * cv2.arcLength(hull, True), True)[:, 0]
    at_edge = ((points == 0) | (points == np.array(light.shape[::-1]) - 1)).any(1).mean() > 0.03
    area = cv2.contourArea(outline)
    if (
        at_edge
        or len(rough) != 4
        or area < _LEAST_SHARE * light.size
        or abs(area / cv2.contourArea(rough) - 1) > 0.08
    ):
        return None
    # The thumbnail's corners are rounded, so take them where the lines through the sides meet.
    ends = np.column_stack([np.roll(rough, -rough.sum(1).argmin(), 0), np.ones(4)])
    sides = np.cross(ends, np.roll(ends, -1, 0))
    nearest = (np.abs(points @ sides[:, :2].T + sides[:, 2]) / np.hypot(*sides[:, :2].T)).argmin(1)
    lines = []
    for side in range(4):
        dx, dy, x, y = cv2.fitLine(
            points[nearest == side].astype(np.float32), cv2.DIST_HUBER, 0, 0.01, 0.01
        ).ravel()
        lines.append(np.cross((x, y, 1), (x + dx, y + dy, 1)))
    meetings = np.cross(np.roll(lines, 1, 0), lines)
    corners: Floats = meetings[:, :2] / meetings[:, 2:]
    return corners


def is_on_sheet(region: Region, corners: tuple[tuple[float, float], ...]) -> bool:
    return bool(corners) and cv2.pointPolygonTest(np.array(corners, np.float32), _centre(region), False) > 0


def straightening_map(straightening: Straightening, region: Region, page: Region) -> Floats:
    """The 2×2 map, which keeps areas, that shows the middle of `region` as seen square on and upright.

    The sheet's proportions follow from its corners and the focal length (Zhang and He, 2007).
    """
    turn = rotation(straightening.turn)
    if not straightening.corners:
        return turn
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    seen = (np.array(straightening.corners) - _centre(page)) / (_FOCAL_LENGTH * max(page.width, page.height))
    projection = cv2.getPerspectiveTransform(square, seen.astype(np.float32))
    middle = np.subtract(_centre(region), _centre(page)) / (_FOCAL_LENGTH * max(page.width, page.height))
    nearby = middle + 1e-3 * np.array([(0, 0), (1, 0), (0, 1)])
    flat = cv2.perspectiveTransform(nearby[None], np.linalg.inv(projection))[0]
    linear = ((flat[1:] - flat[0]) * np.linalg.norm(projection[:, :2], axis=0)).T
    straightened: Floats = turn @ linear / abs(np.linalg.det(linear)) ** 0.5
    return straightened


def _centre(region: Region) -> tuple[float, float]:
    return region.x + region.width / 2, region.y + region.height / 2
