"""A signature as the network describes it: points along its strokes, each with a descriptor."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.arrays import Floats
from sigdesk.methods.strokes.frame import canvas_size, centre_line, extent, mapped, to_frame
from sigdesk.networks import network
from sigdesk.package_data import data_path
from sigdesk.scans.signature import Signature

SHIPPED = data_path("strokes.onnx")
POINTS = 160


@dataclass(frozen=True, eq=False)
class Description:
    points: Floats
    """(POINTS, 2) in frame units."""
    descriptors: Floats
    """(POINTS, dimensions), each of unit length."""
    weights: Floats
    """(POINTS,), averaging 1: how much each point counts."""
    frame: Floats
    """The 2×3 map from ink pixels to frame units."""
    levelled: bool
    """Whether the frame is the same however the sheet lay."""
    style: Floats
    """The mean descriptor: what the strokes are like, wherever they are."""

    def in_ink(self, points: Floats) -> Floats:
        return mapped(points, cv2.invertAffineTransform(self.frame))


def describe(signature: Signature, turn: float) -> Description:
    """Whatever the turn, in degrees, the points are the same spots of ink in the same order."""
    frame, levelled = to_frame(signature.ink, turn)
    unit = float(network(SHIPPED).get_modelmeta().custom_metadata_map["unit"])  # canvas pixels per frame unit
    low, high = extent(signature.ink, frame, unit)
    size = canvas_size(high - low)
    corner = np.round((low + high - size) / 2)
    canvas = cv2.warpAffine(signature.ink, frame * unit - np.column_stack([np.zeros((2, 2)), corner]), size)
    if turn:
        plain = signature.derived(describe, 0.0)
        pixels = (mapped(plain.in_ink(plain.points), frame) * unit - corner).clip(0).astype(np.float32)
    else:
        pixels = centre_line(canvas, POINTS)
    inputs = {"canvas": canvas[None, None], "points": (pixels / np.array(size, np.float32))[None]}
    (descriptors,), (weights,) = network(SHIPPED).run(None, inputs)
    points = ((pixels + corner) / unit).astype(np.float32)
    return Description(points, descriptors, weights, frame, levelled, weights @ descriptors / POINTS)
