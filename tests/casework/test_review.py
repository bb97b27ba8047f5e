"""Bundles, blind review, authorising and closing."""

from dataclasses import replace

import pytest

from sigdesk import SigDeskError
from sigdesk.casework import cases, closing, custody, grouping, items, opinions, review, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.records import (
    Annotation,
    CaseClosed,
    ConcernKind,
    Feature,
    Observation,
    Timing,
    Worksheet,
)
from tests.desks import opine, store_finding


@pytest.fixture
def desk(suspects):
    cases.edit_details(suspects, 1, {"examiner": "Sample Examiner"})
    for item_id in (1, 2):
        store_finding(suspects, item_id, 1)
        opine(suspects, item_id, 1, reasons="Secret reasons")
    return suspects


@pytest.fixture
def reviewer(desk, tmp_path):
    custody.export_bundle(desk, 1, tmp_path / "blind", blind=True)
    with Desk(tmp_path / "reviewer") as opened:
        custody.restore(opened, tmp_path / "blind")
        yield opened


def returned(reviewer, desk):
    custody.export_bundle(reviewer, 1, path := reviewer.folder.parent / "returned", overwrite=True)
    return review.import_review(desk, path)


def issue(desk, tmp_path, name):
    closing.export_pdf(
        desk, cases.read(desk, 1), name, f"Secret PDF {name}".encode(), tmp_path / f"{name}.pdf"
    )


def test_a_blind_bundle_holds_no_trace_of_the_examiner_s_work(desk, tmp_path):
    custody.export_bundle(desk, 1, tmp_path / "earlier", blind=True)
    cases.edit_details(desk, 1, {"notes": "Secret notes", "deviations": "Secret deviation"})
    cases.save_bench_notes(desk, 1, "Secret bench notes")
    items.annotate(desk, 1, [Annotation((0, 0), (1, 1), "Secret arrow")])
    opinions.save_worksheet(desk, Worksheet(1, 1, (Observation(Feature.SLANT, None, "Secret slant"),)))
    grouping.regroup(desk, 1, [[1, 2]])
    desk.items.set_twins(1, {desk.items.get(2): [desk.items.get(1)]})
    opine(desk, 1, 1, "elimination", "Secret second thoughts")
    closing.authorise(desk, 1, "Secret name")
    issue(desk, tmp_path, "first")
    closing.close(desk, 1)
    custody.export_bundle(desk, 1, tmp_path / "blind", blind=True)
    content = (tmp_path / "blind").read_bytes()
    assert [
        word
        for word in ("Secret", "probable", "elimination", "same-writer", "Finding 1")
        if word.encode() in content
    ] == []
    revisions = set()
    for name in ("earlier", "blind"):
        with Desk(tmp_path / f"from {name}") as opened:
            custody.restore(opened, tmp_path / name)
            file = cases.read(opened, 1)
            revisions.add(opened.revision())
    assert len(revisions) == 1, "not even the length of the trail tells how much was done"
    assert (file.pairs, len(file.items), len(file.references[1])) == ([(1, 1), (2, 1)], 3, 3)
    assert (file.case.for_review, file.case.closed, file.groups, file.item(1).twins) == (True, False, (), ())


@pytest.mark.parametrize("blind", [False, True])
def test_a_bundle_leaves_out_what_its_case_does_not_rest_on(desk, samples, tmp_path, blind):
    [unused] = enroll(desk, "A", [samples.file(4)]).added
    writers.set_aside(desk, unused.id, "Disputed in case OTHER-9")
    store_finding(desk, 3, 1)
    writers.set_aside(desk, 1, "Also disputed in case OTHER-9")
    [later] = enroll(desk, "A", [samples.file(5)]).added
    cases.save_bench_notes(desk, 1, "Private words")
    custody.export_bundle(desk, 1, tmp_path / "bundle", blind=blind)
    content = (tmp_path / "bundle").read_bytes()
    hidden = ("OTHER-9", "Private words", unused.scan.sha256, unused.scan.name, later.scan.sha256)
    assert [word for word in hidden if word.encode() in content] == []
    assert "R4 (set aside), R5 (enrolled since) of A" in " ".join(custody.bundle_contents(desk, 1, blind))
    with Desk(tmp_path / "new") as opened:
        custody.restore(opened, tmp_path / "bundle")
        file = cases.read(opened, 1)
    assert [one.label for one in file.references[1]] == ["R1", "R2", "R3"][blind:]
    assert [one.finding for one in file.examinations] == (
        [] if blind else [one.finding for one in desk.findings.of(1)]
    )


