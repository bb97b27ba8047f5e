"""Pages, passwords and cleaning."""

import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from sigdesk.casework import cases, viewing
from sigdesk.casework.examination import edit_item
from sigdesk.scans.clean.cleaning import Cleaning
from sigdesk.scans.signature import AS_SCANNED, NO_EDITS, Condition, Edits, Straightening

PLACES = ((500, 1200), (200, 300))


@pytest.fixture(scope="module")
def sheets(samples):
    """A blank page, one signed once, and one signed twice, at 200 dpi."""
    pages = [Image.new("L", (1300, 1700), 246) for _ in range(3)]
    for page, number, place in ((1, 20, 0), (2, 21, 0), (2, 22, 1)):
        pages[page].paste(Image.fromarray(samples.pixels(number)), PLACES[place])
    return pages


def saved(path, first, *rest):
    first.save(path, save_all=True, append_images=rest, dpi=(200, 200))
    return path


def holds(region, place):
    return (
        region.x <= place[0] + 300 <= region.x + region.width
        and region.y <= place[1] + 110 <= region.y + region.height
    )


def test_a_page_is_not_examined_until_its_box_is_confirmed(bench, sheets, tmp_path):
    file = saved(tmp_path / "contract.tif", *sheets[:2])
    bench.examine(file)
    bench.press("Cancel")
    assert len(bench.state.items) == 1
    bench.examine(file)
    assert bench.dialog.view.page.number == 2
    [found] = bench.dialog.sheet.used
    assert holds(found, PLACES[0])
    corner = (found.x + found.width, found.y + found.height)
    bench.drag(bench.dialog.view.canvas, corner, (corner[0] + 60, corner[1] + 40))
    bench.press("Use this box")
    region = bench.state.item.scan.region
    assert (region.page, region.x, region.y) == (2, found.x, found.y)
    assert (region.width - found.width, region.height - found.height) == pytest.approx((60, 40), abs=4)
    assert bench.state.examination.basis.questioned.region == region


def test_several_boxes_on_a_page_become_several_references(bench, sheets, tmp_path):
    bench.drop(bench.page.references, saved(tmp_path / "requested.tif", sheets[2]))
    bench.press("Take all")
    regions = [each.scan.region for each in reversed(bench.state.references[3:])]
    assert [holds(region, place) for region, place in zip(regions, PLACES, strict=True)] == [True, True]


def test_a_box_drawn_on_blank_paper_is_refused_while_it_can_be_corrected(bench, sheets, tmp_path):
    bench.examine(saved(tmp_path / "letter.tif", sheets[1], sheets[0]))
    canvas = bench.dialog.view.canvas
    bench.drag(canvas, (700, 400), (100, 200))  # which unticks the box that was found
    bench.press("Use this box")
    assert "letter.tif" in bench.dialog.problem.text()
    bench.drag(canvas, (400, 300), (400, 300))
    assert not bench.dialog.confirm.isEnabled()
    bench.drag(canvas, (400, 1100), (1600, 1500))
    bench.press("Use this box")
    region = bench.state.item.scan.region
    assert (region.x, region.x + region.width) == pytest.approx((400, 1300), abs=4)


def test_skipping_a_page_leaves_the_rest_of_the_drop(bench, sheets, samples, tmp_path):
    bench.examine(saved(tmp_path / "letter.tif", sheets[1], sheets[0]), samples.file(8))
    bench.press("Skip")
    assert [item.scan.name for item in bench.state.items[1:]] == [samples.file(8).name]


def test_a_batch_of_pages_is_confirmed_in_one_view(bench, sheets, tmp_path):
    files = [saved(tmp_path / f"{name}.tif", sheets[page]) for name, page in (("a", 2), ("b", 1), ("c", 1))]
    bench.examine(*files)
    picker = bench.dialog
    assert picker.place.text() == "1 of 3"
    bench.press("Use this box")
    bench.press("Back")
    bench.press("Tick all")
    bench.press("Use these 2 boxes")
    bench.press("Skip")
    assert (bench.dialog, picker.place.text()) == (picker, "3 of 3")
    bench.press("Use this box")
    assert [item.scan.name for item in bench.state.items[1:]] == ["a.tif", "a.tif", "c.tif"]


