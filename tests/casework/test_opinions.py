from dataclasses import replace

import pytest

from sigdesk import SigDeskError
from sigdesk.casework import cases, grouping, items, opinions, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.overview import overview
from sigdesk.casework.records import (
    Annotation,
    Assessment,
    Conclusion,
    Feature,
    Measurement,
    Medium,
    Observation,
    Overlay,
    Shown,
    Stale,
    Timing,
    Worksheet,
)
from sigdesk.scans.signature import Region
from tests.desks import opine, store_finding


@pytest.fixture
def desk(suspects):
    return suspects


def move_box(desk, item_id):
    desk.items.set_scan(item_id, replace(desk.items.get(item_id).scan, region=Region(5, 5, 300, 150)))


def test_every_version_is_kept_and_mere_typing_is_not_printed(desk):
    for version in (("probable", "Flu"), ("probable", "Fluent."), ("probable", "Even."), ("elimination", "")):
        opine(desk, 1, 1, *version)
    file = cases.read(desk, 1)
    assert len(file.versions) == 4
    assert [one.text for one in file.earlier(file.opinion(1, 1))] == ["probable: Fluent.", "probable: Even."]
    assert (file.pairs, file.examinations) == ([(1, 1)], [])


def test_a_new_conclusion_never_inherits_reasons(desk):
    opine(desk, 1, 1)
    for conclusion, reasons in ((Conclusion.PROBABLE, "Fluent."), (Conclusion.NOT_COMPARABLE, "")):
        assert opinions.record_for_all(desk, [(1, 1)], conclusion, None)[0].reasons == reasons


def test_one_opinion_against_several_writers_is_recorded_on_all_or_none(desk):
    seen = [desk.opinions.get(1, writer_id) for writer_id in (1, 2)]
    meanwhile = opine(desk, 1, 2)
    with pytest.raises(Stale):
        opinions.record_for_all(desk, [(1, 1), (1, 2)], Conclusion.ELIMINATION, "Unlike.", seen=seen)
    assert cases.read(desk, 1).opinions == [meanwhile]


@pytest.mark.parametrize(
    "change", [lambda desk: move_box(desk, 1), lambda desk: writers.set_aside(desk, 1, "Faint")]
)
def test_an_opinion_is_stale_once_its_material_changes_until_it_is_given_again(desk, change):
    opine(desk, 1, 1)
    items.describe(desk, [1], {"condition": "Folded"})
    writers.describe(desk, [1], {"signed_on": "1999"})
    assert not desk.opinions.get(1, 1).stale
    change(desk)
    assert desk.opinions.get(1, 1).stale
    opine(desk, 1, 1)
    file = cases.read(desk, 1)
    assert (file.opinion(1, 1).stale, len(file.earlier(file.opinion(1, 1)))) == ("", 1)


EDITORS = {
    "opinion": (
        lambda d: d.opinions.get(1, 1),
        lambda d, text, seen: opine(d, 1, 1, reasons=text, seen=seen),
    ),
    "details": (
        lambda d: d.cases.get(1),
        lambda d, text, seen: cases.edit_details(d, 1, {"notes": text}, seen),
    ),
    "bench notes": (
        lambda d: cases.bench_notes(d, 1),
        lambda d, text, seen: cases.save_bench_notes(d, 1, text, seen),
    ),
    "laboratory": (cases.laboratory, lambda d, text, seen: cases.edit_laboratory(d, {"name": text}, seen)),
    "exhibit": (
        lambda d: d.items.of(1),
        lambda d, text, seen: items.describe(d, [1, 2], {"dated": text}, seen),
    ),
    "provenance": (
        lambda d: d.references.of(1),
        lambda d, text, seen: writers.describe(d, [1, 2], {"signed_on": text}, seen),
    ),
    "arrows": (
        lambda d: d.items.get(1).annotations,
        lambda d, text, seen: items.annotate(d, 1, [Annotation((0, 0), (1, 1), text)], seen),
    ),
    "worksheet": (
        lambda d: d.case_file(1).worksheet(1),
        lambda d, text, seen: opinions.save_worksheet(
            d, Worksheet(1, 0, (Observation(Feature.ADEQUACY, None, text),)), seen
        ),
    ),
}


@pytest.mark.parametrize("kind", EDITORS)
def test_a_write_over_newer_work_is_refused_with_both_texts(desk, kind):
    read, write = EDITORS[kind]
    seen = read(desk)
    with Desk(desk.folder) as other:
        write(other, "Newer", seen)
    revision = desk.revision()
    with pytest.raises(Stale) as refusal:
        write(desk, "Older", seen)
    assert ("Newer" in refusal.value.stored, "Older" in refusal.value.yours, desk.revision()) == (
        True,
        True,
        revision,
    )
    write(desk, "Older", read(desk))
    assert "Older" in str(read(desk))


def test_changes_to_different_fields_do_not_clash(desk):
    seen = desk.cases.get(1)
    cases.edit_details(desk, 1, {"title": "Will"}, seen)
    details = cases.edit_details(desk, 1, {"customer": "Court"}, seen).details
    assert (details.title, details.customer) == ("Will", "Court")


def test_a_new_case_starts_with_the_laboratory_s_details(desk):
    cases.edit_laboratory(desk, {"name": "Lab", "address": "Here", "opinion_first": True})
    for case in (cases.open_case(desk, "2"), cases.start_draft(desk)):
        assert (case.details.laboratory, case.details.laboratory_address, case.details.opinion_first) == (
            "Lab",
            "Here",
            True,
        )
    assert desk.cases.get(1).details.laboratory == ""


