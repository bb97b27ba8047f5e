"""A signature as someone might paste it into another document."""

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.scans.ink import darkness, separate


def forged_copy(grey: Pixels, random: Generator) -> Pixels:
    """Resized by 0.6–1.5, stretched by up to 20%, turned by up to 15°, recoloured and recompressed.

    Half the copies also lose up to a quarter of their width at one end, and a fifth become black and white.
    """
    paper = float(np.median(grey))
    if random.random() < 0.5:
        left, _, width, _ = cv2.boundingRect((separate(darkness(grey)) > 0).view(np.uint8))
        trim = int(random.uniform(0.03, 0.25) * width)
        grey = grey[:, left + trim :] if random.random() < 0.5 else grey[:, : left + width - trim]
    linear = cv2.getRotationMatrix2D((0, 0), random.uniform(-15, 15), random.uniform(0.6, 1.5))[:, :2]
    linear = linear * [1.2 ** random.uniform(-1, 1), 1]
    size = (np.abs(linear) @ grey.shape[::-1]).astype(int) + 20
    place = np.column_stack([linear, (size - linear @ grey.shape[::-1]) / 2])
    moved = cv2.warpAffine(grey, place, size.tolist(), borderValue=(paper,))
    if random.random() < 0.2:
        moved, paper = cv2.threshold(moved, 0, 255, cv2.THRESH_OTSU)[1], 255
    ink, tint = random.uniform(0, (120, 90, 170)), random.uniform(225, 255, 3)
    colour = (ink + (tint - ink) * np.minimum(moved[..., None] / paper, 1)).astype(np.uint8)
    encoded = cv2.imencode(".jpg", colour, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(40, 95))])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
