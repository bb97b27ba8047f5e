from PIL import Image

from sigdesk.casework.cases import edit_details
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import edit_item, examine
from sigdesk.casework.leads import find_twins, who_else
from sigdesk.scans.signature import Edits
from tests.desks import examined, tamper


def test_the_writer_comes_first_with_or_without_the_cache(desk, writer, case, samples_of, monkeypatch):
    monkeypatch.setattr("sigdesk.casework.leads._WRITERS_COMPARED", 2)
    for seed in (2, 3, 4):
        enroll(desk, f"Writer {seed}", samples_of(seed).files(2))
    scan = examined(desk, writer, samples_of(3).file(100), case).basis.questioned
    leads = who_else(desk, scan, count=2)
    assert leads[0].writer.name == "Writer 3"
    assert leads[0].likeness > leads[1].likeness
    tamper(desk.database.path, "DELETE FROM cache")
    assert who_else(desk, scan, count=2) == leads


def test_references_set_aside_or_damaged_give_no_lead(desk, writer, finding):
    assert [lead.writer.id for lead in who_else(desk, finding.basis.questioned)] == [writer.id]
    desk.references.set_aside(1, "Disputed")
    tamper(desk.database.path, "UPDATE originals SET data = x'00' WHERE rowid IN (2, 3)")
    assert who_else(desk, finding.basis.questioned) == []


def test_the_trail_of_an_opinion_first_case_does_not_give_away_a_copy(suspects):
    edit_details(suspects, 1, {"opinion_first": True})
    suspects.items.set_twins(1, {suspects.items.get(2): [suspects.items.get(1)]})
    assert suspects.items.get(1).twins == (2,)
    assert not [entry for entry in suspects.audit.entries() if "superimposes" in entry.what]


def test_items_that_superimpose_are_paired_once_and_again_after_a_change(
    desk, writer, case, samples, tmp_path
):
    def twins():
        find_twins(desk, case.id)
        return [item.twins for item in desk.items.of(case.id)]

    original = Image.fromarray(samples.pixels(100))
    original.resize((original.width * 5 // 4, original.height * 5 // 4)).save(
        tmp_path / "pasted.jpg", quality=85
    )
    list(examine(desk, writer.id, [samples.file(100), samples.file(101)], case.id))
    assert twins() == [(), ()]
    examined(desk, writer, tmp_path / "pasted.jpg", case)
    assert twins() == twins() == [(3,), (), (1,)]
    assert [entry.what for entry in desk.audit.entries()].count("Q3 superimposes on Q1") == 1
    edit_item(desk, 1, desk.items.get(1).scan.region, Edits(rotation=0.1))
    assert desk.items.get(3).twins == ()
    assert twins() == [(3,), (), (1,)]
    desk.items.remove(3)
    assert twins() == [(), ()]
