"""Clutter goes, the writer's ink stays, nothing is invented, and the examiner's edits apply."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw

from sigdesk.errors import SigDeskError
from sigdesk.scans.document import Document
from sigdesk.scans.ink import to_grey
from sigdesk.scans.page import Page
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import RADIUS, Brush, Edits, Region
from sigdesk.simulate.mishaps import speckled
from sigdesk.simulate.writers import Pen
from tests.paperwork import encoded, typed

BLUE = (30, 50, 170)


def ruled(draw, width, height):
    draw.line((0, 0.62 * height, width, 0.62 * height + 6), "black", 3)


def dotted(draw, width, height):
    for x in range(0, width, 12):
        draw.ellipse((x, 0.65 * height, x + 3, 0.65 * height + 3), "black")


def skewed_box_cut_off(draw, width, height):
    draw.polygon([(25, 30), (width + 40, 12), (width + 46, height - 62), (30, height - 44)], None, "black", 3)


def printed_name(draw, width, height):
    typed(draw, (50, 10), "Yours sincerely,", 36, "black")
    typed(draw, (50, height - 85), "Sample writer A, Director", 36, "black")


def red_stamp(draw, width, height):
    x, y, red = width // 2, height // 2, (215, 50, 60)
    for radius in (125, 105):
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), None, red, 5)
    typed(draw, (x - 92, y - 25), "RECEIVED", 40, red)


def purple_stamp(draw, width, height):
    draw.rectangle((200, 70, 500, 190), None, (110, 60, 170), 5)
    typed(draw, (220, 100), "APPROVED", 50, (110, 60, 170))


def security_pattern(draw, width, height):
    x = np.arange(0, width, 3)
    for y in range(-20, height + 20, 14):
        draw.line(list(zip(x, y + 16 * np.sin(x / 30), strict=True)), (150, 215, 160), 2)


def cluttered(writing, clutter):
    """The writing with a margin, the same over the clutter, and the clutter alone."""
    writing = np.pad(writing, ((40, 40), (40, 40), (0, 0)), constant_values=246)
    layer = Image.new("RGB", writing.shape[1::-1], "white")
    clutter(ImageDraw.Draw(layer), *layer.size)
    layer = cv2.GaussianBlur(np.asarray(layer), (0, 0), 0.7)
    return writing, (writing * (layer / 255)).astype(np.uint8), layer


@pytest.mark.parametrize("ink", [(30, 30, 30), BLUE], ids=["black", "blue"])
@pytest.mark.parametrize(
    "clutter", [ruled, dotted, skewed_box_cut_off, printed_name, red_stamp, purple_stamp, security_pattern]
)
def test_clutter_goes_and_the_strokes_across_it_stay(clutter, ink, samples, assert_same_finding):
    writing, both, layer = cluttered(samples.writer.genuine(100, Pen(ink=ink)), clutter)
    page = Document(encoded(both, "JPEG", quality=92), "scan").page()
    kept = page.cleaning(page.whole).kept
    pen, printed = to_grey(writing) < 170, to_grey(layer) < 215
    away = cv2.dilate(pen.view(np.uint8), np.ones((7, 7), np.uint8)) == 0
    assert kept[pen].mean() > 0.95
    assert kept[pen & printed].mean() > 0.75 if (pen & printed).sum() > 50 else True
    assert kept[printed & away].mean() < 0.06
    assert_same_finding(page.signature(), samples.signature(100))


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_clean_crop_keeps_its_dots_and_underlines(seed, samples_of):
    page = Page(samples_of(seed).pixels(0))
    assert page.cleaning(page.whole).kept[page.pixels < 170].mean() > 0.995


def test_a_straight_pen_stroke_in_a_tight_real_crop_stays(corpora):
    for path in sorted(corpora.glob("persian/098/genuine/*"))[:12]:
        page = Document.open(path).page()
        assert page.cleaning(page.whole).kept[page.pixels < 100].mean() > 0.99


def test_a_rule_that_runs_on_beyond_the_region_goes_whatever_the_glancer_says(samples, monkeypatch):
    monkeypatch.setattr("sigdesk.scans.clean.patch.odds_of_clean", lambda *_: 100.0)
    black = samples.writer.genuine(100, Pen(ink=(30, 30, 30)))  # or its colour alone would give the rule away
    writing = np.pad(black, ((40,), (60,), (0,)), constant_values=246)
    _, both, layer = cluttered(writing, ruled)
    page = Page(both)
    region = Region(100, 80, page.whole.width - 200, page.whole.height - 160)
    rule = to_grey(page.crop(region)).astype(int) < 60
    rule &= to_grey(layer)[80:-80, 100:-100] < 60
    assert page.cleaning(region).kept[rule].mean() < 0.3


def test_a_stamp_of_another_colour_goes_whatever_the_glancer_says(samples, monkeypatch):
    monkeypatch.setattr("sigdesk.scans.clean.patch.odds_of_clean", lambda *_: 100.0)
    writing, both, layer = cluttered(samples.writer.genuine(100, Pen(ink=BLUE)), red_stamp)
    page = Page(both)
    assert page.cleaning(page.whole).kept[(to_grey(layer) < 215) & (to_grey(writing) > 235)].mean() < 0.1


def test_a_likely_clean_crop_is_not_print_from_outside_for_touching_its_edges(corpora, monkeypatch):
    monkeypatch.setattr("sigdesk.scans.clean.patch.odds_of_clean", lambda *_: 1.0)
    page = Document.open(corpora / "persian/049/genuine/06.png").page()
    assert page.cleaning(page.whole).kept[page.pixels < 100].mean() > 0.5


def test_far_specks_go(samples):
    clean = np.pad(samples.pixels(0), 150, constant_values=246)
    dusty = clean.copy()
    dusty[20:24, 30:34] = dusty[-40:-37, -60:-57] = 40
    assert np.array_equal(signature_from_pixels(dusty).ink, signature_from_pixels(clean).ink)


def test_specks_near_the_writing_go_when_the_whole_copy_is_speckled(samples):
    clean = samples.pixels(0)
    page = Page(dusty := speckled(clean))
    specks = (dusty != clean) & (cv2.erode(clean, np.ones((9, 9), np.uint8)) > 220)
    kept = page.cleaning(page.whole).kept
    assert kept[specks].mean() < 0.05
    assert kept[clean < 150].mean() > 0.97


def test_the_hard_edge_of_a_shadow_is_not_ink(samples):
    clean = np.pad(samples.pixels(0), 100, constant_values=246)
    y, x = np.indices(clean.shape)
    page = Page((clean * np.where(x + 0.5 * y > 450, 0.5, 1)).astype(np.uint8))
    kept = page.cleaning(page.whole).kept
    assert not kept[clean > 240].any()
    assert kept[clean < 150].mean() > 0.97


@pytest.mark.parametrize("dpi", [150, 600, 1200])
@pytest.mark.parametrize("rotation", [0, 25])
def test_ink_is_at_the_common_scale_and_maps_back_onto_the_strokes(dpi, rotation, samples):
    pixels = np.pad(samples.writer.genuine(0, Pen(dpi=dpi)), ((70, 0), (130, 0)), constant_values=246)
    page = Page(pixels)
    region = Region(100, 50, page.whole.width - 100, page.whole.height - 50)
    signature = page.signature(region, Edits(rotation=rotation))
    moments = cv2.moments(signature.ink)
    assert np.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) == pytest.approx(RADIUS, rel=0.01)
    y, x = np.nonzero(signature.ink > 0.7)
    across, down = np.round(signature.to_page @ np.stack([x, y, np.ones(len(x))])).astype(int)
    assert (pixels[down, across] < 200).mean() > 0.97


def test_rotation_is_clockwise(samples):
    turned = Page(np.ascontiguousarray(np.rot90(samples.pixels(0))))
    ink = turned.signature(edits=Edits(rotation=90)).ink
    assert np.corrcoef(ink.ravel(), samples.signature(0).ink.ravel())[0, 1] > 0.98


def test_brushes_apply_in_order_and_restore_only_what_was_there(samples):
    page = Page(samples.pixels(0))
    before = page.cleaning(page.whole).kept
    erase = Brush(((200, 0), (200, 400)), 40)
    erased = page.cleaning(page.whole, Edits((erase,)))
    assert not erased.kept[:, 162:238].any()
    assert erased.removed[:, 162:238].any()
    assert np.array_equal(erased.kept[:, 245:], before[:, 245:])
    restored = page.cleaning(page.whole, Edits((erase, Brush(((300, 100),), 900, restore=True)))).kept
    assert restored[before].all()
    assert not restored[page.pixels > 240].any()
    with pytest.raises(SigDeskError, match="erased"):
        page.signature(edits=Edits((Brush(((300, 100),), 900),)))


@given(
    arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.sampled_from([1, 3]))),
    st.integers(1, 30),
)
def test_any_picture_gives_finite_ink_or_a_refusal(blocks, size):
    pixels = blocks.repeat(size, 0).repeat(size, 1)
    try:
        signature = Page(pixels if pixels.shape[2] == 3 else pixels[..., 0]).signature()
    except SigDeskError:
        return
    assert 0 < signature.ink.max() < 1.001
    assert np.isfinite(signature.to_page).all()
