"""What the report says of opinions, review, authorisation and amendment, and how long it grows."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.registry.procedure import (
    PAIR_FEATURES,
    Assessment,
    Event,
    EventKind,
    IssuedReport,
    Observation,
    Resolution,
    Worksheet,
)
from sigdesk.registry.records import CaseDetails, Conclusion, Exhibit, Medium, Opinion, Timing, Writer
from sigdesk.registry.summary import fingerprint
from sigdesk.report.case import case_report
from sigdesk.words import ranges

WHEN = "2026-03-02T09:30:00+00:00"
REVIEWER = "Sample reviewer"


def opinion(item_id, conclusion, reasons, timing=Timing.BEFORE, **changes):
    stored = Opinion(item_id, 1, conclusion, reasons, made=WHEN, timing=timing, reasons_timing=timing)
    return replace(stored, **changes)


@pytest.fixture(scope="module")
def record(records):
    """None of its opinions has a finding behind it."""
    settled = (("", Conclusion.ELIMINATION), (REVIEWER, Conclusion.NO_CONCLUSION))
    return records.case(
        [records.item(number) for number in range(1, 8)],
        versions=[
            opinion(1, Conclusion.PROBABLE, "Fluent throughout."),
            opinion(2, Conclusion.PROBABLE, "Fluent throughout."),
            opinion(3, Conclusion.PROBABLE, "Fluent throughout.", Timing.AFTER, stale="The box has moved."),
            opinion(4, Conclusion.INDICATIONS, "First thoughts."),
            opinion(4, Conclusion.ELIMINATION, "Second thoughts.", reasons_timing=Timing.AFTER),
            opinion(5, Conclusion.NOT_COMPARABLE, "", Timing.UNRECORDED),
            opinion(6, Conclusion.IDENTIFICATION, "Withdrawn later."),
            opinion(6, None, ""),
            opinion(1, Conclusion.PROBABLE, "I see the same.", reviewer=REVIEWER, blind=True),
            opinion(2, Conclusion.INDICATIONS_DID_NOT, "A blunt start.", reviewer=REVIEWER, blind=True),
            opinion(4, Conclusion.NO_CONCLUSION, "Too faint.", reviewer=REVIEWER),
            opinion(7, Conclusion.PROBABLE, "Only I looked.", reviewer=REVIEWER, blind=True),
        ],
        resolutions=[Resolution(4, 1, "A better scan settled it.", WHEN, "user", settled)],
        writers={1: Writer(1, "New name")},
    )


@pytest.fixture(scope="module")
def short(record, pages_of):
    return " ".join(pages_of(case_report(record, short=True).data))


def test_equal_opinions_are_grouped_but_keep_their_own_timing_and_staleness(short):
    assert short.count("Fluent throughout.") == 1
    assert (
        "Q1 to Q3 New name probably wrote them. Q3: stale. The box has moved. Fluent throughout. "
        "Q1, Q2: recorded before the program's result was shown. Q3: recorded after"
    ) in short
    assert "Second thoughts. Recorded before the program's result was shown, but its reasons were" in short
    assert "cannot be compared with it. No reasons are recorded. Recorded with no note of whether" in short
    assert "No opinion has been recorded on Q6, Q7." in short


def test_the_review_shows_agreement_disagreement_and_resolution(short):
    for words in (
        "conclusion on: Q1.",
        "Disagreed on: Q2, Q4.",
        "but not blind: Q4.",
        "Not reviewed: Q3, Q5.",
        "A blunt start. Unresolved.",
        "Too faint. A better scan settled it.",
        "Only I looked.",
    ):
        assert words in short


def test_only_the_full_report_has_earlier_versions_and_every_reviewer_s_reasons(record, short, pages_of):
    full = " ".join(pages_of(case_report(record).data))
    for words in ("First thoughts.", "Withdrawn later.", "I see the same.", "Annex A"):
        assert words in full
        assert words not in short


def test_an_authorised_amendment_is_no_draft_and_says_what_it_replaces(record, pages_of):
    before = replace(record.file, versions=[opinion(1, Conclusion.ELIMINATION, "Hasty.")])
    file = replace(
        record.file,
        reports=[IssuedReport("20260101-000000-abcdef01", WHEN, "user", "", False, before.summary)],
        events=[
            Event(EventKind.REOPENED, WHEN, "user", text="New knowns came."),
            Event(
                EventKind.AUTHORISED,
                WHEN,
                "user",
                "Sample head",
                "2026-03-03",
                sha256=fingerprint(record.file.summary),
            ),
        ],
    )
    pages = pages_of(case_report(replace(record, file=file), short=True).data)
    assert "draft" not in " ".join(pages).lower()
    for words in (
        "replaces report 20260101-000000-abcdef01",
        "New knowns came.",
        "Sample head, 2026-03-03",
        "Hasty.",
    ):
        assert words in pages[0]


def large_case(records, count):
    """Two suspects with twelve knowns each; every pair has its own reasons, a worksheet and a review."""
    exhibit = Exhibit(
        "EX/12", "A cheque drawn on the current account", "2024-01-05", Medium.ORIGINAL, "Folded", 1
    )
    items = [records.item(number, exhibit=exhibit) for number in range(1, count + 1)]
    pairs = [(item, writer_id) for item in items for writer_id in (1, 2)]
    reasons = (
        "The line is fluent, with tapered starts and ends, and the construction is that of the knowns. " * 2
    )
    observed = tuple(
        Observation(feature, Assessment.SIMILAR, "as in the knowns") for feature in PAIR_FEATURES
    )
    record = records.case(
        items,
        [
            records.examination(item, 2.0 if writer_id == 1 else -2.0, method, writer_id)
            for item, writer_id in pairs
            for method in ("strokes", "run-length", "hot-airs-svm")
        ],
        CaseDetails("2026-15", request=reasons),
        references={writer_id: records.knowns(writer_id, 12) for writer_id in (1, 2)},
        versions=[
            opinion(item.id, conclusion, f"{item.label}: {reasons}", writer_id=writer_id, reviewer=reviewer)
            for item, writer_id in pairs
            for conclusion in [Conclusion.PROBABLE if writer_id == 1 else Conclusion.PROBABLY_DID_NOT]
            for reviewer in ("", REVIEWER)
        ],
        worksheets=[Worksheet(item.id, writer_id, observed) for item, writer_id in pairs],
    )
    return replace(
        record, audit=[replace(record.head, what=f"{n} {reasons[:150]}") for n in range(15 * count)]
    )


@pytest.mark.parametrize(("count", "short", "most"), [(24, True, 8), (20, False, 50)])
def test_a_large_case_stays_readable(records, pages_of, count, short, most):
    pages = pages_of(case_report(large_case(records, count), "letter", short=short).data)
    assert len(pages) <= most
    charts = [page for page in pages if "The cleaned ink" in page]
    assert len(charts) == (0 if short else 4)
    assert all("-R12" in page and "Q" in page for page in charts)


@given(st.sets(st.integers(1, 30)))
def test_shortened_labels_name_exactly_the_items_given(numbers):
    named = set()
    for run in filter(None, ranges("Q", numbers).split(", ")):
        ends = [int(label[1:]) for label in run.split(" to ")]
        named |= set(range(ends[0], ends[-1] + 1))
    assert named == numbers


def test_equal_disagreements_share_a_row(record, pages_of):
    theirs = (opinion(n, Conclusion.INDICATIONS, "Less sure.", reviewer=REVIEWER) for n in (1, 2))
    file = replace(record.file, versions=[*record.file.versions[:2], *theirs])
    text = " ".join(pages_of(case_report(replace(record, file=file), short=True).data))
    assert text.count("Less sure.") == 1
    assert "that New name wrote them. Less sure. Unresolved." in text
