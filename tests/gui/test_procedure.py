"""The laboratory's procedure, worked through the window."""

import pytest
from PySide6.QtCore import QPoint, Qt

from sigdesk.casework import cases, custody, grouping, items
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.records import (
    Assessment,
    Conclusion,
    Feature,
    Medium,
    Observation,
    Shown,
    Timing,
    Worksheet,
)
from sigdesk.findings.finding import Verdict
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES
from tests.gui.examiner import Examiner

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
A, B = "Sample writer A", "Sample writer B"


def give_opinion(examiner, conclusion, reasons, keys="Ctrl+Return"):
    examiner.press(conclusion)
    examiner.type("Reasons", reasons)
    examiner.keys(keys)


def exported_report(examiner, answers, path, pages_of):
    examiner.press("Export report")
    answers.append(path)
    examiner.press("Export PDF…")
    return " ".join(pages_of(path.read_bytes()))


def test_a_two_suspect_case_from_intake_to_an_amended_report(
    examiner, desk, samples, samples_of, answers, tmp_path, pages_of
):
    examiner.choose("Laboratory details…")
    examiner.type("Name", "Sample laboratory")
    examiner.type("Examiner", "Sample examiner")
    examiner.press("Opinion first: hide each result until my opinion is recorded")
    examiner.press("Save")
    examiner.choose("New case…")
    examiner.answer("2026-21")
    examiner.type("Request", "Who signed the two receipts?")
    examiner.type("Bench notes, private and never printed", "Ring the bank")
    for name, files in ((A, samples.files(3)), (B, samples_of(2).files(3))):
        examiner.enroll(name, *files)
    references = examiner.go("References")
    examiner.pick(references.table, 2, modifier=SHIFT)
    examiner.set("Obtained", "requested")
    examiner.pause()
    assert [each.provenance.acquisition for each in examiner.state.references] == ["requested"] * 3

    exhibits = examiner.go("Exhibits")
    examiner.drop(exhibits.area, samples.file(100), samples.file(100, forged=True))
    assert examiner.state.file.pairs == examiner.state.file.examinations == []
    examiner.type("Exhibit", "E-1")
    examiner.pick(exhibits.table, 1, modifier=SHIFT)
    examiner.set("Medium", "copy")
    examiner.set("Bears the name of", A)
    examiner.press("Examine what is outstanding")
    assert [(each.exhibit.number, each.exhibit.medium) for each in examiner.state.items] == [
        ("E-1", Medium.COPY),
        ("", Medium.COPY),
    ]
    overview = examiner.go("Overview")
    examiner.press("Compare with another writer…")
    examiner.answer(B)
    assert overview.summary.text().startswith("4 comparisons: 4 without an opinion")

    examiner.go("Examination")
    examiner.pick(examiner.window.sidebar.writers, 0)
    examiner.pick(examiner.page.questioned.strip, 0)
    assert examiner.verdict == "The item alone"
    examiner.set("Adequacy", "adequate")
    examiner.press("Show the knowns")
    examiner.set("Line quality", "similar")
    examiner.go("Your opinion")
    give_opinion(examiner, "Probable", "Fluent, with the same pen lifts.", "Ctrl+S")
    assert examiner.verdict == examiner.state.file.leading(*examiner.state.pair).headline
    examiner.go("Overview")
    examiner.pick(overview.table, 1, column=1)
    give_opinion(examiner, "Probably did not", "Drawn slowly, with blunt ends.")
    examiner.click(
        overview.table.horizontalHeader().viewport(), QPoint(overview.table.columnViewportPosition(2) + 20, 8)
    )
    give_opinion(examiner, "Not comparable", "The knowns are in another name.")
    assert {each.timing for each in examiner.state.file.opinions} == {Timing.BEFORE}
    assert overview.summary.text() == "4 comparisons: 4 unreviewed."
    assert overview.table.selected_cells == [(0, 2), (1, 2)]

    review = examiner.go("Review and closing")
    examiner.press("Export for blind review")
    answers.append(tmp_path / "out.sigdesk")
    examiner.press("Save…")
    reviewer = Examiner(Desk(tmp_path / "second registry"))
    answers.append(tmp_path / "out.sigdesk")
    reviewer.choose("Open a case bundle…")
    assert reviewer.state.file.opinions == reviewer.state.file.worksheets == []
    reviewer.go("Your opinion")
    reviewer.press("Give your name…")
    reviewer.answer("sample examiner")
    assert "cannot be both" in reviewer.words()
    reviewer.answer("Sample reviewer")
    for conclusion in ("Probable", "Not comparable", "No conclusion"):
        if reviewer.state.alone:
            reviewer.keys("F6")
        give_opinion(reviewer, conclusion, "As I see it.")
    reviewer.go("Review and closing")
    reviewer.press("Return the review…")
    answers.extend([tmp_path / "back.sigdesk"] * 2)
    reviewer.press("Save…")
    reviewer.close()

    examiner.press("Import review")
    assert [(row[0], row[-1]) for row in review.table.rows] == [
        ("Q2", "Disagreed"),
        ("Q1", "Agreed"),
        ("Q1", "Agreed"),
    ]
    examiner.press("Close case")
    assert "Q2" in examiner.all_text()
    assert examiner.dialog.confirm.text() == "Close all the same"
    examiner.press("Cancel")
    examiner.pick(review.table, 0)
    examiner.press("Record resolution…")
    examiner.answer("Agreed after seeing the original.")
    examiner.press("Authorise")
    examiner.press("Authorise")
    first = exported_report(examiner, answers, tmp_path / "first.pdf", pages_of)
    for words in ("Who signed the two receipts?", "Drawn slowly", "Sample laboratory", "Agreed after seeing"):
        assert words in first
    assert "Ring the bank" not in first
    examiner.press("Close case")
    examiner.press("Close case")
    assert not examiner.go("Your opinion").inputs.isEnabled()

    examiner.choose("Reopen case…")
    examiner.answer("Further knowns were received.")
    give_opinion(examiner, "Strong probability", "The further knowns agree.", "Ctrl+S")
    examiner.go("Review and closing")
    [[replaced, _]] = review.reports.rows
    examiner.press("Authorise")
    examiner.dialog.confirm.click()
    second = exported_report(examiner, answers, tmp_path / "second.pdf", pages_of)
    for words in (replaced, "Further knowns were received.", "The further knowns agree."):
        assert words in second
    examiner.pick(review.reports, 0)
    answers.append(tmp_path / "kept.pdf")
    examiner.press("Save a copy…")
    assert (tmp_path / "kept.pdf").read_bytes() == (tmp_path / "first.pdf").read_bytes()
    assert examiner.notices == custody.check(desk) == []


