"""The case report, read back from the PDF by another library."""

import io
import re
from dataclasses import replace

import pypdf
import pypdfium2
import pytest

from sigdesk.errors import Cancelled
from sigdesk.findings.outcome import Cause, Copy, Fault, Withheld
from sigdesk.findings.rates import Trait
from sigdesk.findings.usage import Unused, WhyUnused
from sigdesk.methods.papers.airs import Airs
from sigdesk.registry.procedure import Assessment, Event, EventKind, Measurement, Observation, Worksheet
from sigdesk.registry.records import Annotation, CaseDetails, Conclusion, Exhibit, Feature, Medium, Opinion
from sigdesk.report.case import case_report
from sigdesk.report.record import Sheet
from tests.made_up import RECIPE

AWKWARD = "O'Neil #1 <b>$x$</b> [red]"
EARLIER = "Based on an earlier set of references."


@pytest.fixture(scope="module")
def record(records):
    exhibit = Exhibit("EX/7", "A loan agreement", "2019-05-01", Medium.COPY, "Folded twice", writer_id=1)
    genuine = records.item(
        1, annotations=(Annotation((120, 90), (-40, -30), "A tapered start"),), exhibit=exhibit
    )
    forged, coarse, unexamined = records.item(2, forged=True), records.item(4), records.item(5)
    known = records.references
    copy = records.item(3, scan=known[1][1].scan)
    aside = replace(known[1][0], id=9, number=9, scan=records.scan(0), set_aside="Signed when ill")
    paired = Annotation((90, 90), (40, 30), "Unlike B's loop", Feature.CONSTRUCTION, 203, (95, 80), (50, 20))
    sheet = Worksheet(
        2,
        2,
        (Observation(Feature.LINE_QUALITY, Assessment.DIFFERENT, "slow and shaky"),),
        (paired,),
        (Measurement("length", ((0, 0), (9, 9)), "12.5 mm", 203),),
    )
    note = ("scan-2.png: the scan is too coarse.",)
    return records.case(
        [genuine, forged, copy, coarse, unexamined],
        [
            records.examination(genuine, 2.7),
            records.examination(
                genuine,
                2.5,
                used=(0, 1, 3),
                unused=(Unused(2, WhyUnused.OUTLIER),),
                one_group=True,
                notes=note,
            ),
            records.examination(genuine, 0.5, outdated=EARLIER),
            records.examination(genuine, -1.2, "run-length"),
            records.examination(forged, -2.8, notes=note, unmeasured=(Trait.PHOTOCOPY,)),
            records.examination(forged, -1.5, writer_id=2, recipe=replace(RECIPE, program="0.2.0"), rates=()),
            records.examination(copy, 0.0, outcome=Copy(1)),
            records.examination(coarse, 0.0, outcome=Withheld(Cause.POOR_SIGNATURE, faults=(Fault.COARSE,))),
        ],
        CaseDetails(
            "2026-14",
            AWKWARD,
            "Sample laboratory",
            request="Say who signed the agreement.",
            laboratory_address="1 Sample Street\nSampletown",
            customer="Sample customer",
            deviations="No microscope was used.",
        ),
        references={1: (*known[1], aside), 2: known[2]},
        versions=[Opinion(2, 1, Conclusion.PROBABLY_DID_NOT, "The line is slow.")],
        worksheets=[sheet],
        events=[Event(EventKind.ITEM_REMOVED, "2026-03-02T09:30:00+00:00", "user", "Q6")],
    )


@pytest.fixture(scope="module")
def report(record):
    return case_report(record)


@pytest.fixture(scope="module")
def pages(report, pages_of):
    return pages_of(report.data)


@pytest.fixture(scope="module")
def text(pages):
    return " ".join(pages)


def between(text, start, end):
    return text[text.rindex(start) :].split(end)[0]


def test_the_examiner_leads_and_a_copy_alarm_is_on_page_one(pages, text):
    for words in (
        AWKWARD,
        "1 Sample Street, Sampletown",
        "Sample customer",
        "Possible tracing or copy. Q3 superimposes on known signature K1-R2.",
        "Say who signed the agreement.",
        "Q1 EX/7 A loan agreement (",
        ") Condition: Folded twice",
        "Removed from the case: Q6.",
    ):
        assert words in pages[0]
    order = [
        "1 Request",
        "2 Exhibits",
        "The line is slow.",
        "No microscope",
        "6 The scale",
        "7 Sign",
        "LR 310",
    ]
    assert sorted(order, key=text.index) == order


