"""A fax or a coarse scan, on either side of the comparison, must not count against the writer."""

import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk.methods.strokes.grain import grain, in_equal_grain
from sigdesk.scans.document import Document
from sigdesk.scans.reading import signature_from_pixels
from tests.paperwork import fax


def faxed(pixels, kind="TIFF"):
    return Document(fax(pixels, kind), "fax").signature()


def test_grain_is_read_from_the_ink(samples):
    pixels = samples.pixels(100)
    clean, sent = grain(samples.signature(100)), grain(faxed(pixels))
    copied = grain(signature_from_pixels(np.where(pixels > 190, 255, 0).astype(np.uint8)))
    assert (clean.two_tone, copied.two_tone, sent.two_tone) == (False, True, True)
    assert clean.across == clean.down == copied.across == copied.down
    assert (sent.across / clean.across, sent.down / clean.down) == pytest.approx((300 / 204, 300 / 98), 0.25)


def test_only_the_finer_side_is_coarsened(samples):
    references, clean, sent = samples.signatures(3), samples.signature(100), faxed(samples.pixels(100))
    assert in_equal_grain(clean, references) == (clean, references)
    assert in_equal_grain(clean, [*references, sent]) == (clean, [*references, sent])
    questioned, matched = in_equal_grain(sent, references)
    assert questioned is sent
    assert not set(matched) & set(references)
    assert in_equal_grain(clean, [sent]) == (in_equal_grain(sent, [clean])[1][0], [sent])


@pytest.mark.parametrize(("forged", "verdict"), [(False, "same-writer"), (True, "different-writer")])
def test_faxed_references(samples, forged, verdict):
    model = sigdesk.enroll([faxed(samples.pixels(number)) for number in range(6)])
    assert model.examine(samples.signature(100, forged)).verdict == verdict


def test_the_map_does_not_colour_a_faxs_stair_steps(samples):
    model = sigdesk.enroll(samples.signatures(6))
    genuine, forged = (model.deviation(faxed(samples.pixels(100, kind))).departures for kind in (False, True))
    assert genuine.mean() < 0.1 < 0.2 < forged.mean()


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
@pytest.mark.parametrize("corpus", ["cedar", "bengali", "hindi"])
def test_real_signatures_that_pass_are_not_accused_once_faxed(corpora, corpus, kind):
    verdicts = []
    for writer in ("013", "028"):  # calibration writers, which the network never saw
        own = sorted((corpora / corpus / writer / "genuine").iterdir())
        model = sigdesk.enroll(own[:8])
        for file in own[8:16]:
            if model.examine(file).verdict == "same-writer":
                with Image.open(file) as scan:
                    verdicts.append(model.examine(faxed(np.asarray(scan.convert("L")), kind)).verdict)
    assert "different-writer" not in verdicts
    assert verdicts.count("same-writer") >= 10
