"""A signature as the network describes it: points along its strokes, each with a descriptor."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.frame import UNIT, centre_line, extent, mapped, to_frame
from sigdesk.methods.strokes.grain import without_stair_steps
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.signature import Signature

POINTS = 160


@dataclass(frozen=True, eq=False)
class Description:
    points: Floats
    """(POINTS, 2) in frame units."""
    descriptors: Floats
    """(POINTS, dimensions), each of unit length."""
    frame: Floats
    """The 2×3 map from ink pixels to frame units."""
    levelled: bool
    """Whether the frame is the same however the sheet lay."""
    style: Floats
    """The mean descriptor: what the strokes are like, wherever they are."""

    def in_ink(self, points: Floats) -> Floats:
        return mapped(points, cv2.invertAffineTransform(self.frame))


def describe(signature: Signature, network: Network, turn: float) -> Description:
    """Whatever the turn, in degrees, the points are the same spots of ink in the same order."""
    frame, levelled = to_frame(signature.ink, turn)
    low, high = extent(signature.ink, frame)
    corner = np.floor(low)
    size = (2 * np.ceil((high - corner) / 2)).astype(int).tolist()
    to_canvas = frame * UNIT - np.column_stack([np.zeros((2, 2)), corner])
    canvas = cv2.warpAffine(without_stair_steps(signature), to_canvas, size)
    if turn:
        plain = signature.derived(describe, network, 0.0)
        pixels = (mapped(plain.in_ink(plain.points), frame) * UNIT - corner).clip(0).astype(np.float32)
    else:
        pixels = centre_line(canvas, POINTS)
    descriptors = network.descriptors(canvas, pixels)
    points = ((pixels + corner) / UNIT).astype(np.float32)
    return Description(points, descriptors, frame, levelled, descriptors.mean(0))
