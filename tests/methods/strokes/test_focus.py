import cv2
import numpy as np
import pytest

import sigdesk
from sigdesk.methods.strokes.focus import on_equal_terms, softness
from sigdesk.methods.strokes.grain import redrawn
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.mishaps import shaken

BLURS = {"shaken": shaken, "unfocused": lambda grey: cv2.GaussianBlur(grey, (0, 0), 2.5)}


@pytest.mark.parametrize("tone", [1, 0.3])
@pytest.mark.parametrize("sigma", [2, 4])
def test_softness_of_a_gaussian_stroke_is_as_calculus_gives_it(sigma, tone, samples):
    profile = tone * np.exp(-0.5 * (np.arange(-40, 41, dtype=np.float32) / sigma) ** 2)
    upright_stroke = redrawn(samples.signature(0), np.tile(profile, (30, 1)))
    assert softness(upright_stroke)[0] == pytest.approx((1 + 4 / sigma**2) ** -1.5, abs=0.02)


def mismatch(questioned, references):
    return np.abs(np.log(softness(questioned) / np.median(list(map(softness, references)), 0))).max()


def test_sharp_scans_are_left_alone(samples):
    questioned, references = samples.signature(100), samples.signatures(6)
    assert on_equal_terms(questioned, references) == (questioned, references)


@pytest.mark.parametrize("blur", BLURS)
@pytest.mark.parametrize("blurred_side", ["questioned", "references"])
def test_a_blur_on_either_side_changes_no_verdict(blurred_side, blur, samples):
    def read(side, number, forged=False):
        pixels = samples.pixels(number, forged)
        return signature_from_pixels(BLURS[blur](pixels) if side == blurred_side else pixels)

    model = sigdesk.enroll([read("references", number) for number in range(6)])
    sides = read("questioned", 100), model.references
    assert mismatch(*on_equal_terms(*sides)) < 0.5 * mismatch(*sides)
    assert model.examine(read("questioned", 100)).verdict == "same-writer"
    assert model.examine(read("questioned", 100, forged=True)).verdict != "same-writer"
