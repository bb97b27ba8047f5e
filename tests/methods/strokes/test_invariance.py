"""The score follows the writing, and nothing about the pen, the paper or how the sheet lay."""

import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.writers import Pen
from sigdesk.validation.measures import eer

# A genuine signature and its imitation lie about 2 apart, and real ones about 1.
TOLERANCE = 0.15


@pytest.fixture(scope="module")
def model(samples):
    return sigdesk.enroll(samples.signatures(6))


def same_result(model, changed, original, tolerance=TOLERANCE):
    before, after = (model.examine(signature_from_pixels(pixels)) for pixels in (original, changed))
    assert after.verdict == before.verdict != "inconclusive"
    assert after.score == pytest.approx(before.score, abs=tolerance)


@pytest.mark.parametrize("forged", [False, True])
@pytest.mark.parametrize(
    "pen",
    [
        Pen(width=2.4),
        Pen(width=5),
        Pen(ink=130, paper=200),
        Pen(ink=(30, 50, 160)),
        Pen(dpi=150),
        Pen(dpi=600),
    ],
    ids=["fine", "broad", "pale on grey", "blue", "half size", "double size"],
)
def test_pen_paper_and_scale(model, samples, pen, forged):
    write = samples.writer.imitation if forged else samples.writer.genuine
    # At 150 dpi the strokes are under two pixels wide, and some of their line quality is really gone.
    same_result(model, write(100, pen), write(100), TOLERANCE * (2 if pen.dpi < 300 else 1))


@pytest.mark.parametrize("forged", [False, True])
@pytest.mark.parametrize("degrees", [-25, -7, 12, 20])
def test_rotation(model, samples, degrees, forged):
    pixels = samples.pixels(100, forged)
    turned = Image.fromarray(pixels).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=246)
    same_result(model, np.asarray(turned), pixels)


def test_rotation_of_a_round_signature(samples):
    """It has no long axis to level it by, so the turn has to come from the alignment."""

    def squat(number, degrees=0):
        image = Image.fromarray(samples.pixels(number)[:, :260]).resize((260, 300))
        return np.asarray(image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=246))

    model = sigdesk.enroll([signature_from_pixels(squat(number)) for number in range(4)])
    scores = [model.examine(signature_from_pixels(squat(100, degrees))).score for degrees in (0, -20, 20)]
    assert np.ptp(scores) < TOLERANCE


def test_order_of_references(model, samples):
    backwards = sigdesk.enroll(samples.signatures(6)[::-1])
    questioned = samples.signature(100)
    assert backwards.examine(questioned).score == pytest.approx(model.examine(questioned).score, abs=1e-5)


@pytest.mark.parametrize("corpus", ["cedar", "bengali", "hindi"])
def test_real_forgeries_are_told_from_genuine_signatures(corpora, corpus):
    genuine, forged = [], []
    for writer in ("013", "028"):  # calibration writers, which the network never saw
        own, imitated = (
            sorted((corpora / corpus / writer / kind).iterdir()) for kind in ("genuine", "forged")
        )
        model = sigdesk.enroll(own[:8])
        genuine += [model.examine(file).log10_lr for file in own[8:16]]
        forged += [model.examine(file).log10_lr for file in imitated[:8]]
    assert eer(np.array(genuine), np.array(forged)) < 0.15
    assert np.median(forged) < -0.5 < 0.5 < np.median(genuine)
