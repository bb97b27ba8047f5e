"""A genuine signature that was badly scanned or cropped is not called a forgery, and the cause is named."""

import cv2
import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk.checks.suitability import unsuitable
from sigdesk.findings.outcome import Cause
from sigdesk.scans.page import Page
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import Edits
from sigdesk.simulate.mishaps import simulated, with_writing


def examine(references, pixels, method="strokes"):
    return sigdesk.enroll(references, method).examine(signature_from_pixels(np.ascontiguousarray(pixels)))


@pytest.mark.parametrize("references", [1, 6])
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_scan_is_told_the_turn_that_rights_it(degrees, seed, references, samples_of):
    samples = samples_of(seed)
    model = sigdesk.enroll(samples.signatures(references))
    page = Page(np.rot90(samples.pixels(100), degrees // 90).copy())  # anticlockwise
    finding = model.examine(page.signature(page.whole))
    assert (finding.verdict, finding.log10_lr) == ("inconclusive", 0)
    assert f"rotate it {degrees}° clockwise" in finding.reason
    righted = model.examine(page.signature(page.whole, Edits(rotation=degrees)))
    assert righted.log10_lr == pytest.approx(model.examine(samples.signature(100)).log10_lr, abs=0.5)


@pytest.mark.parametrize("degrees", [-40, -20, 20, 40])
def test_a_tilt_that_alignment_follows_is_compared(degrees, samples):
    tilted = Image.fromarray(samples.pixels(100)).rotate(degrees, Image.BICUBIC, True, fillcolor=246)
    assert examine(samples.signatures(6), tilted).verdict == "same-writer"


def test_one_upside_down_reference_does_not_stop_an_upright_signature(samples):
    references = [signature_from_pixels(np.flip(samples.pixels(7)).copy()), *samples.signatures(5)]
    assert examine(references, samples.pixels(100)).verdict == "same-writer"


@pytest.mark.parametrize("method", ["strokes", "run-length"])
@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        ("mirrored", "mirrored"),
        ("a word beside it", "Other writing seems to lie at the right"),
        ("a word below it", "Other writing seems to lie at the bottom"),
        ("a second signature below it", "Other writing seems to lie at the bottom"),
    ],
)
def test_the_cause_is_named_whatever_the_method(mishap, cause, method, samples, samples_of):
    changed = simulated(samples_of(3).pixels(0))[mishap](samples.pixels(100))
    finding = examine(samples.signatures(6), changed, method)
    assert (finding.verdict, finding.log10_lr) == ("inconclusive", 0)
    assert cause in finding.reason


@pytest.mark.parametrize(("below", "side"), [(False, "left"), (True, "top")])
def test_writing_may_come_first(below, side, samples, samples_of):
    both = with_writing(samples_of(3).pixels(0), samples.pixels(100), below, whole=True)
    assert f"at the {side}" in examine(samples.signatures(6), both).reason


@pytest.mark.parametrize(("height", "shape"), [(0.4, "flatter"), (2.5, "taller")])
def test_a_stretched_scan_is_named(height, shape, samples):
    stretched = cv2.resize(samples.pixels(100), None, fx=1, fy=height, interpolation=cv2.INTER_AREA)
    assert shape in examine(samples.signatures(6), stretched).reason


@pytest.mark.parametrize("mishap", ["upside down", "mirrored", "a word beside it"])
def test_no_repair_is_offered_for_somebody_else(mishap, samples, samples_of):
    changed = simulated(samples_of(3).pixels(0))[mishap](samples_of(2).pixels(0))
    assert unsuitable(signature_from_pixels(changed.copy()), samples.signatures(6)).cause is Cause.UNLIKE
