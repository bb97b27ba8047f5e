import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk import enroll
from sigdesk.simulate.writers import Pen, SyntheticWriter


@given(st.integers(0, 10_000), st.integers(0, 100))
def test_a_seed_always_gives_the_same_whole_signature(seed, number):
    for write in (SyntheticWriter.genuine, SyntheticWriter.imitation):
        pixels = write(SyntheticWriter(seed), number)
        assert np.array_equal(pixels, write(SyntheticWriter(seed), number))
        assert pixels.min() < 100
        assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) > 220


def test_the_pen_changes_the_scan_and_not_the_writing():
    plain = SyntheticWriter(3).genuine(0)
    blue = SyntheticWriter(3).genuine(0, Pen(width=6, ink=(20, 40, 160)))
    under_the_line = blue[plain < 120]
    assert (under_the_line[:, 0] < 140).all()
    assert (under_the_line[:, 2] > 140).all()


@pytest.mark.parametrize("seed", [1, 2, 7])
def test_the_default_method_tells_the_writer_from_an_imitator(samples_of, seed):
    samples = samples_of(seed)
    model = enroll(samples.signatures(6))
    assert len(model.counted) == 6
    assert model.examine(samples.signature(100)).verdict == "same-writer"
    imitations = [model.examine(samples.signature(number, True)).log10_lr for number in (100, 101, 102)]
    assert max(imitations) < 1
    assert np.mean(imitations) < 0