def test_opinion_first_shows_no_result_anywhere_until_asked(
    open_window, desk, case, writer, reference_files, samples
):
    cases.edit_details(desk, case.id, {"opinion_first": True})
    examiner = open_window(case)
    examiner.pick(examiner.window.sidebar.writers, 0)
    examiner.examine(samples.file(100), reference_files[1])
    assert not examiner.page.references.strip.isVisible()
    assert not examiner.go("Side by side").reference.canvas.layers
    for position in (1, 0):
        examiner.go("Examination")
        examiner.pick(examiner.page.questioned.strip, position)
        examiner.press("Show the knowns")
        assert examiner.state.reference.label == "R1"  # not the one that Q2 is a copy of
        for view in (*BENCH, *INSPECTOR, *METHOD_PLOTS, *PAGES):
            examiner.go(view.value)
            seen = examiner.all_text()
            assert not [
                words
                for words in ("LR ", "copy?", "unused", *(each.words for each in Verdict))
                if words in seen
            ], view
    assert not examiner.go("Deviation map").canvas.layers
    assert examiner.go("Score").view.chart.plot.chart is examiner.go("HOT").plots[0].chart is None
    assert not examiner.window.commands.who_else.isEnabled()
    examiner.press("Export report")
    assert "2 results" in examiner.words()
    examiner.press("Cancel")

    examiner.go("Your opinion")
    examiner.press("Probable")
    examiner.pause()
    examiner.pick(examiner.page.references.strip, 1)
    assert examiner.state.hidden
    assert not cases.read(desk, case.id).reveals
    examiner.pick(examiner.page.questioned.strip, 1)
    examiner.press("Show result")
    examiner.press("Show result")
    assert "copy of reference R2" in examiner.verdict
    give_opinion(examiner, "Elimination", "A copy.", "Ctrl+S")
    file = cases.read(desk, case.id)
    assert [each.how for each in file.reveals] == [Shown.WINDOW, Shown.ASKED]
    assert [each.timing for each in file.opinions] == [Timing.BEFORE, Timing.AFTER]


