"""Corrects the segmenter by what one region shows of its own pen and print.

The segmenter judges each place by its shape. That all of a signature is in one ink and all of a stamp in
another, or that there is hardly any print at all, is evidence from the whole region. It is weighed by
expectation-maximisation (Saerens, Latinne and Decaestecker, 2002).
"""

import cv2
import numpy as np

from sigdesk.arrays import Floats, Integers, Pixels
from sigdesk.scans.ink import Marks, darkness

_BINS = 24
_HUE_STEP = 0.05
_UNSEEN = 0.002  # the share allowed to an ink that no mark has
_ROUNDS = 3
_TRUST = 0.7  # in the segmenter's log odds, since it has seen the colours too
_GLANCE = 10  # the weight of the glancer's odds
_USUAL_PRINT = 0.45  # the share of the ink that the segmenter expects
_FLARE = 30.0  # of 255; without it the darkest marks' hue would be noise
_OTHER_HUE = np.cos(np.radians(18))
_SECOND_INK = 0.04


def corrected(
    pixels: Pixels, marks: Marks, pen: Floats, printed: Floats, clean: float
) -> tuple[Floats, Floats]:
    """The probabilities that each of the marks in `pixels` is handwriting, and that it is print.

    `clean` is the odds, at a glance, that there is no print.
    """
    looks, weights = _looks(pixels, marks), marks.values / max(marks.values.sum(), 1)
    by_shape, written = _odds(pen) ** _TRUST, pen
    for _ in range(_ROUNDS):
        scarcity = max(_USUAL_PRINT / (weights @ (1 - written) + 1e-9), 1 + _GLANCE * clean)
        as_pen, as_print = (_density(looks, weights * share) + _UNSEEN for share in (written, 1 - written))
        written = _probability(
            by_shape * scarcity * _in_main_hue(looks, weights * written) * as_pen / as_print
        )
    printed = _probability(_odds(printed) / scarcity)
    return np.maximum(written, pen * printed), printed  # a crossing has the colour of neither


def has_two_inks(pixels: Pixels, marks: Marks) -> bool:
    """Whether a fair share of the firm marks is of quite another hue than the rest."""
    firm = marks.places[marks.values > marks.level / 2]
    if pixels.ndim == 2 or not firm.size:
        return False
    paper = np.median(pixels[::16, ::16].reshape(-1, 3), 0)
    colours = pixels[np.divmod(firm[:: len(firm) // 300 + 1], pixels.shape[1])]
    densities = np.log((paper + _FLARE) / (colours + _FLARE))
    hues = densities / (np.linalg.norm(densities, axis=1, keepdims=True) + 1e-9)
    usual = np.median(hues, 0)
    return bool((hues @ usual < _OTHER_HUE * np.linalg.norm(usual)).mean() > _SECOND_INK)


def _looks(pixels: Pixels, marks: Marks) -> Integers:
    """Each mark's bin, by two differences of hue and the tone of its stroke."""
    dark = cv2.GaussianBlur(darkness(pixels), (0, 0), 0.8)
    dark = dark if dark.ndim == 3 else cv2.cvtColor(dark, cv2.COLOR_GRAY2RGB)
    red, green, blue = dark.reshape(-1, 3)[marks.places].T.astype(np.float32)
    tone = cv2.dilate(marks.image(marks.values), np.ones((3, 3), np.uint8)).ravel()[marks.places]
    hues = np.stack([red - green, (red + green) / 2 - blue]) / ((red + green + blue) / 3 + 10)
    bins = np.vstack([hues / _HUE_STEP + _BINS / 2, tone * (_BINS / 256)]).astype(np.intp)
    return np.asarray(np.ravel_multi_index(tuple(bins), (_BINS,) * 3, "clip"))


def _density(looks: Integers, weights: Floats) -> Floats:
    """For each mark, the share of the weight that lies with marks that look much like it."""
    counts: Floats = np.bincount(looks, weights, _BINS**3).reshape((_BINS,) * 3)
    for _ in range(3):
        counts = np.tensordot(counts, _near(0.8), (0, 0))
    shares: Floats = counts.ravel()[looks] / (weights.sum() + 1e-9)
    return shares


def _in_main_hue(looks: Integers, weights: Floats) -> Floats:
    """For each mark, how common its hue is beside the commonest. One signature is in one ink."""
    hues = looks // _BINS
    counts = _near(4) @ np.bincount(hues, weights, _BINS**2).reshape(_BINS, _BINS) @ _near(4)
    shares: Floats = counts.ravel()[hues] / (counts.max() + 1e-9)
    return shares


def _near(spread: float) -> Floats:
    return np.asarray(np.exp(-0.5 * (np.subtract.outer(np.arange(_BINS), np.arange(_BINS)) / spread) ** 2))


def _odds(probability: Floats) -> Floats:
    return np.asarray(probability.clip(0.01, 0.99) / (1 - probability).clip(0.01, 0.99))


def _probability(odds: Floats) -> Floats:
    return np.asarray(odds / (1 + odds))
