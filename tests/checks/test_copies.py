import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sigdesk
from sigdesk.checks.copies import COPY_CLOSENESS, distinct, find_copy, superimposition
from sigdesk.methods.verifier import METHODS
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.copies import forged_copy
from sigdesk.simulate.pens import noise
from sigdesk.simulate.writers import Pen


def copy_of(pixels, seed):
    return signature_from_pixels(forged_copy(pixels, np.random.default_rng(seed)))


@given(st.integers(0, 5), st.integers(0, 10_000))
def test_an_altered_copy_is_traced_to_its_source(samples, source, seed):
    assert find_copy(copy_of(samples.pixels(source), seed), samples.signatures(6)) == source


@pytest.mark.parametrize("seed", range(1, 5))
def test_signing_again_or_imitating_is_not_copying(seed, samples_of):
    samples = samples_of(seed)
    assert distinct(samples.signatures(6) + samples.signatures(2, forged=True)) == list(range(8))


def test_a_tracing_with_another_pen_is_a_copy(samples):
    traced = signature_from_pixels(samples.writer.genuine(2, Pen(width=5.5, ink=(30, 50, 170), dpi=200)))
    assert find_copy(traced, samples.signatures(6)) == 2


def test_a_copy_that_has_lost_its_thin_strokes_is_a_copy(samples):
    pixels = samples.pixels(2)
    gaps = noise(np.random.default_rng(0), pixels.shape, 8) > 0.1
    broken = signature_from_pixels(np.where(gaps | (pixels > 170), 255, 0).astype(np.uint8))
    assert find_copy(broken, samples.signatures(6)) == 2
    assert superimposition(broken, samples.signature(2)).closeness < COPY_CLOSENESS
    assert find_copy(broken, samples.signatures(2)) is None


def test_two_copies_of_one_real_letter_superimpose(corpora):
    boxes = {"0161.tif": (977, 1433, 657, 182), "0180.tif": (1137, 1529, 840, 248)}
    first, second = (
        sigdesk.read_signature(corpora / "letters/pages" / n, region=box) for n, box in boxes.items()
    )
    assert find_copy(first, [second]) == find_copy(second, [first]) == 0


def test_it_does_not_matter_which_of_the_two_was_trimmed(samples):
    whole, trimmed = samples.signature(0), signature_from_pixels(samples.pixels(0)[:, :-170])
    assert find_copy(whole, [trimmed]) == find_copy(trimmed, [whole]) == 0


@pytest.mark.parametrize("angle", [9, 180])
def test_the_overlay_recovers_the_map_that_made_the_copy(angle, samples):
    reference = samples.signature(0)
    made = cv2.getRotationMatrix2D((0, 0), angle, 1.2) * [1.1, 1, 0]
    made[:, 2] = (550, 300) - made[:, :2] @ samples.pixels(0).shape[::-1] / 2
    copy = signature_from_pixels(cv2.warpAffine(samples.pixels(0), made, (1100, 600), borderValue=(246,)))
    overlay = superimposition(copy, reference)

    def square(affine):
        return np.vstack([affine, (0, 0, 1)])

    corners = np.array([[0, 0, 1], [*reference.ink.shape[::-1], 1]]).T
    expected = made @ square(reference.to_page) @ corners
    assert overlay.is_copy
    assert copy.to_page @ square(overlay.to_questioned) @ corners == pytest.approx(expected, abs=1.5)


def test_near_duplicate_references_count_once(samples):
    references = [
        *samples.signatures(3),
        copy_of(samples.pixels(1), 0),
        samples.signature(0),
        samples.signature(3),
    ]
    assert distinct(references) == [0, 1, 2, 5]


@pytest.mark.parametrize("method", METHODS)
def test_a_copy_is_never_same_writer_whatever_the_method(method, samples):
    finding = sigdesk.enroll(samples.signatures(4), method).examine(copy_of(samples.pixels(3), 1))
    assert (finding.verdict, finding.copy_of, finding.log10_lr) == ("possible-copy", 3, 0)
