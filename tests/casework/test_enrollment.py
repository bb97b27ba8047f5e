import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from sigdesk import SigDeskError
from sigdesk.casework.enrollment import AlreadyQuestioned, edit_reference, enroll, standing
from sigdesk.casework.intake import Incoming
from sigdesk.errors import Cancelled
from sigdesk.registry.writers import MOST_REFERENCES
from sigdesk.scans.document import Document
from sigdesk.scans.signature import Edits, Region


def test_a_folder_is_enrolled_in_order_and_kept_byte_for_byte(desk, tmp_path, reference_files):
    for name, file in zip(("10.png", "2.PNG", "1.png"), reference_files, strict=False):
        shutil.copy(file, tmp_path / name)
    (tmp_path / "Thumbs.db").write_text("not a scan")
    done = enroll(desk, "A", [tmp_path])
    assert [one.scan.name for one in done.added] == ["1.png", "2.PNG", "10.png"]
    assert done.writer.references == 3
    for one in done.added:
        original = (tmp_path / one.scan.name).read_bytes()
        assert one.scan.sha256 == sha256(original).hexdigest()
        assert desk.originals.read(one.scan.sha256) == original


def test_one_bad_file_enrolls_nothing_and_creates_no_writer(desk, tmp_path, reference_files):
    (tmp_path / "cut.png").write_bytes(reference_files[0].read_bytes()[:500])
    with pytest.raises(SigDeskError, match=r"cut\.png"):
        enroll(desk, "A", [*reference_files[:2], tmp_path / "cut.png"])
    assert desk.is_empty()


def test_cancelling_at_any_step_enrolls_nothing(desk, reference_files):
    for last in ("Reading the references", "Saving"):

        def stop(done, total, what, last=last):
            if (done, what) == (1, last):
                raise Cancelled

        with pytest.raises(Cancelled):
            enroll(desk, "A", reference_files[:3], progress=stop)
        assert desk.is_empty()


def test_a_file_is_enrolled_once_whatever_it_is_called(desk, writer, reference_files):
    pasted = Incoming(Path("Pasted.png"), reference_files[0].read_bytes())
    done = enroll(desk, writer.name, [pasted, reference_files[3], reference_files[3]])
    assert done.duplicates == ["Pasted.png", "genuine-3.png"]
    assert (len(done.added), done.writer.references) == (1, 4)


def test_a_file_whose_box_was_adjusted_is_still_already_enrolled(desk, writer, reference_files):
    box = desk.references.get(1).scan.region
    smaller, edits = Region(2, 2, box.width - 4, box.height - 4), Edits(rotation=3.0)
    scan = edit_reference(desk, 1, smaller, edits).scan
    assert (scan.region, scan.edits) == (smaller, edits)
    assert enroll(desk, writer.name, reference_files[:1]).added == []


def test_forgeries_are_counted_apart_and_nothing_is_both(desk, writer, imitation_file, reference_files):
    done = enroll(desk, writer.name, [imitation_file], forged=True)
    assert (done.writer.references, done.writer.forgeries, done.added[0].label) == (3, 1, "F4")
    with pytest.raises(SigDeskError, match="as genuine"):
        enroll(desk, writer.name, reference_files[:1], forged=True)
    with pytest.raises(SigDeskError, match="as a known forgery"):
        enroll(desk, writer.name, [imitation_file])
    desk.references.set_aside(1, "Shown to be forged")
    assert enroll(desk, writer.name, reference_files[:1], forged=True).writer.forgeries == 2


def test_enrolling_a_questioned_item_needs_confirmation(desk, writer, finding, genuine_file):
    with pytest.raises(AlreadyQuestioned, match="Q1 of case 2026-14"):
        enroll(desk, writer.name, [genuine_file])
    assert desk.writers.get(writer.id).references == 3
    assert enroll(desk, writer.name, [genuine_file], confirmed=True).writer.references == 4


def test_too_many_references_are_refused_before_any_is_read(desk):
    with pytest.raises(SigDeskError, match=f"at most {MOST_REFERENCES}"):
        enroll(desk, "A", [f"missing-{number}.png" for number in range(MOST_REFERENCES + 1)])


def test_the_limit_holds_across_enrollments(desk, writer, reference_files, monkeypatch):
    monkeypatch.setattr("sigdesk.registry.writers.MOST_REFERENCES", 4)
    with pytest.raises(SigDeskError, match="at most 4"):
        enroll(desk, writer.name, reference_files[3:5])
    assert desk.writers.get(writer.id).references == 3


def test_the_standing_gives_the_error_rates_for_the_references_that_count(desk, writer):
    desk.references.set_aside(1, "Faint")
    desk.references.set_aside(2, "Faint")
    found = standing(desk, writer.id)
    assert found.counted == 1
    assert {each.references for each in found.rates} == {1}
    assert "other-pen" in {each.condition for each in found.rates}
    desk.references.set_aside(3, "Faint")
    assert standing(desk, writer.id).counted == 0


def test_a_note_tells_apart_references_from_files_of_one_name(desk, writer, reference_files, tmp_path):
    again = tmp_path / reference_files[0].name
    with Image.open(reference_files[0]) as image:
        image.convert("RGB").save(again)
    assert enroll(desk, writer.name, [again]).notes[0].startswith("R4 superimposes on another reference")


def test_taking_all_leaves_out_a_badly_found_region_and_says_so(desk, samples, tmp_path, monkeypatch):
    sheet = Image.new("L", (1700, 1000), 246)
    sheet.paste(Image.fromarray(samples.pixels(0)), (100, 100))
    sheet.save(file := tmp_path / "sheet.png")
    signed, blank = Region(50, 50, 900, 400), Region(1000, 600, 500, 300)
    monkeypatch.setattr(Document, "specimens", lambda *_: [signed, blank])
    done = enroll(desk, "A", [Incoming(file, take_all=True)])
    assert [one.scan.region for one in done.added] == [signed]
    assert done.notes[0].startswith("Left out page 1, region 1000,600,500,300 of sheet.png")
    with pytest.raises(SigDeskError, match="blank"):
        enroll(desk, "B", [Incoming(file, region=each) for each in (signed, blank)])
