import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk import SigDeskError
from sigdesk.casework.enrollment import edit_reference, enroll
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.originals import scan_key
from sigdesk.registry.records import (
    SCALE,
    Acquisition,
    Annotation,
    CaseDetails,
    Conclusion,
    Item,
    Medium,
    Opinion,
    Provenance,
    Scan,
)
from sigdesk.scans.signature import Brush, Edits, Region
from tests.desks import AWKWARD_NAME, examined, stored_bytes

numbers = st.floats(allow_nan=False, allow_infinity=False)
points = st.tuples(numbers, numbers)
brushes = st.builds(Brush, st.lists(points).map(tuple), numbers, st.booleans())
edits = st.builds(Edits, st.lists(brushes).map(tuple), numbers)
scans = st.builds(Scan, st.text(), st.text(), st.builds(Region), edits, st.none() | numbers)
arrows = st.lists(st.builds(Annotation, points, points, st.text())).map(tuple)


@given(st.builds(Item, scan=scans, annotations=arrows))
def test_a_record_survives_storage_exactly(item):
    assert decode(Item, encode(item)) == item


@pytest.mark.parametrize(
    "text", ["", "[]", '{"x": 1}', '{"x": "1", "y": 1, "width": 1, "height": 1}', "[" * 9999], ids=len
)
def test_a_record_of_the_wrong_shape_is_damage(text):
    with pytest.raises(SigDeskError, match="damaged"):
        decode(Region, text)


@pytest.mark.parametrize("name", [AWKWARD_NAME, "x'); DROP TABLE writers; --", "100% _", "نام", "007"])
def test_a_name_is_kept_literally(desk, name):
    writer = desk.writers.add(name)
    assert desk.writers.all() == [writer] == [desk.writers.named(name)]
    assert writer.name == name


def test_names_that_look_the_same_are_one_writer(desk):
    writer = desk.writers.add("José Núñez")
    assert desk.writers.named(unicodedata.normalize("NFD", " José  Núñez ")) == writer


@pytest.mark.parametrize(
    "name", ["", "  ", "a\x00b", "\x1b[2J", "\udcff", "x" * 201], ids=lambda name: ascii(name[:9])
)
def test_an_impossible_name_is_refused(desk, name):
    for add in (desk.writers.add, lambda name: desk.cases.add(CaseDetails(name))):
        with pytest.raises(SigDeskError):
            add(name)
    assert desk.is_empty()


def test_renaming_keeps_the_name_that_a_finding_was_made_under(desk, writer, finding):
    desk.writers.add("Taken")
    with pytest.raises(SigDeskError, match="already a writer called Taken"):
        desk.writers.rename(writer.id, "Taken")
    desk.writers.rename(writer.id, "New")
    assert desk.writers.get(writer.id).name == "New"
    assert desk.findings.get(finding.id) == replace(finding, writer_name="New", former_name=writer.name)


def test_a_reference_keeps_its_provenance_scale_and_reason(desk, writer):
    first = desk.references.of(writer.id)[0]
    provenance = Provenance("about 1998", Acquisition.COLLECTED, Medium.COPY)
    desk.references.describe(first.id, provenance)
    desk.references.set_scale(first.id, 412.5)
    with pytest.raises(SigDeskError, match="reason"):
        desk.references.set_aside(first.id, " ")
    desk.references.set_aside(first.id, "Signed in hospital")
    expected = replace(first, provenance=provenance, set_dpi=412.5, set_aside="Signed in hospital")
    assert desk.references.get(first.id) == expected
    assert desk.writers.get(writer.id).references == 2


@pytest.mark.parametrize("dpi", [0, -1, float("nan"), float("inf")])
def test_an_impossible_scale_is_refused(desk, finding, dpi):
    with pytest.raises(SigDeskError, match="scale"):
        desk.items.set_scale(finding.item_id, dpi)


def test_a_label_is_never_given_out_twice(desk, writer, samples):
    desk.references.remove(desk.references.of(writer.id)[-1].id)
    enroll(desk, writer.name, [samples.file(4)])
    assert [one.label for one in desk.references.of(writer.id)] == ["R1", "R2", "R4"]