def test_the_table_gives_the_latest_finding_on_today_s_material_and_not_the_best(text):
    results = text[text.index("8 The program") : text.index("Annexes")]
    assert "LR 310: moderately strong support" in results  # 10^2.5 = 316
    assert not re.search(r"LR 500|LR 3\.1", results)
    for words in (
        "Supports the same writer Rests on one of two groups",
        "Examined 3 times by this method; 1 of the other verdicts differed.",
        "points the other way",
        "Possible tracing or copy of reference K1-R2",
        "the scan is too coarse",
        "Compared with no writer: Q5.",
        "Rests on K1-R1",
        "the opposite hand did in 78% of 79 trials",
        "Another pen * 60 4 1.7% of 900 1.2% of 1,200 61%",
        "No error rate was measured for material like this: a photocopy or fax.",
        "No error rates are stored with the findings on Q2 against K2.",
        "overstates the evidence when pens differ",
    ):
        assert words in results


def test_each_ratio_is_stated_the_right_way_round_and_names_no_other_writer(text):
    assert (
        "310 times more likely if Sample writer A signed in their usual way than if it is an imitation"
        in text
    )
    assert "630 times more likely if it is an imitation than if Sample writer A signed" in text
    assert "The calibration data justify no stronger figure." in text
    assert not re.search("different writer|someone else", text)


def test_the_short_report_gives_every_reservation_that_the_statement_does(records, pages_of):
    item = records.item(1)
    found = records.examination(item, -0.5, other_medium=True, one_group=True)
    text = " ".join(pages_of(case_report(records.case([item], [found]), short=True).data))
    assert "Inconclusive Another medium. Rests on one of two groups of references." in text
    assert all(each.sentence in text for each in found.finding.reservations)


def test_each_note_is_printed_once(text):
    assert text.count("scan-2.png: the scan is too coarse.") == 1


def test_every_finding_is_listed_with_the_references_that_counted(text):
    section = between(text, "Q1 against Sample writer A", "Q2 against")
    for words in ("LR 500", "LR 3.1", "LR 1/15", "Rests on K1-R1, K1-R2, K1-R4.", "other references: K1-R3."):
        assert words in section


def test_a_finding_without_a_ratio_shows_no_score(text):
    sections = between(text, "Q3 against Sample writer A", "Annex B")
    assert not re.search(r"[Ss]core|LR \d", sections)
    assert "Q3 laid over K1-R2" in sections


def test_a_worksheet_and_its_arrows_print_under_their_own_writer(text):
    assert "loop" not in between(text, "Q2 against Sample writer A", "Q2 against Sample writer B")
    section = between(text, "Q2 against Sample writer B", "Q3 against")
    for words in ("Line quality: different (slow and shaky).", "Length on K2-R3: 12.5 mm", "Unlike B's loop"):
        assert words in section


def test_every_page_is_identified_across_parts_and_the_end_is_marked(record, pages_of, monkeypatch):
    monkeypatch.setattr("sigdesk.report.case.PART_PAGES", 1)
    monkeypatch.setattr("sigdesk.report.binding._MARGINS_AT_ONCE", 2)
    record = replace(record, file=replace(record.file, events=[Event(EventKind.ITEM_REMOVED, "", "", "😀")]))
    report = case_report(record, short=True)
    pages = pages_of(report.data)
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert f"Report 20260304-120000-{record.head.hash[:8]}" in page
        assert f"Page {number} of {len(pages)}" in page
        assert "DRAFT" in page
    assert "End of report" in pages[-1]
    assert "U+1F600 GRINNING FACE" in pages[-1]
    assert "U+1F600 GRINNING FACE" in report.warnings[0]


def test_the_material_and_the_recipe_of_then_are_complete(text, record):
    for each in (*record.file.items, *record.references.values()):
        assert each.scan.sha256 in text
        assert each.scan.name in text
    for words in (
        "K1-R9 (Signed when ill)",
        "A tapered start",
        "Sixty test writers.",
        "decoding d1; cleaning c1; checks k1; method strokes; network model-1",
        "numpy 2.0.0",
        "This version differs in decoding d1 (now",
        "Opened the case",
        record.head.hash,
    ):
        assert words in text


