import csv
import os
import re
import shutil
import sys

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter

import sigdesk
from sigdesk.cli.batches import _matching
from sigdesk.cli.console import registry_folder as chosen_folder
from tests.desks import AWKWARD_NAME, finish, start, stored_bytes, tamper


def test_the_main_job(cli, pages_of, reference_files, genuine_file, imitation_file, tmp_path):
    enrolled = cli("enroll", AWKWARD_NAME, *reference_files[:3], reference_files[0])
    assert f"{AWKWARD_NAME} has 3 references" in enrolled.out
    assert "genuine-0.png is already enrolled" in enrolled.out
    assert cli("writers", "--json").json == [{"name": AWKWARD_NAME, "references": 3, "forgeries": 0}]
    assert AWKWARD_NAME in cli("writers").out

    verified = cli("verify", AWKWARD_NAME, genuine_file, imitation_file, "--case", "7/26", "--json")
    model = sigdesk.enroll(reference_files[:3])
    assert (verified.status, verified.err) == (0, "")
    for row, file in zip(verified.json, (genuine_file, imitation_file), strict=True):
        expected = model.examine(file)
        assert row["file"] == str(file)
        assert all(
            row[key] == getattr(expected, key) for key in ("score", "threshold", "log10_lr", "verdict")
        )
    assert [(case["number"], case["items"]) for case in cli("cases", "--json").json] == [("7/26", 2)]

    cli("edit-case", "7/26", "--laboratory", "Sample laboratory")
    cli("opinion", "7/26", "q2", AWKWARD_NAME, "Probably did not", "--reasons", "Blunt stroke ends")
    report = tmp_path / "report.pdf"
    assert cli("report", "7/26", "--output", report).status == 0
    text = " ".join(pages_of(report.read_bytes()))
    for wanted in (AWKWARD_NAME, "Sample laboratory", "Blunt stroke ends", "hot-airs-svm"):
        assert wanted in text
    assert "to report.pdf" in cli("audit", "7/26", "--json").json[-1]["what"]
    written = report.read_bytes()
    refused = cli("report", "7/26", "--output", report)
    assert (refused.status, report.read_bytes()) == (1, written)
    assert "already exists" in refused.err

    assert cli("bundle", "7/26", "--output", tmp_path / "bundle").status == 0
    assert cli("restore", tmp_path / "bundle", "--registry", tmp_path / "reviewer").status == 0
    reproduced = cli("--registry", tmp_path / "reviewer", "reproduce", "7/26")
    assert (reproduced.status, reproduced.out.count("the finding agrees")) == (0, 6)


def test_the_verdict_in_words_never_comes_without_its_number(cli, writer, finding, genuine_file):
    printed = cli("verify", writer.name, genuine_file).out
    assert f"{genuine_file}: {finding.headline}. {finding.finding.statement.rstrip('.')}." in printed


