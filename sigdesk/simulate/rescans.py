"""The other-pen test: a scan as another pen, paper or scanner would have left it."""

from collections.abc import Callable

import cv2
import numpy as np

from sigdesk.arrays import Pixels


def broader_pen(grey: Pixels) -> Pixels:
    """Strokes wider by about 1.5% of the signature's radius, and by at least a pixel."""
    moments = cv2.moments(black_and_white(grey) ^ 255, binaryImage=True)
    radius = ((moments["mu20"] + moments["mu02"]) / max(moments["m00"], 1)) ** 0.5
    side = 1 + max(1, round(0.015 * radius))
    return cv2.erode(grey, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def pale_on_grey(grey: Pixels) -> Pixels:
    return cv2.convertScaleAbs(grey, alpha=0.45, beta=95)


def coarser_jpeg(grey: Pixels) -> Pixels:
    small = cv2.resize(grey, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    encoded = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 60])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_GRAYSCALE))


def finer_scan(grey: Pixels) -> Pixels:
    return cv2.resize(grey, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)


def black_and_white(grey: Pixels) -> Pixels:
    return cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]


def faxed(grey: Pixels) -> Pixels:
    """Taken as 300 dpi, sent at 204×98 in black and white, and squared again."""
    coarse = cv2.resize(grey, None, fx=204 / 300, fy=98 / 300, interpolation=cv2.INTER_AREA)
    return cv2.resize(black_and_white(coarse), None, fx=1, fy=204 / 98)


def turned(grey: Pixels) -> Pixels:
    """By 7°, on a sheet large enough to lose nothing."""
    height, width = grey.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 7, 1)
    size = np.ceil(np.abs(turn[:, :2]) @ (width, height))
    turn[:, 2] += (size - (width, height)) / 2
    paper = float(np.median(grey[::4, ::4]))
    return cv2.warpAffine(grey, turn, (int(size[0]), int(size[1])), borderValue=(paper,))


CHANGES: dict[str, Callable[[Pixels], Pixels]] = {
    "broader pen": broader_pen,
    "pale ink on grey paper": pale_on_grey,
    "coarser JPEG scan": coarser_jpeg,
    "finer scan": finer_scan,
    "black-and-white copy": black_and_white,
    "turned by 7°": turned,
}