def test_a_bundle_that_leaves_out_a_later_reference_still_marks_the_earlier_work(desk, samples, tmp_path):
    enroll(desk, "A", [samples.file(4)])
    custody.export_bundle(desk, 1, tmp_path / "bundle")
    with Desk(tmp_path / "new") as opened:
        custody.restore(opened, tmp_path / "bundle")
        assert len(opened.references.of(1)) == 3
        assert (opened.findings.of(1), opened.opinions.of(1)) == (desk.findings.of(1), desk.opinions.of(1))
        assert opened.findings.get(1).outdated
        assert opened.opinions.get(1, 1).stale


def test_a_review_comes_back_beside_the_examiner_s_opinions_once(desk, reviewer):
    own = desk.opinions.of(1)
    opine(reviewer, 1, 1, reviewer="R")
    opine(reviewer, 2, 1, "elimination", "Tremor.", reviewer="R")
    opine(reviewer, 3, 1, "elimination", "Recorded with no name.")
    cases.edit_details(desk, 1, {"number": "Renumbered"})
    imported = returned(reviewer, desk)
    assert (len(imported.added), imported.case.details.reviewer) == (2, "R")
    assert imported.left_out == ["Left out 1 opinion that the reviewer recorded without their name."]
    file = cases.read(desk, 1)
    assert [one for one in file.opinions if not one.reviewer] == own
    [disagreement] = file.disagreements
    theirs = disagreement.reviewer
    assert (theirs.reasons, theirs.blind, theirs.timing, theirs.stale) == ("Tremor.", True, Timing.BEFORE, "")
    assert (returned(reviewer, desk).added, desk.revision(), custody.check(desk)) == ([], file.revision, [])


def test_a_review_of_other_material_is_refused_left_out_or_stale(desk, reviewer, samples_of, tmp_path):
    with pytest.raises(SigDeskError, match="no reviewer's opinions"):
        returned(reviewer, desk)
    opine(reviewer, 1, 1, reviewer="R")
    opine(reviewer, 2, 1, reviewer="R")
    opine(reviewer, 1, enroll(reviewer, "Theirs", samples_of(2).files(1)).writer.id, reviewer="R")
    with Desk(tmp_path / "stranger") as stranger:
        cases.open_case(stranger, "Another")
        with pytest.raises(SigDeskError, match="not a bundle of any case"):
            returned(reviewer, stranger)
    assert writers.add(desk, "Ours").id == reviewer.writers.named("Theirs").id
    items.remove(desk, 2)
    writers.set_aside(desk, 1, "Faint")
    imported = returned(reviewer, desk)
    assert [text.partition(": ")[2] for text in imported.left_out] == [
        "that item is not in this case.",
        "that writer is not in this registry.",
    ]
    assert desk.opinions.get(1, 1, "R").stale


def test_a_reviewer_cannot_have_the_examiner_s_name(desk, reviewer):
    for where in (desk, reviewer):
        with pytest.raises(SigDeskError, match="cannot be both"):
            opine(where, 1, 1, reviewer=" sample  EXAMINER.")
    opine(reviewer, 1, 1, reviewer="R")
    cases.edit_details(desk, 1, {"examiner": "r"})
    with pytest.raises(SigDeskError, match="cannot be both"):
        returned(reviewer, desk)
    opine(desk, 1, 1, reviewer="S")
    with pytest.raises(SigDeskError, match="cannot be both"):
        cases.edit_details(desk, 1, {"examiner": "S"})