def test_what_a_finding_used_stays_until_its_case_goes(desk, writer, case, finding):
    used = finding.basis.references[0]
    with pytest.raises(SigDeskError, match="set aside but not removed"):
        desk.references.remove(used.id)
    with pytest.raises(SigDeskError, match="relies on them: 2026-14"):
        desk.writers.delete(writer.id)
    desk.cases.delete(case.id)
    desk.references.remove(used.id)
    desk.writers.delete(writer.id)
    assert desk.writers.all() == desk.database.rows("SELECT * FROM originals") == []
    assert list(desk.audit.faults()) == []


def test_deleting_a_writer_erases_their_images_from_the_files(desk, writer, samples_of, reference_files):
    kept = samples_of(2).file(0)
    enroll(desk, "Another", [kept])
    images = [file.read_bytes() for file in reference_files[:3]]
    images += desk.database.column(
        "SELECT data FROM cache JOIN known_signatures USING (scan_key) WHERE writer_id = 1"
    )
    pieces = [image[at : at + 48] for image in images for at in range(200, len(image) - 200, 1500)]
    before = stored_bytes(desk.folder)
    assert sum(piece in before for piece in pieces) > 0.9 * len(pieces) > 50
    desk.writers.delete(writer.id)
    after = stored_bytes(desk.folder)
    assert not any(piece in after for piece in pieces)
    assert desk.originals.read(desk.references.of(2)[0].scan.sha256) == kept.read_bytes()


def test_an_original_that_two_writers_share_outlives_one_of_them(desk, writer, reference_files):
    [shared] = enroll(desk, "Another", reference_files[:1]).added
    desk.writers.delete(writer.id)
    assert desk.originals.read(shared.scan.sha256) == reference_files[0].read_bytes()


def test_a_draft_becomes_a_case_when_it_is_given_a_number(desk, case):
    first, second = desk.cases.add_draft(), desk.cases.add_draft()
    assert first.details.number != second.details.number
    assert desk.cases.update(first.id, replace(first.details, notes="Two\nlines")).draft
    with pytest.raises(SigDeskError, match="already a case"):
        desk.cases.update(first.id, case.details)
    details = CaseDetails("2026-15", *(f"field {number}" for number in range(8)))
    saved = desk.cases.update(first.id, details)
    assert (saved.details, saved.draft) == (details, False)


def test_the_opinion_is_blank_until_the_examiner_gives_one(desk, writer, case, finding):
    blank = Opinion(finding.item_id, writer.id)
    assert (desk.opinions.get(finding.item_id, writer.id), desk.opinions.of(case.id)) == (blank, [])
    given = replace(blank, conclusion=Conclusion.PROBABLY_DID_NOT, reasons="Blunt stroke ends.")
    saved = desk.opinions.save(given)
    assert (desk.opinions.of(case.id), saved.text) == ([saved], "probably did not: Blunt stroke ends.")
    desk.opinions.save(blank)
    assert desk.opinions.of(case.id) == []
    assert len(SCALE) == 9


def test_a_whole_number_of_degrees_does_not_outdate_a_finding(desk, writer, genuine_file, case):
    edit_reference(desk, 1, desk.references.get(1).scan.region, Edits(rotation=3))
    scan_key.cache_clear()  # as in the next run of the program
    assert examined(desk, writer, genuine_file, case).outdated == ""


def test_bench_work_is_stored_and_leaves_the_finding_current(desk, finding):
    arrows = (Annotation((1.5, 2), (30, 40), "Pen lift"),)
    desk.items.annotate(finding.item_id, arrows)
    desk.items.set_scale(finding.item_id, 600)
    item = desk.items.get(finding.item_id)
    assert (item.annotations, item.set_dpi) == (arrows, 600)
    assert desk.findings.get(finding.id) == finding


def test_removing_an_item_cannot_hide_its_result(desk, writer, case, finding, imitation_file):
    desk.items.remove(finding.item_id)
    assert desk.findings.of(case.id) == []
    assert any(finding.finding.figure in entry.what for entry in desk.audit.entries(case.id))
    assert desk.items.get(examined(desk, writer, imitation_file, case).item_id).label == "Q2"
