"""The case report, read back from the PDF by another library."""

import re
from dataclasses import replace

import pypdfium2
import pytest

from sigdesk.errors import Cancelled
from sigdesk.findings.outcome import Cause, Copy, Withheld
from sigdesk.methods.papers.airs import Airs
from sigdesk.registry.records import Annotation, CaseDetails, Conclusion, Opinion
from sigdesk.report.case import case_report

AWKWARD = "O'Neil #1 <b>$x$</b> [red]"


@pytest.fixture(scope="module")
def record(records):
    genuine = records.item(1, annotations=(Annotation((120, 90), (-40, -30), "A tapered start"),))
    forged, coarse, unexamined = records.item(2, forged=True), records.item(4), records.item(5)
    copy = records.item(3, scan=records.references[1].scan)
    aside = replace(records.references[0], id=9, number=9, scan=records.scan(9), set_aside="Signed when ill")
    return records.case(
        [genuine, forged, copy, coarse, unexamined],
        [
            records.examination(genuine, 2.7),
            records.examination(genuine, 0.5),
            records.examination(genuine, 2.5),
            records.examination(genuine, -1.2, "run-length"),
            records.examination(forged, -2.8),
            records.examination(copy, 0.0, outcome=Copy(1)),
            records.examination(
                coarse, 0.0, outcome=Withheld(Cause.RECORDED, text="The scan is too coarse.")
            ),
        ],
        CaseDetails("2026-14", AWKWARD, "Sample laboratory", submitter="Sample submitter"),
        references=(*records.references, aside),
        opinions=[Opinion(2, 1, Conclusion.PROBABLY_DID_NOT, "The line is slow.")],
    )


@pytest.fixture(scope="module")
def report(record):
    return case_report(record)


@pytest.fixture(scope="module")
def pages(report, pages_of):
    return pages_of(report.data)


def test_page_one_gives_the_latest_default_finding_and_not_the_best(pages):
    assert "LR 310: moderately strong support for the same writer" in pages[0]  # 10^2.5 = 316
    assert "LR 500" not in pages[0]
    assert "Examined 3 times by this method; 1 of the earlier verdicts differed." in pages[0]
    assert "A second opinion points the other way." in pages[0]


def test_page_one_states_each_kind_of_result_the_right_way_round(pages):
    for words in (
        "310 times more likely if Sample writer A signed in their usual way than if someone else imitated",
        "630 times more likely if someone else imitated the signature than if Sample writer A signed",
        "The calibration data justify no stronger figure.",
        "Possible tracing or copy of reference R2",
        "The scan is too coarse.",
        "Not examined: Q5.",
        "Sample writer A probably did not write it.",
        AWKWARD,
    ):
        assert words in pages[0]


def test_every_finding_is_listed(pages):
    for statement in ("LR 500: moderately strong", "LR 3.1: weak", "LR 1/15: moderate"):
        assert statement in " ".join(pages[1:])


def test_a_finding_without_a_ratio_shows_no_score(pages):
    for item in ("Q3", "Q4"):
        (page,) = (page for page in pages if f"{item} as scanned" in page)
        assert not re.search(r"Score|LR \d", page)
    assert any("Q3 laid over R2" in page for page in pages)


def test_every_page_is_identified_and_the_end_is_marked(pages, record):
    for number, page in enumerate(pages, 1):
        assert f"Report 20260304-120000-{record.head.hash[:8]}" in page
        assert f"Page {number} of {len(pages)}" in page
    assert "End of report" in pages[-1]


def test_the_material_and_its_history_are_complete(pages, record):
    text = " ".join(pages)
    for each in (*record.items, *record.references):
        assert each.scan.sha256 in text
        assert each.scan.name in text
    for words in (
        "Why R9 was set aside: Signed when ill",
        "A tapered start",
        "The line is slow.",
        "Sixty test writers.",
        "1.2% of 1,200",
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
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds


def test_it_is_archival_and_repeatable(report, record):
    assert b"<pdfaid:part>2</pdfaid:part>" in report.data
    assert case_report(record).data == report.data


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_size(records, paper, points):
    document = pypdfium2.PdfDocument(case_report(records.case([records.item(1)], []), paper).data)
    assert document.get_page_size(0) == pytest.approx(points, abs=1)
    document.close()


def test_many_results_are_counted_on_page_one(records, pages_of):
    items = [records.item(n, scan=records.scan(101), twins=(2,) if n == 1 else ()) for n in range(1, 10)]
    findings = [records.examination(item, 0.0, outcome=Withheld(Cause.MIRRORED)) for item in items]
    first = pages_of(case_report(records.case(items, findings)).data)[0]
    assert "9 Inconclusive" in first
    assert "It superimposes on Q2" in first


def test_a_finding_outlives_its_model_and_calibration(records, pages_of):
    item = records.item(1)
    record = records.case([item], [records.examination(item, 1.5)], calibration=lambda _: None)
    text = " ".join(pages_of(case_report(record).data))
    assert "LR 31: moderate support" in text
    assert "Another version of the method made this finding." in " ".join(text.split())


def test_text_longer_than_a_page_is_not_cut_off(records):
    essay = " ".join(f"word{number}" for number in range(2500))
    record = records.case([records.item(1)], [], CaseDetails("1", notes=essay))
    pdf = case_report(replace(record, audit=[replace(record.head, what=essay)]))
    document = pypdfium2.PdfDocument(pdf.data)
    on_paper = " ".join(page.get_textpage().get_text_bounded() for page in document)
    document.close()
    assert on_paper.count("word2499") == 2


def test_the_printed_parameters_are_those_in_use(records, pages_of):
    item = records.item(1)
    finding = records.examination(item, 0.0, "hot-airs", outcome=Withheld(Cause.MIRRORED))
    text = " ".join(pages_of(case_report(records.case([item], [finding])).data))
    for name in (
        "mutation_rate",
        "clonal_rate",
        "affinity_threshold_scalar",
        "stimulation_threshold",
        "resources",
    ):
        assert f"{name.replace('_', ' ')} {getattr(Airs(), name)}" in text


def test_it_can_be_cancelled(record):
    def stop(done, total, what):
        raise Cancelled

    with pytest.raises(Cancelled):
        case_report(record, progress=stop)