def test_each_opinion_takes_one_click(bench, desk, samples, samples_of):
    enroll(desk, B, samples_of(2).files(2))
    bench.examine(samples.file(7))
    bench.go("Overview")
    bench.press("Compare with another writer…")
    bench.answer(B)
    bench.go("Your opinion")
    bench.pick(bench.page.questioned.strip, 0)
    before, given = bench.clicks, ["Probable", "Elimination", "Indications", "No conclusion"]
    for conclusion in given:
        give_opinion(bench, conclusion, f"Why {conclusion}")
    file = bench.state.file
    assert [file.opinion(*pair).reasons for pair in sorted(file.pairs)] == [f"Why {each}" for each in given]
    assert bench.clicks - before == 4


def test_the_worksheet_keeps_paired_arrows_measurements_and_adjustments_with_undo(bench, open_window, case):
    view = bench.go("Side by side")
    bench.go("Worksheet")
    bench.set("Pen lifts", "different")
    bench.type("Note on pen lifts", "two more")
    bench.press("Arrow")
    bench.drag(view.questioned.canvas, (100, 40), (200, 90))
    bench.set("About", "pen lifts")
    bench.answer("lift before the loop")
    bench.pick(bench.page.references.strip, 1)
    bench.drag(view.reference.canvas, (120, 50), (220, 100))
    bench.press("Ruler")
    bench.drag(view.reference.canvas, (100, 100), (400, 100))
    bench.press("Keep measurement")
    bench.answer("first name")
    bench.go("Light table").turn.setValue(3)
    known, pair = bench.state.reference.id, bench.state.pair
    bench.pause()
    whole = bench.state.file.worksheet(*pair)
    [arrow], [length], [overlay] = whole.arrows, whole.measurements, whole.overlays
    assert whole.observation(Feature.PEN_LIFTS) == Observation(
        Feature.PEN_LIFTS, Assessment.DIFFERENT, "two more"
    )
    assert (arrow.feature, arrow.reference_id, length.reference_id, overlay.reference_id) == (
        Feature.PEN_LIFTS,
        *[known] * 3,
    )
    assert (*arrow.tip, *arrow.known_tip) == pytest.approx((200, 90, 220, 100), abs=2)
    assert (float(length.reading.removesuffix(" mm")), overlay.turn) == pytest.approx((25.4, 3), abs=0.3)

    for step, expected in ((bench.session.undo.undo, Worksheet(*pair)), (bench.session.undo.redo, whole)):
        for _ in range(6):
            step()
        bench.pause()
        assert bench.state.file.worksheet(*pair) == expected
    bench.close()
    later = open_window(case)
    later.pick(later.page.references.strip, 1)
    assert later.go("Light table").turn.value() == 3
    assert (
        later.go("Side by side").notes.list.item(0).text()
        == "1.  lift before the loop  (pen lifts, paired on R2)"
    )


def test_items_are_grouped_regrouped_set_side_by_side_and_given_one_opinion(bench, samples, samples_of):
    page = bench.go("Exhibits")
    bench.drop(page.area, samples_of(2).file(1), samples.file(7))
    page = bench.go("Groups")
    bench.press("Suggest groups")
    assert sorted(row[1] for row in page.table.rows if row[0].startswith("Group")) == ["Q1", "Q2", "Q3"]
    page.table.selectAll()
    bench.press("Set apart")
    bench.pick(page.table, 0, column=1)
    bench.pick(page.table, 2, column=1, modifier=CONTROL)
    bench.press("Make one group")
    assert [row[:2] for row in page.table.rows] == [["Group 1", "Q1"], ["Group 1", "Q3"], ["Group 2", "Q2"]]
    bench.pick(page.table, 0)
    give_opinion(bench, "Identification", "One hand, and the writer's.")
    first, _, third = bench.state.items
    assert [(each.item_id, each.conclusion) for each in bench.state.file.opinions] == [
        (item.id, Conclusion.IDENTIFICATION) for item in (first, third)
    ]
    bench.press("Side by side")
    view = bench.go("Side by side")
    assert (view.questioned.title.text(), view.reference.title.text()) == ("Questioned Q1", "Questioned Q3")


def test_a_group_is_offered_the_writer_whose_name_it_bears(suspects, open_window):
    items.describe(suspects, [1, 2], {"writer_id": 1})
    items.describe(suspects, [3], {"writer_id": 2})
    grouping.regroup(suspects, 1, [[1, 2], [3]])
    examiner = open_window(suspects.cases.get(1))
    page = examiner.go("Groups")
    examiner.pick(page.table, 2)
    assert page.opinion.heading.text() == "Did B write Q3?"
    examiner.set("Writer", "B")
    examiner.pick(page.table, 0)
    assert page.opinion.heading.text() == "Did B write Q1, Q2?"