def test_a_resolution_holds_only_for_the_conclusions_that_it_settled(desk):
    with pytest.raises(SigDeskError, match="no disagreement"):
        review.resolve(desk, 1, [(1, 1)], "Nothing")
    opine(desk, 1, 1, "indications", reviewer="R")
    review.resolve(desk, 1, [(1, 1)], "The examiner's stands.")
    assert cases.read(desk, 1).concerns == []
    opine(desk, 1, 1, "identification")
    assert [one.kind for one in cases.read(desk, 1).concerns] == [ConcernKind.DISAGREEMENT]


CONCERNS = {
    "Q1 is identified to two writers": lambda desk: opine(desk, 1, 2, "identification"),
    "Q3 against B has no reasons": lambda desk: opine(desk, 3, 2, reasons=" "),
    "after it was examined": lambda desk: cases.edit_details(
        desk, 1, {"received_on": "2021", "examined_on": "2020"}
    ),
    "Q2, 2999, is impossible": lambda desk: items.describe(desk, [2], {"dated": "2999"}),
    "R1 of A, 30/2/2020, is impossible": lambda desk: writers.describe(desk, [1], {"signed_on": "30/2/2020"}),
    "is stale": lambda desk: writers.set_aside(desk, 1, "Faint"),
    "is unresolved": lambda desk: opine(desk, 1, 1, "elimination", reviewer="R"),
}


@pytest.mark.parametrize("words", CONCERNS)
def test_closing_stops_at_a_concern_and_records_its_overriding(desk, words):
    CONCERNS[words](desk)
    desk.items.set_twins(1, dict.fromkeys(desk.items.of(1), ()))
    with pytest.raises(closing.Unsettled, match=words):
        closing.close(desk, 1)
    assert not desk.cases.get(1).closed
    assert words in closing.close(desk, 1, override=True).overridden[0]
    assert words in cases.head(desk).what


def test_a_closed_case_takes_no_change_until_it_is_reopened_with_a_reason(desk, reviewer, samples):
    opine(reviewer, 1, 1, reviewer="R")
    scan = desk.items.get(3).scan
    changes = [
        lambda: cases.edit_details(desk, 1, {"title": "New"}),
        lambda: cases.save_bench_notes(desk, 1, "New"),
        lambda: list(items.add_items(desk, 1, [samples.file(101)])),
        lambda: items.describe(desk, [1], {"condition": "Torn"}),
        lambda: items.compare_with(desk, [1], 2),
        lambda: desk.items.set_scan(3, replace(scan, edits=replace(scan.edits, rotation=5.0))),
        lambda: store_finding(desk, 3, 1),
        lambda: opine(desk, 1, 1, "elimination"),
        lambda: opinions.save_worksheet(desk, Worksheet(1, 1, (Observation(Feature.SLANT, None, "New"),))),
        lambda: grouping.regroup(desk, 1, [[1, 2]]),
        lambda: returned(reviewer, desk),
        lambda: items.remove(desk, 1),
        lambda: cases.delete(desk, 1),
    ]
    closing.close(desk, 1)
    revision = desk.revision()
    for change in changes:
        with pytest.raises(CaseClosed):
            change()
    with pytest.raises(SigDeskError, match="Give a reason"):
        closing.reopen(desk, 1, " ")
    assert desk.revision() == revision
    closing.reopen(desk, 1, "New knowns")
    for change in changes:
        change()
    assert custody.check(desk) == []


def test_an_authorisation_lapses_with_any_change_that_a_reader_would_see(desk, tmp_path):
    assert cases.read(desk, 1).authorisation is None
    with pytest.raises(SigDeskError, match="in the future"):
        closing.authorise(desk, 1, "Head", "2999-01-01")
    closing.authorise(desk, 1, "Head", "2020-01-02")
    cases.save_bench_notes(desk, 1, "Not printed")
    previewed = cases.read(desk, 1)
    assert (previewed.authorisation.name, previewed.authorisation.text) == ("Head", "2020-01-02")
    opine(desk, 1, 1, reasons="Other reasons")
    assert cases.read(desk, 1).authorisation is None
    with pytest.raises(SigDeskError, match="has changed since"):
        closing.export_pdf(desk, previewed, "first", b"PDF", tmp_path / "first.pdf")
    assert list(tmp_path.iterdir()) == []


