from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import sigdesk
from sigdesk.checks.suitability import reference_faults, unsuitable
from sigdesk.findings.outcome import Cause, Fault, Side, Withheld
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.writers import Pen
from tests.paperwork import SENTENCE, typed


def tight(pixels):
    x, y, width, height = cv2.boundingRect((pixels < 200).view(np.uint8))
    return pixels[y : y + height, x : x + width]


@pytest.mark.parametrize("seed", range(1, 5))
def test_tight_crops_and_forgeries_pass_and_another_name_is_only_unlike(seed, samples_of):
    samples = samples_of(seed)
    crops = [samples.pixels(100), samples.pixels(100, True), samples_of(seed + 1).pixels(0)]
    assert [unsuitable(signature_from_pixels(tight(crop)), samples.signatures(6)) for crop in crops] == [
        None,
        None,
        Withheld(Cause.UNLIKE),
    ]


@pytest.mark.parametrize("references", [1, 6])
@pytest.mark.parametrize(("side", "turns"), [("top", 0), ("right", 1), ("bottom", 2), ("left", 3)])
def test_a_genuine_signature_cut_in_half_is_inconclusive(side, turns, references, samples):
    turned = np.rot90(tight(samples.pixels(100)), turns)
    middle = int(np.median(np.nonzero(turned < 200)[0]))
    half = signature_from_pixels(np.ascontiguousarray(np.rot90(turned[middle:], -turns)))
    finding = sigdesk.enroll(samples.signatures(references)).examine(half)
    assert (finding.verdict, finding.log10_lr) == ("inconclusive", 0)
    assert f"missing at the {side}" in finding.reason


def test_a_part_covered_with_blank_paper_is_missing_too(samples):
    covered = samples.pixels(100)
    covered[:, covered.shape[1] // 2 :] = 246
    assert unsuitable(signature_from_pixels(covered), samples.signatures(6)) == Withheld(
        Cause.PART_MISSING, Side.RIGHT
    )


def test_a_thumbnail_is_too_coarse_as_questioned_and_as_only_reference(samples):
    coarse = signature_from_pixels(
        cv2.resize(samples.pixels(100), None, fx=0.12, fy=0.12, interpolation=cv2.INTER_AREA)
    )
    assert Fault.COARSE in unsuitable(coarse, samples.signatures(6)).faults
    assert unsuitable(samples.signature(0), [coarse]).cause is Cause.POOR_REFERENCES
    assert unsuitable(samples.signature(0), [coarse, samples.signature(1)]) is None
    assert reference_faults(signature_from_pixels(samples.writer.genuine(0, Pen(dpi=100)))) == ()


def test_one_stroke_is_too_little_ink():
    stroke = np.full((150, 300), 250, np.uint8)
    cv2.ellipse(stroke, (150, 260), (260, 190), 0, 240, 280, (30,), 3, cv2.LINE_AA)
    assert reference_faults(signature_from_pixels(stroke)) == (Fault.LITTLE_INK,)


def test_a_signature_across_a_paragraph_is_hidden(samples):
    draw = ImageDraw.Draw(image := Image.fromarray(samples.pixels(100)).copy())
    for row in range(-10, image.height, 30):
        typed(draw, (-row, row), SENTENCE, 36)
    crossed = signature_from_pixels(np.asarray(image))
    assert Fault.HIDDEN in reference_faults(crossed)
    assert sigdesk.enroll(samples.signatures(6)).examine(crossed).cause is Cause.INSEPARABLE


@pytest.mark.parametrize(
    ("forged", "hidden", "verdict", "cause"),
    [
        (False, 0.3, "same-writer", None),
        (True, 0.04, "different-writer", None),
        (True, 0.1, "inconclusive", Cause.INSEPARABLE),
    ],
)
def test_a_signature_crossed_by_print_can_be_accepted_but_never_accused(
    forged, hidden, verdict, cause, samples
):
    clean = signature_from_pixels(samples.pixels(100, forged))
    crossed = replace(clean, condition=replace(clean.condition, hidden=hidden))
    finding = sigdesk.enroll(samples.signatures(6)).examine(crossed)
    assert (finding.verdict, finding.cause) == (verdict, cause)
