from dataclasses import replace

import numpy as np
import pytest

from sigdesk.methods.strokes.deviation import deviation
from sigdesk.methods.strokes.frame import mapped


@pytest.fixture(scope="module")
def references(samples):
    return samples.signatures(6)


def middle(signature):
    width = signature.ink.shape[1]
    return int(0.4 * width), int(0.58 * width)


def test_an_imitation_departs_more_than_a_genuine_signature(samples, references):
    genuine, forged = (deviation(samples.signature(100, forged), references) for forged in (False, True))
    assert genuine.departures.mean() < 0.2
    assert forged.departures.mean() > genuine.departures.mean() + 0.2


def test_altered_strokes_are_the_ones_marked(samples, references):
    signature = samples.signature(100)
    ink, (left, right) = signature.ink.copy(), middle(signature)
    ink[:, left:right] = ink[::-1, left:right]
    found = deviation(replace(signature, ink=ink), references)
    inside = (found.points[:, 0] > left) & (found.points[:, 0] < right)
    assert found.departures[inside].mean() > found.departures[~inside].mean() + 0.25


def test_erased_strokes_are_shown_where_they_should_be(samples, references):
    signature = samples.signature(100)
    ink, (left, right) = signature.ink.copy(), middle(signature)
    ink[:, left:right] = 0
    missing = deviation(replace(signature, ink=ink), references).missing
    assert len(missing) >= 4 > len(deviation(signature, references).missing)
    assert left < np.median(missing[:, 0]) < right


def test_counterparts_are_the_same_spots(samples):
    signature = samples.signature(100)
    moved = replace(signature, ink=np.pad(signature.ink, ((30, 0), (12, 0))))
    found = deviation(signature, [moved])
    assert np.abs(found.counterparts[0] - found.points - (12, 30)).mean() < 1.5
    assert mapped(np.array([[212.0, 80.0]]), found.to_questioned[0])[0] == pytest.approx((200, 50), abs=1.5)


def test_every_counterpart_lies_on_a_stroke_so_that_no_close_up_is_blank(samples_of, references):
    found = deviation(samples_of(2).signature(0), references)
    for reference, spots in zip(references, found.counterparts, strict=True):
        ink = np.argwhere(reference.ink > 0.1)[:, ::-1]
        assert np.linalg.norm(spots[:, None] - ink, axis=2).min(1).max() < 4
