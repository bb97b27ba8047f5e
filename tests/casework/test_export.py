"""Reports made from a real registry, as a user makes them."""

import io

import pypdf
import pytest
from PIL import Image

from sigdesk.casework import cases, closing, export, opinions, writers
from sigdesk.casework.examination import examine_item
from sigdesk.casework.intake import Incoming
from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.findings.wording import format_lr
from sigdesk.registry.records import Conclusion, Opinion
from sigdesk.scans.signature import Region
from tests.certificates import certificate_file
from tests.desks import examined, tamper
from tests.paperwork import encoded


@pytest.fixture
def text_of(desk, case, pages_of):
    return lambda **options: " ".join(pages_of(export.prepare_report(desk, case.id, **options).pdf))


def test_it_says_what_the_registry_says_today_and_keeps_bench_notes_out(desk, case, writer, finding, text_of):
    writers.set_aside(desk, 1, "Faint")
    other = examine_item(desk, finding.item_id, writer.id)
    writers.reinstate(desk, 1)
    writers.rename(desk, writer.id, "Renamed")
    cases.save_bench_notes(desk, case.id, "A private hunch")
    assert desk.case_file(case.id).leading(finding.item_id, writer.id).id == finding.id != other.id
    text = text_of()
    assert f"Finding {finding.id}, 20" in text
    assert f"No. {other.id}, strokes (on R2, R3)" in text
    assert "run-length" in text
    assert "hunch" not in text
    body = text[: text.index("Annexes")]
    assert f"Q1 Renamed {finding.finding.headline}" in body
    assert f"LR {format_lr(finding.finding.log10_lr)}:" in body
    assert writer.name not in body


def test_a_report_shows_the_results_so_a_later_opinion_comes_after_them(desk, case, writer, samples, text_of):
    cases.edit_details(desk, case.id, {"opinion_first": True})
    first, second = (examined(desk, writer, samples.file(number), case).item_id for number in (100, 101))
    opinions.record(desk, Opinion(first, writer.id, Conclusion.PROBABLE, "Fluent."))
    text_of(short=True)
    opinions.record(desk, Opinion(second, writer.id, Conclusion.PROBABLE, "Fluent."))
    assert "Q1: recorded before the program's result was shown. Q2: recorded after" in text_of(short=True)


@pytest.mark.parametrize("method", ["strokes", "run-length"])
def test_making_a_report_never_undoes_its_authorisation(desk, case, writer, genuine_file, method, text_of):
    examined(desk, writer, genuine_file, case, method=method)
    closing.authorise(desk, case.id, "Sample head")
    assert "DRAFT" not in text_of()


def test_the_default_method_leads_even_if_the_examiner_ran_only_another(desk, case, writer, genuine_file):
    examined(desk, writer, genuine_file, case, method="run-length")
    file = export.prepare_report(desk, case.id, short=True).file
    assert file.leading(*file.pairs[0]).finding.method == "strokes"


def test_an_exhibit_is_shown_on_its_page_even_after_closing(desk, case, writer, samples, tmp_path):
    ink = samples.pixels(100)
    sheet = Image.new("L", (1200, 1600), 246)
    sheet.paste(Image.fromarray(ink), (300, 900))
    sheet.save(tmp_path / "page.png")
    examined(desk, writer, Incoming(tmp_path / "page.png", region=Region(300, 900, *ink.shape[::-1])), case)
    closing.close(desk, case.id)
    reader = pypdf.PdfReader(io.BytesIO(export.prepare_report(desk, case.id).pdf))
    shapes = [each.image.width / each.image.height for page in reader.pages for each in page.images]
    assert shapes.count(pytest.approx(1200 / 1600, abs=0.01)) == 1
    assert len(desk.findings.of(case.id)) == 1


def test_a_locked_exhibit_is_reported_without_its_page(desk, case, writer, samples, tmp_path, pages_of):
    locked = pypdf.PdfWriter(clone_from=io.BytesIO(encoded(samples.pixels(100), "PDF", resolution=300)))
    locked.encrypt("sesame")
    locked.write(path := tmp_path / "locked.pdf")
    examined(desk, writer, Incoming(path, password="sesame"), case)
    desk.passwords.clear()
    assert "the file is encrypted" in " ".join(pages_of(export.prepare_report(desk, case.id).pdf))


def test_an_original_that_fails_its_hash_is_never_printed(desk, case, finding):
    tamper(desk.database.path, "UPDATE originals SET data = CAST(data || 'x' AS BLOB) WHERE rowid = 1")
    with pytest.raises(SigDeskError, match="SHA-256"):
        export.prepare_report(desk, case.id, short=True)


@pytest.mark.parametrize("stage", ["Checking the originals", "Typesetting", "Numbering the pages"])
def test_it_can_be_cancelled_at_any_stage(desk, case, finding, stage):
    def stop(done, total, what):
        if what == stage:
            raise Cancelled

    with pytest.raises(Cancelled):
        export.prepare_report(desk, case.id, short=True, progress=stop)


def test_the_command_signs_a_short_report_and_never_replaces_a_scan(
    cli, case, finding, tmp_path, monkeypatch
):
    target, scan = tmp_path / "report.pdf", tmp_path / "scan.pdf"
    Image.new("L", (80, 80), 200).save(scan)
    options = ("--short", "--sign", certificate_file(tmp_path), "--overwrite")
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "wrong")
    refused = cli("report", "2026-14", "--output", target, *options)
    assert (refused.status, "passphrase is wrong" in refused.err, target.exists()) == (1, True, False)
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "pässword")
    assert [
        cli("report", "2026-14", "--output", each, *options).status for each in (target, target, scan)
    ] == [0, 0, 1]
    assert pypdf.PdfReader(target).get_fields()["Laboratory"]["/FT"] == "/Sig"