def test_plots_are_vectors(report, pages):
    document = pypdfium2.PdfDocument(report.data)
    page = document[next(n for n, text in enumerate(pages) if "Black runs, horizontal" in text)]
    kinds = [each.type for each in page.get_objects()]
    document.close()
    assert kinds.count(pypdfium2.raw.FPDF_PAGEOBJ_PATH) > 50


def test_it_is_archival_and_repeatable(records):
    record = records.case([records.item(1)])
    data = case_report(record).data
    reader = pypdf.PdfReader(io.BytesIO(data), strict=True)
    assert (reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == ("2", "B")
    assert "/ID" in reader.trailer
    assert case_report(record).data == data


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_size(records, paper, points):
    document = pypdfium2.PdfDocument(case_report(records.case([records.item(1)]), paper, short=True).data)
    assert document.get_page_size(0) == pytest.approx(points, abs=1)
    document.close()


def test_a_picture_is_stored_once_and_no_larger_than_it_prints(records, monkeypatch):
    monkeypatch.setattr("sigdesk.report.case.PART_PAGES", 0.1)
    record = records.case([records.item(1), records.item(2)])
    large = record.picture(record.items[1].scan).repeat(6, 0).repeat(6, 1)
    record = replace(record, picture=lambda _: large, sheet=lambda _: Sheet(large, 5000, 2000))
    reader = pypdf.PdfReader(io.BytesIO(case_report(record).data))
    objects = (reader.get_object(number) for number in reader.xref[0])
    widths = [
        each["/Width"] for each in objects if isinstance(each, dict) and each.get("/Subtype") == "/Image"
    ]
    assert len(widths) == 2, "the signature and its page"
    assert max(widths) <= 100 / 25.4 * 300


def test_a_finding_outlives_its_calibration_and_prints_the_parameters_in_use(records, pages_of):
    item = records.item(1)
    record = records.case([item], [records.examination(item, 1.5, "hot-airs", outdated=EARLIER)])
    text = " ".join(pages_of(case_report(replace(record, calibration=lambda _: None)).data))
    assert all(
        words in text for words in ("LR 31: moderate support", "Outdated.", EARLIER, "Rests on R1, R2")
    )
    for name in (
        "mutation_rate",
        "clonal_rate",
        "affinity_threshold_scalar",
        "stimulation_threshold",
        "resources",
    ):
        assert f"{name.replace('_', ' ')} {getattr(Airs(), name)}" in text


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_text_longer_than_a_page_is_not_cut_off(records, separator):
    essay = separator.join(f"word{number}" for number in range(1500 if separator == " " else 90)) + " finis"
    item = records.item(1, exhibit=Exhibit(description=essay))
    opinion = Opinion(1, 1, Conclusion.PROBABLE, essay)
    record = records.case([item], [], CaseDetails("1", notes=essay), versions=[opinion])
    document = pypdfium2.PdfDocument(
        case_report(replace(record, audit=[replace(record.head, what=essay)])).data
    )
    on_paper = " ".join(page.get_textpage().get_text_bounded() for page in document)
    document.close()
    assert on_paper.count("finis") == 4


def test_it_can_be_cancelled(record):
    def stop(done, total, what):
        raise Cancelled

    with pytest.raises(Cancelled):
        case_report(record, progress=stop)


def test_a_long_audit_trail_loses_no_entry_and_folds_repeats(records, pages_of, monkeypatch):
    monkeypatch.setattr("sigdesk.report.blocks._TABLE_PAGES", 0.2)
    monkeypatch.setattr("sigdesk.report.case.PART_PAGES", 1)
    record = records.case([records.item(1)])
    trail = [replace(record.head, number=number, what=f"Step {min(number, 80)}.") for number in range(1, 90)]
    text = " ".join(pages_of(case_report(replace(record, audit=trail)).data))
    assert re.findall(r"Step (\d+)\.", text) == [str(number) for number in range(1, 81)]
    assert "Step 80. (10 times)" in text
