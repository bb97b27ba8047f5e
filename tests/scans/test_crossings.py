import numpy as np
import pytest

from sigdesk.scans.clean.crossings import through_print
from sigdesk.scans.ink import Marks, darkness, to_grey

BLUE, BLACK, GREY, RED = (0.25, 0.3, 0.8), (0.25, 0.25, 0.25), (0.5, 0.5, 0.5), (0.9, 0.3, 0.3)
STROKE, RULE, STUB = np.s_[10:110, 58:62], np.s_[58:62, 10:110], np.s_[58:62, 55:65]


def crossing(pen, printed):
    """A stroke across a rule, sorted by shape alone, which keeps a stub of the rule on each side."""
    light, kept, hidden = np.ones((120, 120, 3)), np.zeros((120, 120), bool), np.zeros((120, 120), bool)
    light[STROKE] *= pen
    light[RULE] *= printed
    kept[STROKE] = kept[STUB] = hidden[RULE] = True
    pixels = (255 * light).round().astype(np.uint8)
    marks = Marks.of(darkness(to_grey(pixels)))
    return pixels, marks, kept.ravel()[marks.places], hidden.ravel()[marks.places]


@pytest.mark.parametrize(("pen", "printed"), [(BLUE, BLACK), (BLUE, RED), (BLACK, RED)])
def test_a_stroke_across_another_colour_keeps_its_own_width_and_tone(pen, printed):
    pixels, marks, kept, hidden = crossing(pen, printed)
    parted, own = through_print(pixels, marks, kept, hidden, 9)
    ink = parted.image(parted.values * own)
    assert np.flatnonzero(ink[60]).tolist() == [58, 59, 60, 61]
    assert int(ink[60, 60]) == pytest.approx(int(ink[30, 60]), abs=12)
    assert (parted.values <= marks.values).all()


def test_print_in_the_pen_s_own_colour_is_left_to_shape():
    pixels, marks, kept, hidden = crossing(BLACK, GREY)
    parted, own = through_print(pixels, marks, kept, hidden, 9)
    assert np.array_equal(parted.values, marks.values)
    assert np.array_equal(own, kept)