BAD = {
    "empty": lambda path, good: path.touch(),
    "truncated": lambda path, good: path.write_bytes(good.read_bytes()[:2000]),
    "not an image": lambda path, good: path.write_text("Dear Sir"),
    "blank": lambda path, good: Image.new("L", (600, 200), 255).save(path),
    "all black": lambda path, good: Image.new("L", (600, 200), 0).save(path),
    "one pixel": lambda path, good: Image.new("L", (1, 1), 0).save(path),
    "paper only": lambda path, good: Image.fromarray(
        np.random.default_rng(0).normal(230, 3, (200, 600)).astype("u1")
    ).save(path),
    "missing": lambda path, good: None,
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_gets_one_line_and_changes_nothing(cli, desk, writer, genuine_file, tmp_path, kind):
    BAD[kind](bad := tmp_path / "bad.png", genuine_file)
    before = desk.revision()
    for arguments in (("enroll", "New", genuine_file, bad), ("verify", writer.name, bad, "--case", "New")):
        printed = cli(*arguments)
        assert (printed.status, printed.out, printed.err.count("\n")) == (1, "", 1)
        assert "bad.png: " in printed.err
    assert desk.revision() == before


def test_the_rest_of_a_batch_finishes(cli, writer, genuine_file, imitation_file, tmp_path):
    printed = cli("verify", writer.name, genuine_file, tmp_path / "gone.png", imitation_file, "--json")
    assert printed.status == 1
    assert [row["file"] for row in printed.json] == [str(genuine_file), str(imitation_file)]
    assert "gone.png" in printed.err


@pytest.mark.parametrize(
    "arguments",
    [
        "verify A",
        "verify A q.png --method guess",
        "verify A q.png --region 1,2,3",
        "verify A q.png --page 0",
        "verify A q.png --rotate nan",
        "report 1",
        "opinion 1 Q1 A maybe",
        "frobnicate",
    ],
)
def test_a_usage_error_is_status_2(cli, arguments, registry_folder):
    assert cli(*arguments.split()).status == 2
    assert not registry_folder.exists()


@pytest.mark.parametrize("arguments", ["verify Nobody q.png", "report Nobody -o x.pdf", "restore Nobody"])
def test_what_is_not_there_is_named(cli, arguments):
    printed = cli(*arguments.split())
    assert printed.status == 1
    assert "Nobody" in printed.err


def test_page_and_region_pick_the_signature(cli, writer, samples, tmp_path):
    ink = Image.fromarray(samples.pixels(100))
    blank, sheet = Image.new("L", (1240, 1754), 246), Image.new("L", (1240, 1754), 246)
    sheet.paste(ink, (300, 900))
    blank.save(file := tmp_path / "pages.tif", save_all=True, append_images=[sheet])
    [row] = cli(
        "verify", writer.name, file, "--page", 2, "--region", f"300,900,{ink.width},{ink.height}", "--json"
    ).json
    signature = sigdesk.read_signature(file, 2, (300, 900, *ink.size))
    assert (row["page"], row["x"]) == (2, 300)
    assert row["score"] == sigdesk.enroll(samples.files(3)).examine(signature).score


def test_a_password_opens_a_pdf_and_is_never_stored(cli, desk, samples, genuine_file, tmp_path):
    Image.fromarray(samples.pixels(0)).save(locked := tmp_path / "locked.pdf", resolution=300)
    pdf = PdfWriter(clone_from=locked)
    pdf.encrypt("open sesame")
    pdf.write(locked)
    assert (
        "locked.pdf: the PDF is encrypted and needs its password; give it" in cli("enroll", "A", locked).err
    )
    assert cli("enroll", "A", locked, "--password", "open sesame").status == 0
    assert cli("verify", "A", genuine_file, "--case", "1").status == 0
    assert b"sesame" not in stored_bytes(desk.folder)
    assert desk.originals.read(desk.references.get(1).scan.sha256) == locked.read_bytes()
    without = cli("reproduce", "1")
    assert (without.status, "needs its password" in without.out) == (1, True)
    assert cli("reproduce", "1", "--password", "open sesame").status == 0


def test_on_windows_only_stars_and_question_marks_are_wild(tmp_path):
    for name in ("scan1.png", "scan[1].png", "scan10.png", "scan2.png"):
        (tmp_path / name).touch()
    for pattern, names in {
        "scan[1].png": ["scan[1].png"],
        "scan[1].*": ["scan[1].png"],
        "scan?*.png": ["scan1.png", "scan2.png", "scan10.png", "scan[1].png"],
        "*.tif": ["*.tif"],
    }.items():
        assert [file.name for file in _matching(tmp_path / pattern)] == names


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [(), ("demo",)])
def test_with_no_display_it_shows_the_command_line_route(cli, monkeypatch, registry_folder, arguments):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    printed = cli(*arguments)
    assert printed.status == 1
    assert all(words in printed.err for words in ("no display", "sigdesk verify"))
    assert not registry_folder.exists()


def test_a_copy_among_the_items_is_pointed_out(cli, writer, genuine_file, tmp_path):
    with Image.open(genuine_file) as image:
        image.save(tmp_path / "again.jpg", quality=90)
    printed = cli("verify", writer.name, genuine_file, tmp_path / "again.jpg", "--case", "1")
    assert "again.jpg: Superimposes on Q1" in printed.out