def test_ordinarily_a_result_counts_as_shown_once_it_is_made(desk):
    assert opine(desk, 1, 1).timing is Timing.BEFORE
    store_finding(desk, 1, 1)
    reworded = opine(desk, 1, 1, reasons="Reworded.")
    assert (reworded.timing, reworded.reasons_timing) == (Timing.BEFORE, Timing.AFTER)
    assert opine(desk, 1, 1, "identification").timing is Timing.AFTER


def test_opinion_first_hides_a_result_everywhere_until_the_opinion_or_a_logged_request(desk):
    cases.edit_details(desk, 1, {"opinion_first": True})
    for item_id in (1, 2, 3):
        store_finding(desk, item_id, 1, log10_lr=item_id)
    assert not any(cell.examination for cell in overview(cases.read(desk, 1)).values())
    assert not any("LR" in entry.what for entry in cases.trail(desk))
    assert opine(desk, 1, 1).timing is Timing.BEFORE
    opinions.reveal(desk, [(2, 1)], Shown.ASKED)
    assert "Q2 against A was shown at the examiner's request" in cases.head(desk).what
    assert "LR 100" in cases.head(desk).what
    file = cases.read(desk, 1)
    assert ([file.hidden(item_id, 1) for item_id in (1, 2, 3)], file.unlogged) == (
        [False, False, True],
        [(1, 1)],
    )
    assert opine(desk, 2, 1).timing is Timing.AFTER
    cases.edit_details(desk, 1, {"opinion_first": False})
    assert opine(desk, 3, 1).timing is Timing.AFTER


def test_a_result_cannot_be_unseen_by_adding_the_same_writing_again(desk, samples):
    store_finding(desk, 1, 1)
    [elsewhere] = items.add_items(desk, cases.open_case(desk, "2").id, [samples.file(100)])
    assert opine(desk, elsewhere.item.id, 1).timing is Timing.AFTER
    items.remove(desk, 1)
    [again] = items.add_items(desk, 1, [samples.file(100)])
    assert [opine(desk, again.item.id, writer_id).timing for writer_id in (1, 2)] == [
        Timing.AFTER,
        Timing.BEFORE,
    ]
    assert cases.read(desk, 1).removed == ["Q1"]


def test_a_worksheet_belongs_to_one_pair_and_saving_the_earlier_one_undoes(desk):
    arrow = Annotation((1, 2), (3, 4), "Lift", Feature.PEN_LIFTS, 2, (5, 6), (7, 8))
    sheet = Worksheet(
        *(1, 1, (Observation(Feature.SLANT, Assessment.DIFFERENT, "Steeper"),), (arrow,)),
        *((Measurement("length", ((0, 0), (30, 40)), "50 px"),), (Overlay(2, turn=3.5),)),
    )
    opinions.save_worksheet(desk, sheet)
    file = cases.read(desk, 1)
    assert (file.worksheet(1, 1), file.worksheet(1, 2).arrows, file.item(1).annotations) == (sheet, (), ())
    with pytest.raises(SigDeskError, match="on a worksheet"):
        writers.remove_reference(desk, 2)
    with pytest.raises(SigDeskError, match="not a known signature of"):
        opinions.save_worksheet(desk, replace(sheet, writer_id=2))
    with pytest.raises(SigDeskError, match="Slant is one of"):
        opinions.save_worksheet(desk, Worksheet(1, 1, (Observation(Feature.SLANT, Assessment.ADEQUATE),)))
    opinions.save_worksheet(desk, Worksheet(1, 1), seen=sheet)
    assert cases.read(desk, 1).worksheets == []


def test_an_item_is_compared_with_the_writer_whose_name_it_bears_and_any_asked_for(desk):
    items.describe(desk, [1, 2], {"writer_id": 1, "medium": "copy"})
    items.describe(desk, [2], {"writer_id": 2})
    items.compare_with(desk, [1], 2)
    file = cases.read(desk, 1)
    assert (file.pairs, file.item(2).exhibit.medium) == ([(1, 1), (1, 2), (2, 2)], Medium.COPY)
    with pytest.raises(SigDeskError, match="relies on them"):
        writers.delete(desk, 2)


def test_the_overview_says_what_is_left_to_do(desk):
    items.compare_with(desk, [1, 2, 3], 1)
    for item_id in (2, 3):
        store_finding(desk, item_id, 1)
        opine(desk, item_id, 1)
    move_box(desk, 2)
    opine(desk, 3, 1, "no conclusion", reviewer="R")
    assert [cell.wanting for cell in overview(cases.read(desk, 1)).values()] == [
        ["unexamined", "without opinion", "unreviewed"],
        ["outdated", "stale", "unreviewed"],
        ["disputed"],
    ]


def test_the_examiner_s_grouping_holds_each_item_once_and_outranks_the_program_s(desk):
    with pytest.raises(SigDeskError, match="Q1 can be in only one group"):
        grouping.regroup(desk, 1, [[1, 2], [1]])
    assert grouping.regroup(desk, 1, [[3, 1]]) == ((3, 1), (2,)) == grouping.group(desk, 1)
    items.remove(desk, 2)
    assert cases.read(desk, 1).groups == ((3, 1),)


def test_a_deletion_names_the_opinions_that_it_erases(desk):
    opine(desk, 1, 1)
    opine(desk, 2, 2, "elimination", reviewer="R")
    assert "1 opinion: Q1 against A (probable)." in items.removal_warning(desk, 1)
    assert "Q2 against B (elimination, by reviewer R)" in cases.deletion_warning(desk, 1)
