"""Two-dimensional autoregressive coefficients."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sigdesk.arrays import Floats
from sigdesk.features.pixels import binary


def autoregressive(ink: Floats) -> Floats:
    """The 24 least-squares weights that predict a binary pixel from its 5×5 neighbourhood, row by row."""
    black = np.pad(binary(ink), 2)
    # Windows without ink add nothing to the normal equations, and most have none.
    inked = cv2.dilate(black.view(np.uint8), np.ones((5, 5), np.uint8))[2:-2, 2:-2] > 0
    windows = sliding_window_view(black, (5, 5))[inked].reshape(-1, 25).astype(np.float64)
    around = np.delete(windows, 12, axis=1)
    return np.linalg.lstsq(around.T @ around, around.T @ windows[:, 12])[0]