def test_nothing_is_erased_or_self_enrolled_unasked(cli, desk, writer, finding, genuine_file):
    steps = [("enroll", "B", genuine_file), ("remove-reference", "B", "R1"), ("remove-item", "2026-14", "Q1")]
    for arguments in (*steps, ("delete-case", "2026-14"), ("delete-writer", writer.name)):
        before = desk.revision()
        assert "--yes" in cli(*arguments).err
        assert desk.revision() == before
        assert cli(*arguments, "--yes").status == 0
        assert desk.revision() > before


def test_references_are_listed_set_aside_and_reinstated(cli, writer, samples):
    cli("enroll", writer.name, samples.file(4), "--signed-on", "1999-01-02", "--medium", "copy")
    cli("rename-writer", writer.name, "B")
    cli("set-aside", "B", "R2", "--reason", "Disputed")
    rows = cli("references", "B", "--json").json
    assert (rows[1]["set_aside"], rows[3]["signed_on"], rows[3]["medium"]) == (
        "Disputed",
        "1999-01-02",
        "copy",
    )
    assert "error rate" in cli("references", "B").out
    assert re.search(r"genuine-4.png +1999-01-02 +not recorded +copy", cli("references", "B").out)
    cli("reinstate", "B", "R2")
    assert cli("writers", "--json").json[0]["references"] == 4
    assert cli("who-else", samples.file(100), "--json").json[0]["writer"] == "B"


def test_the_results_table_keeps_formulas_as_text(cli, desk, writer, genuine_file, tmp_path):
    shutil.copy(genuine_file, file := tmp_path / "=1+1.png")
    [row] = cli("verify", writer.name, file, "--case", "@case", "--json").json
    cli("results", "@case", "--output", tmp_path / "results.csv")
    [cells] = csv.DictReader((tmp_path / "results.csv").read_text("utf-8-sig").splitlines())
    assert (cells["file"], cells["case"], float(cells["log10_lr"])) == (
        "'=1+1.png",
        "'@case",
        row["log10_lr"],
    )
    assert "results table" in desk.audit.head().what


def test_a_failed_check_is_status_1(cli, desk, writer):
    assert desk.audit.head().hash in cli("check").out
    tamper(desk.database.path, "UPDATE originals SET data = x'00' WHERE rowid = 1")
    printed = cli("check")
    assert (printed.status, printed.err.count("\n")) == (1, 1)
    assert "genuine-0.png" in printed.err


def test_the_option_outranks_the_variable_which_outranks_the_default(tmp_path, monkeypatch, registry_folder):
    assert chosen_folder(tmp_path) == tmp_path
    assert chosen_folder(None) == registry_folder
    monkeypatch.delenv("SIGDESK_REGISTRY")
    assert "SigDesk" in chosen_folder(None).parts


def test_a_file_name_cannot_drive_the_terminal(cli, writer):
    assert "\\x1b[2J\\n.png" in cli("verify", writer.name, "\x1b[2J\n.png").err


def test_a_console_that_lacks_a_script_still_gets_an_answer(desk):
    desk.writers.add("签名")
    printed = finish(start("writers", env=os.environ | {"PYTHONIOENCODING": "cp1252"}))
    assert printed.status == 0
    assert "\\u7b7e\\u540d" in printed.out


def test_help_and_verify_load_nothing_they_do_not_need(writer, genuine_file):
    def loaded(*arguments):
        printed = finish(
            start(*arguments, before="import atexit, sys; atexit.register(lambda: print(*sys.modules))")
        )
        assert printed.status == 0
        return set(printed.out.split())

    assert not loaded("--help") & {"numpy", "cv2", "sqlite3"}
    slow = {"sklearn", "scipy", "skimage", "PySide6", "typst", "torch"}
    assert not loaded("verify", writer.name, genuine_file, "--case", "1") & slow


def test_a_case_too_large_for_a_report_is_refused_before_any_work(
    cli, desk, writer, case, finding, imitation_file, tmp_path, monkeypatch
):
    monkeypatch.setattr("sigdesk.casework.export.MOST_RESULTS", 1)
    assert cli("verify", writer.name, imitation_file, "--case", "2026-14").status == 0
    before = desk.revision()
    printed = cli("report", "2026-14", "--output", tmp_path / "report.pdf")
    assert (printed.status, desk.revision(), list(tmp_path.iterdir())) == (1, before, [])
    assert "A report holds at most 1 results" in printed.err
