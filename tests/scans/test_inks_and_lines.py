"""What corrects the segmenter: a region's inks, straight lines and the baseline of type."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from sigdesk.scans.clean.inks import corrected
from sigdesk.scans.clean.lines import is_typeset, lone_strokes, overhangs, straight_line
from sigdesk.scans.ink import Marks, darkness, to_grey
from tests.paperwork import typed

BLUE, RED = (30, 50, 170), (215, 50, 60)


def marks_of(pixels):
    return Marks.of(darkness(to_grey(pixels)))


def bars(*colours):
    """Upright bars of equal size, their marks, and the bar that each mark is in."""
    pixels = np.full((200, 40 * len(colours), 3), 250, np.uint8)
    for position, colour in enumerate(colours):
        pixels[20:180, 40 * position + 18 :][:, :4] = colour
    marks = marks_of(pixels)
    return pixels, marks, marks.xy[0] // 40


def test_a_doubtful_mark_goes_with_the_sure_ones_of_its_colour():
    pixels, marks, bar = bars(BLUE, BLUE, BLUE, BLUE, RED, RED, RED)
    by_shape = np.array([0.95, 0.95, 0.95, 0.3, 0.05, 0.05, 0.7])[bar]
    pen, _ = corrected(pixels, marks, by_shape, 1 - by_shape, 0)
    assert np.array_equal(pen > 0.5, bar < 4)


def test_in_one_ink_a_lone_doubt_is_dropped_but_not_one_among_much_print():
    pixels, marks, bar = bars(*[BLUE] * 8)
    for others, is_kept in (([0.95] * 7, True), ([0.95] * 3 + [0.05] * 4, False)):
        by_shape = np.array([0.3, *others])[bar]
        pen, _ = corrected(pixels, marks, by_shape, 1 - by_shape, 0)
        assert ((pen[bar == 0] > 0.5) == is_kept).all()


@given(st.integers(-25, 25), st.integers(1, 4))
def test_a_rule_is_found_at_any_skew_without_the_strokes_across_it(rise, weight):
    rule, strokes = np.zeros((2, 200, 600), np.uint8)
    cv2.line(rule, (0, 100), (599, 100 + rise), 200, weight, cv2.LINE_AA)
    strokes[30:170, 100:500] = 200 * (np.arange(400) % 50 < 4)
    marks = marks_of(250 - np.maximum(rule, strokes))
    found = marks.image(line := straight_line(marks))
    assert found[(rule > 100) & (strokes == 0)].mean() > 0.9
    assert not found[strokes > 0].any()
    assert overhangs(marks, line, np.ones_like(line))


def test_an_underline_within_the_writing_does_not_overhang_and_a_bowed_one_is_no_line():
    straight = np.full((200, 600), 250, np.uint8)
    straight[30:120, 40:44] = straight[30:120, 556:560] = 40
    bowed = cv2.ellipse(straight.copy(), (300, 150), (240, 12), 0, 0, 180, 40, 3)
    straight[150:153, 60:540] = 40
    line = straight_line(marks := marks_of(straight))
    assert line.sum() == 3 * 480
    assert not overhangs(marks, line, np.ones_like(line))
    assert not straight_line(marks_of(bowed)).any()


def test_a_stem_within_the_region_is_the_writers_but_a_corner_or_a_line_out_of_it_is_not():
    pixels = np.full((200, 300), 250, np.uint8)
    pixels[40:160, 50:53] = pixels[:, 120:123] = pixels[40:160, 200:203] = pixels[40:43, 200:280] = 40
    marks = marks_of(pixels)
    assert np.array_equal(lone_strokes(marks, np.ones(len(marks.places), bool)), marks.xy[0] < 100)
    _, marks, bar = bars(*[BLUE] * 8)
    assert not lone_strokes(marks, bar >= 0).any()


@pytest.mark.parametrize(("jitter", "expected"), [(0, True), (3, False)])
def test_letters_are_type_only_while_they_keep_to_the_line(jitter, expected):
    draw = ImageDraw.Draw(image := Image.new("L", (700, 160), 250))
    for position, letter in enumerate("WITNESSED"):
        typed(draw, (30 + 70 * position, 40 + jitter * (position % 3)), letter, 60)
    marks = marks_of(np.asarray(image))
    assert is_typeset(marks, np.ones(len(marks.places), bool)) == expected
