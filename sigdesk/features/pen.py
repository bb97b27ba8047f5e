"""Takes the pen out of the ink, so that texture descriptors are left with the writing."""

import cv2

from sigdesk.arrays import Floats, Mask
from sigdesk.scans.signature import Signature


def binary(ink: Floats) -> Mask:
    return ink > 0.3


def even_pen(signature: Signature) -> Floats:
    """The ink as one standard pen would have left it, in the same pixels."""
    return cv2.GaussianBlur(signature.ink, (0, 0), 1.0)