def test_issued_reports_are_kept_and_the_next_says_what_it_replaces(desk, tmp_path):
    issue(desk, tmp_path, "draft")
    closing.authorise(desk, 1, "Head")
    closing.close(desk, 1)
    issue(desk, tmp_path, "first")
    draft, first = (file := cases.read(desk, 1)).reports
    assert (draft.draft, closing.issued_pdf(desk, first.id), file.amendment) == (
        True,
        b"Secret PDF first",
        None,
    )
    assert "1 issued report: first" in cases.deletion_warning(desk, 1)
    closing.reopen(desk, 1, "A further exhibit")
    assert cases.read(desk, 1).authorisation is None
    opine(desk, 2, 1, "indications", "Less sure.")
    closing.authorise(desk, 1, "Head")
    for name in ("second", "a further copy"):
        amendment = cases.read(desk, 1).amendment
        assert (amendment.replaces, amendment.reasons) == ((first,), ("A further exhibit",))
        assert amendment.changes == (
            "The examiner's opinion on Q2 against A changed from “probable: Secret reasons” to "
            "“indications: Less sure.”.",
        )
        issue(desk, tmp_path, name)
    cases.delete(desk, 1)
    assert desk.database.rows("SELECT 1 FROM originals WHERE sha256 = ?", first.sha256) == []


def test_an_amendment_says_each_change_once_and_a_new_name_is_no_new_opinion(desk, tmp_path):
    items.describe(desk, [1], {"writer_id": 1})
    closing.authorise(desk, 1, "Head")
    issue(desk, tmp_path, "first")
    issue(desk, tmp_path, "its full form")
    writers.rename(desk, 1, "Anne")
    items.describe(desk, [1, 2, 3], {"condition": "Torn"})
    assert cases.read(desk, 1).amendment.changes == (
        "The writer “A” was renamed “Anne”.",
        "The condition of Q1 to Q3 was added: “Torn”.",
    )
    assert cases.read(desk, 1).amendment.identifiers == "first and its full form"


def test_a_report_on_other_knowns_than_those_authorised_is_a_draft_and_says_so(desk, tmp_path):
    closing.authorise(desk, 1, "Head")
    closing.close(desk, 1)
    issue(desk, tmp_path, "first")
    writers.set_aside(desk, 1, "Faint")
    file = cases.read(desk, 1)
    assert file.authorisation is None
    assert file.amendment.changes[:2] == (
        "The set of known signatures of A changed from “R1 to R3” to “R2, R3”.",
        "The examiner's opinion on Q1, Q2 against A changed from “probable: Secret reasons” to "
        "“probable: Secret reasons (stale)”.",
    )
    writers.reinstate(desk, 1)
    assert cases.read(desk, 1).authorisation.name == "Head"


def test_the_origin_of_the_knowns_is_part_of_what_is_authorised(desk, tmp_path):
    closing.authorise(desk, 1, "Head")
    issue(desk, tmp_path, "first")
    writers.describe(desk, [1, 3], {"signed_on": "1999", "medium": "copy"})
    file = cases.read(desk, 1)
    assert file.authorisation is None
    assert file.amendment.changes == (
        "The origin of the known signatures of A was added: “R1, R3 signed 1999, copy”.",
    )


def test_one_resolution_settles_several_disagreements_or_none(desk):
    for item_id in (1, 2):
        opine(desk, item_id, 1, "indications", reviewer="R")
    with pytest.raises(SigDeskError, match="no disagreement on Q3"):
        review.resolve(desk, 1, [(1, 1), (3, 1)], "Talked over.")
    assert cases.read(desk, 1).resolutions == []
    review.resolve(desk, 1, [(1, 1), (2, 1)], "Talked over.")
    assert [one.resolution.text for one in cases.read(desk, 1).disagreements] == ["Talked over."] * 2