def test_escape_in_the_picker_asks_before_dropping_confirmed_boxes(bench, sheets, samples, tmp_path):
    files = [saved(tmp_path / f"{page}.tif", sheets[page]) for page in (1, 2)]
    for reply, added in (("Discard", []), ("Keep", ["1.tif", samples.file(8).name])):
        bench.examine(*files, samples.file(8))
        bench.press("Use this box")
        bench.keys("Esc")
        assert "Keep the 2 signatures" in bench.words()
        bench.keys("Esc")
        assert bench.dialog.place.text() == "2 of 2"
        bench.keys("Esc")
        bench.press(reply)
        assert (bench.dialog, [item.scan.name for item in bench.state.items[1:]]) == (None, added)


def test_an_encrypted_pdf_asks_for_its_password_now_and_after_a_restart(
    bench, open_window, case, sheets, tmp_path
):
    plain = io.BytesIO()
    sheets[1].save(plain, "PDF", resolution=200, save_all=True, append_images=sheets[:1])
    locked = PdfWriter(clone_from=plain)
    locked.encrypt("sesame")
    locked.write(tmp_path / "locked.pdf")
    bench.examine(tmp_path / "locked.pdf")
    bench.answer("barley")
    assert "does not open it" in bench.words()
    bench.answer("sesame")
    bench.press("Use this box")
    assert bench.state.item.scan.name == "locked.pdf"

    later = open_window(case)
    later.pick(later.page.questioned.strip, 1)
    assert later.go("Side by side").questioned.canvas.layers
    later.choose("Reproduce finding")
    later.answer("sesame")
    assert later.dialog.windowTitle() == "The finding is reproduced"


def test_cleaning_is_edited_with_undo_and_stored_as_parameters(bench):
    desk, before = bench.session.desk, bench.state.item.scan
    bench.choose("Edit cleaning…", "Questioned")
    editor = bench.dialog
    editor.brush.setValue(60)
    bench.drag(editor.canvas, (60, 10), (60, 220))
    editor.turn.setValue(5)
    bench.press("Restore")
    bench.drag(editor.canvas, (60, 10), (60, 220))
    assert [brush.restore for brush in editor.edits.brushes] == [False, True]
    bench.press("Discard all edits")
    assert editor.edits == NO_EDITS
    for _ in range(3):
        bench.keys("Ctrl+Z")
    assert (len(editor.edits.brushes), editor.turn.value()) == (1, 0)
    bench.keys("Esc")
    bench.press("Keep")

    after = bench.state.item.scan
    assert (after.sha256, len(after.edits.brushes)) == (before.sha256, 1)
    assert viewing.signature(desk, after).to_page[0, 2] > viewing.signature(desk, before).to_page[0, 2] + 20
    assert [each.basis.questioned for each in bench.state.file.examinations] == [before, after]
    assert bench.state.examination.basis.questioned == after


def test_changing_a_references_box_outdates_the_finding(bench):
    bench.choose("Adjust box on page…", "Selected reference")
    whole = bench.state.reference.scan.region
    bench.drag(
        bench.dialog.view.canvas, (whole.width, whole.height / 2), (whole.width - 80, whole.height / 2)
    )
    bench.press("Use this box")
    assert bench.state.reference.scan.region.width == pytest.approx(whole.width - 80, abs=2)
    assert bench.state.examination.outdated


def test_a_straightening_is_shown_and_can_be_undone(bench):
    desk, item = bench.session.desk, bench.state.item
    edit_item(desk, item.id, item.scan.region, Edits(straightening=Straightening(turn=90)))
    bench.session.refresh()
    bench.settle()
    assert "turned 90° clockwise" in bench.go("Side by side").questioned.source.text()
    assert "turned 90° clockwise" in cases.head(desk).what
    bench.choose("Edit cleaning…", "Questioned")
    bench.press("Straighten the sheet")
    bench.press("Save")
    assert bench.state.item.scan.edits.straightening == AS_SCANNED
    assert "turned" not in bench.go("Side by side").questioned.source.text()
    height, width = viewing.signature(desk, bench.state.item.scan).ink.shape
    assert width > height


def test_a_crop_that_holds_several_signatures_is_offered_for_boxes(bench, samples, monkeypatch):
    monkeypatch.setattr(Cleaning, "condition", lambda _: Condition(signatures=2))
    bench.drop(bench.page.references, samples.file(8))
    bench.press("Take all")
    assert bench.dialog.problem.text() == "Box 1 holds 2 signatures. Give each a box of its own."
    assert len(bench.state.references) == 3
