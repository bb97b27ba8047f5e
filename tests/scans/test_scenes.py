"""A signature is found and cleaned in each awkward kind of page, and pages without one are refused."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import sigdesk
from sigdesk.findings.outcome import Cause
from sigdesk.scans.document import Document
from sigdesk.scans.locate.locating import overlap, reading_order
from sigdesk.scans.page import Page
from sigdesk.scans.refusals import ChooseRegion
from sigdesk.scans.signature import AS_SCANNED, Brush, Edits, Region
from sigdesk.simulate.mishaps import with_writing
from sigdesk.simulate.pages import close_ups, layouts
from sigdesk.simulate.pages.scenes import SCENES, cover_of, in_a_grid, on_a_letter
from sigdesk.simulate.pages.sheet import Layer
from sigdesk.simulate.writers import Pen
from tests.paperwork import encoded


def kept_and_left(page, sheet, region):
    """The shares of the signature's ink that is kept, and of the kept ink that is not the signature's."""
    cleaning = page.cleaning(region)
    kept = np.zeros(sheet.owners.shape, bool)
    found = cleaning.kept.repeat(cleaning.step, 0).repeat(cleaning.step, 1)[: region.height, : region.width]
    kept[region.y :, region.x :][: found.shape[0], : found.shape[1]] = found
    pen = sheet.layers[..., Layer.SIGNATURE].copy()
    return kept[pen > 128].mean(), (cv2.dilate(pen, np.ones((7, 7), np.uint8))[kept] == 0).mean()


@pytest.mark.parametrize("scene", SCENES)
def test_the_signature_is_found_whole_and_alone_and_is_never_accused(scene, samples, stock, model):
    sheet = SCENES[scene](cover_of(samples.pixels(100)), stock, np.random.default_rng(1))
    page = Page(sheet.pixels)
    [found] = page.candidates
    signature = page.signature(found.region if "stamp" in scene else None)  # there it is only offered
    kept, foreign = kept_and_left(page, sheet, signature.region)
    assert kept > 0.9
    assert foreign < (0.25 if "across" in scene else 0.08)
    assert model.examine(signature).verdict != "different-writer"


def test_a_stroke_as_straight_as_a_rule_stays_if_it_is_in_the_writers_pen(samples):
    pixels = np.pad(samples.writer.genuine(0, Pen(width=6, grain=0)), 30, constant_values=246)
    cv2.line(pixels, (260, 20), (260, len(pixels) - 20), 35, 5, cv2.LINE_AA)
    page = Page(pixels)
    assert page.cleaning(page.whole).kept[pixels < 150].mean() > 0.99


def test_a_long_straight_tail_is_inside_the_box(samples, stock):
    cover = np.pad(cover_of(samples.pixels(0)), ((0, 0), (0, 90)))
    row = int(cover[:, -95].argmax())
    cv2.line(cover, (cover.shape[1] - 95, row), (cover.shape[1] - 1, row), 255, 2)
    sheet = on_a_letter(cover, stock, np.random.default_rng(0))
    (found,), (box,) = Page(sheet.pixels).specimens, sheet.regions()
    assert found.x + found.width >= box.x + box.width - 2


def test_a_dense_grid_gives_one_box_a_cell_in_reading_order(samples, stock):
    covers = [cover_of(samples.pixels(number), 45) for number in range(6)] * 12
    sheet = in_a_grid(covers, 6, stock, np.random.default_rng(0))
    found = Document(encoded(sheet.pixels, "BMP"), "grid").specimens()
    assert len(found) == len(covers)
    assert min(map(overlap, found, sheet.regions())) > 0.6


def test_two_words_far_apart_in_a_cell_are_one_signature(samples_of, stock):
    first, second = (cover_of(samples_of(seed).pixels(0), 35) for seed in (2, 4))
    height = max(len(first), len(second))
    name = np.hstack([np.pad(word, ((height - len(word), 0), (0, 45))) for word in (first, second)])[:, :-45]
    sheet = in_a_grid([name] * 24, 3, stock, np.random.default_rng(0))
    found = Page(sheet.pixels).specimens
    assert len(found) == 24
    assert min(map(overlap, found, sheet.regions())) > 0.6


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_reading_order_follows_sloping_rows_whichever_way_up(turn):
    boxes = [(300 * column, 120 * row + 35 * column, 250, 90) for row in range(3) for column in range(6)]
    for _ in range(turn // 90):
        boxes = [(y, 2000 - x - width, height, width) for x, y, width, height in boxes]  # anticlockwise
    regions = [Region(*box) for box in boxes]
    assert reading_order(np.random.default_rng(0).permutation(regions).tolist(), turn) == regions


def test_cosigners_side_by_side_get_a_box_each(samples, samples_of, stock):
    sheet = on_a_letter(cover_of(samples.pixels(0), 80), stock, np.random.default_rng(3))
    (first,) = sheet.regions()
    sheet.lay(
        cover_of(samples_of(4).pixels(0), 80),
        first.x + first.width + 60,
        first.y,
        (0.1, 0.1, 0.5),
        Layer.SIGNATURE,
    )
    found = Page(sheet.pixels).specimens
    assert len(found) == 2
    assert min(map(overlap, found, sheet.regions())) > 0.7


def test_stacked_signatures_are_never_taken_for_one(samples, model):
    page = Page(with_writing(samples.pixels(100), samples.pixels(101), below=True, whole=True))
    with pytest.raises(ChooseRegion):
        page.signature()
    upper, lower = page.specimens
    both = page.signature(page.whole)
    assert both.condition.signatures == 2
    assert model.examine(both).outcome.cause in (Cause.OTHER_WRITING, Cause.INSEPARABLE)
    middle = lower.y + lower.height / 2
    eraser = Brush(((0, middle), (page.whole.width, middle)), lower.height / 2)
    assert page.signature(page.whole, Edits((eraser,))).condition.signatures == 1
    assert page.signature(upper).condition.signatures == 1


def test_on_a_cheque_the_signature_comes_before_the_other_handwriting(stock):
    cheques = [layouts.cheque(stock, np.random.default_rng(seed)) for seed in range(4)]
    for cheque in (cheque for cheque in cheques if cheque.count):
        box = Page(cheque.pixels).candidates[0].region
        inside = cheque.part(box.x, box.y, box.x + box.width, box.y + box.height).layers.sum((0, 1))
        assert inside[Layer.SIGNATURE] > 0.95 * cheque.layers[..., Layer.SIGNATURE].sum()
        assert inside[Layer.NOTE] == 0


@pytest.mark.parametrize("seed", range(12))
def test_a_picture_without_handwriting_is_refused(seed, stock):
    with pytest.raises(sigdesk.SigDeskError, match=r"no signature|no handwriting|no ink|all black"):
        Page(close_ups.picture(stock, np.random.default_rng(seed)).pixels).signature()


def photograph(sheet, tilt, swing):
    """Through a pinhole camera, from `tilt` degrees off square and `swing` around; and the corners."""
    height, width = sheet.shape
    pose = cv2.Rodrigues(np.radians([tilt, 0.0, swing]))[0]
    camera = np.array([[1280, 0, 800], [0, 1280, 600], [0, 0, 1]])
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
    projection = camera @ np.column_stack([pose[:, :2], (0, 0, 1.5 * width)]) @ centred
    corners = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], float)
    pixels = cv2.warpPerspective(sheet, projection, (1600, 1200), borderValue=(70,))
    return pixels, cv2.perspectiveTransform(corners, projection)[0]


def proportions(signature):
    moments = cv2.moments(signature.ink)
    return np.array([moments["mu02"], moments["mu11"]]) / moments["mu20"]


def test_a_photographed_sheet_is_straightened_on_record_and_that_can_be_undone(samples):
    pixels, corners = photograph(np.pad(samples.pixels(100), 220, constant_values=246), 40, 12)
    signature = Page(pixels).signature()
    assert np.abs(signature.edits.straightening.corners - corners).max() < 8
    assert proportions(signature) == pytest.approx(proportions(samples.signature(100)), abs=0.012)
    assert np.array_equal(Page(pixels).signature(signature.region, signature.edits).ink, signature.ink)
    undone = Page(pixels).signature(signature.region, replace(signature.edits, straightening=AS_SCANNED))
    assert undone.edits.straightening == AS_SCANNED
    assert abs(proportions(undone)[1] - proportions(signature)[1]) > 0.1
    y, x = np.nonzero(signature.ink > 0.7)
    across, down = np.round(signature.to_page @ np.stack([x, y, np.ones(len(x))])).astype(int)
    assert (pixels[down, across] < 200).mean() > 0.97


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_letter_is_set_upright_once(turn, samples, stock):
    sheet = on_a_letter(cover_of(samples.pixels(100)), stock, np.random.default_rng(2)).turned(turn // 90)
    page = Page(sheet.pixels)
    signature = page.signature()
    assert overlap(signature.region, sheet.regions()[0]) > 0.7
    assert signature.edits.straightening.description == f"turned {turn}° clockwise"
    assert signature.to_page[:, :2] == pytest.approx(
        page.signature(edits=Edits(rotation=turn)).to_page[:, :2]
    )
