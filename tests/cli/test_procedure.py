"""The examiner's procedure on the command line, and what the commands must never do unasked."""

import shutil

import pytest
import typst
from PIL import Image

from sigdesk.casework import cases, closing, examination
from sigdesk.casework.records import Timing
from sigdesk.scans.signature import Brush, Edits
from tests.desks import opine, store_finding


def test_a_case_from_intake_to_closing_with_a_reviewer(cli, suspects, tmp_path):
    def run(*arguments):
        printed = cli(*arguments)
        assert printed.status == 0, printed.err
        return printed

    run("edit-case", "1", "--opinion-first", "--examiner", "E", "--request", "Who signed?")
    run("edit-item", "1", "Q1,q2", "--writer", "A", "--exhibit", "EX/1", "--medium", "copy")
    run("edit-references", "A", "--acquisition", "requested")
    assert {row["acquisition"] for row in run("references", "A", "--json").json} == {"requested"}
    assert [row["writer"] for row in run("items", "1", "--json").json] == ["A", "A", None]
    examined = run("examine", "1")
    assert ("LR" not in examined.out + run("audit", "1").out, "Q3 was not examined" in examined.err) == (
        True,
        True,
    )
    run("worksheet", "1", "Q1", "A", "--feature", "pen lifts", "--assessment", "similar")
    assert (
        "similar     Two" in run("worksheet", "1", "Q1", "A", "--feature", "pen lifts", "--note", "Two").out
    )
    run("regroup", "1", "Q1,Q2")
    assert run("group", "1", "--json").json == [["Q1", "Q2"], ["Q3"]]
    run("opinion", "1", "Q1", "A", "probable", "--reasons", "Fluent.", "--group")
    assert [row["wanting"] for row in run("overview", "1", "--json").json] == [["unreviewed"]] * 2 + [
        ["unexamined"]
    ]

    blind, back, theirs = tmp_path / "blind", tmp_path / "back", ("--registry", tmp_path / "theirs")
    assert "Q1: the whole of genuine-100.png" in run("bundle", "1", "--blind", "--output", blind).out
    run("restore", blind, *theirs)
    run("opinion", "1", "Q2", "A", "not comparable", "--as-reviewer", "R", *theirs)
    assert [row["opinion"] for row in run("overview", "1", "--json", *theirs).json][:2] == [
        None,
        "not comparable",
    ]
    run("bundle", "1", "--output", back, *theirs)
    assert "Disagreement on Q2 against A" in run("import-review", back).out
    assert {row["timing"] for row in run("opinions", "1", "--json").json} == {"before"}
    assert (cli("close", "1").status, "unresolved" in cli("close", "1").err) == (1, True)
    run("resolve", "1", "Q2", "A", "--how", "Talked through.")
    run("authorise", "1", "E")
    run("close", "1")
    assert "is closed" in cli("opinion", "1", "Q1", "A", "elimination").err
    run("reopen", "1", "--reason", "New knowns")
    assert "now has no reasons" in run("opinion", "1", "Q1", "A", "elimination").err
    assert "has no reasons" in run("close", "1", "--yes").err
    run("check")


@pytest.mark.parametrize(
    "command",
    [
        "results 1",
        "results 1 --output {}/table.csv",
        "reproduce 1",
        "verify A {file} --case 1",
        "verify A {file}",
    ],
)
def test_output_that_shows_a_result_counts_as_showing_it(cli, suspects, genuine_file, tmp_path, command):
    cases.edit_details(suspects, 1, {"opinion_first": True})
    store_finding(suspects, 1, 1)
    cli(*(word.format(tmp_path, file=genuine_file) for word in command.split()))
    assert [opine(suspects, item_id, 1).timing for item_id in (1, 2)] == [Timing.AFTER, Timing.BEFORE]


def test_the_finding_that_matches_today_s_references_leads_the_results(cli, suspects):
    store_finding(suspects, 1, 1, -2)
    cli("set-aside", "A", "R1", "--reason", "Faint")
    store_finding(suspects, 1, 1, -0.5)
    cli("reinstate", "A", "R1")
    cli("rename-writer", "A", "C")
    rows = cli("results", "1", "--json").json
    assert [(row["writer"], row["leads"], row["used"]) for row in rows] == [
        ("C", True, ["R1", "R2", "R3"]),
        ("C", False, ["R2", "R3"]),
    ]
    assert "different writer" not in cli("results", "1").out + cli("audit").out


def test_verify_names_the_references_used_and_why_not_the_others(
    cli, suspects, samples, genuine_file, tmp_path
):
    with Image.open(samples.file(0)) as image:
        image.save(tmp_path / "again.jpg", quality=90)
    cli("enroll", "A", tmp_path / "again.jpg")
    [row] = cli("verify", "A", genuine_file, "--json").json
    assert (sorted([*row["used"], *row["unused"]]), row["unused"]["R4"]) == (
        ["R1", "R2", "R3", "R4"],
        "a copy of another reference",
    )
    assert "a copy of another reference: R4" in cli("verify", "A", genuine_file).out


def test_a_result_without_a_ratio_claims_no_references_or_error_rates(cli, suspects, samples):
    assert len(cli("verify", "A", samples.file(0)).out.splitlines()) == 1


def test_a_turn_is_kept_until_another_is_given_and_keeps_the_brushes(cli, suspects, genuine_file):
    brushes = (Brush(((40.0, 40.0), (50.0, 50.0)), 3.0),)
    examination.edit_item(suspects, 1, suspects.items.get(1).scan.region, Edits(brushes))
    for option, turn in ((("--rotate", 90), 90), ((), 90), (("--rotate", 0), 0)):
        assert cli("add-items", "1", genuine_file, *option).out.startswith("Q1: ")
        assert suspects.items.get(1).scan.edits == Edits(brushes, turn)


def test_ctrl_c_says_what_was_stored(cli, suspects, samples, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sigdesk.cli.items.say", interrupt)
    monkeypatch.setattr("sigdesk.casework.enrollment.store_cache", interrupt)
    printed = cli("add-items", "1", samples.file(101), samples.file(102))
    assert (printed.status, "Stored 1 new item in case 1: Q4 (genuine-101.png)." in printed.err) == (
        130,
        True,
    )
    assert cli("enroll", "C", samples.file(4)).err == "Interrupted. Nothing was stored.\n"


def test_overwrite_replaces_only_a_file_of_the_same_kind(cli, suspects, genuine_file, tmp_path):
    store_finding(suspects, 1, 1)
    exports = {"backup": ["backup"], "bundle": ["bundle", "1", "-o"], "table": ["results", "1", "-o"]}
    for name, command in exports.items():
        assert [cli(*command, tmp_path / name, "--overwrite").status for _ in range(2)] == [0, 0]
    shutil.copy(genuine_file, tmp_path / "scan")
    with Image.open(genuine_file) as image:
        image.save(tmp_path / "scan.pdf")
    (tmp_path / "typeset.pdf").write_bytes(typst.compile(b"A contract, typeset as reports are"))
    before = {file: file.read_bytes() for file in tmp_path.iterdir() if file.name != "table"}
    for name, command in (exports | {"report": ["report", "1", "-o"]}).items():
        for file in before.keys() - {tmp_path / name}:
            assert "never replaces" in cli(*command, file, "--overwrite").err
    assert {file: file.read_bytes() for file in before} == before


def test_overwrite_replaces_a_report(cli, suspects, tmp_path):
    command = ("report", "1", "--short", "--output", tmp_path / "report.pdf", "--overwrite")
    assert [cli(*command).status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "command", ["check", "writers", "cases", "audit", "backup x", "laboratory", "results 1"]
)
def test_a_mistyped_registry_is_refused_and_not_made(cli, tmp_path, command):
    printed = cli(*command.split(), "--registry", tmp_path / "mistyped")
    assert (printed.status, "no registry here" in printed.err, list(tmp_path.iterdir())) == (1, True, [])


def test_the_default_registry_lists_as_empty_until_it_is_made(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("SIGDESK_REGISTRY")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    assert [cli(command, "--json").json for command in ("writers", "cases", "audit")] == [[]] * 3
    assert (cli("check").status, list(tmp_path.iterdir())) == (1, [])


def test_an_encrypted_backup_opens_only_with_its_passphrase(cli, suspects, tmp_path, monkeypatch):
    backup, new = tmp_path / "backup", ("--registry", tmp_path / "new")
    assert "SIGDESK_PASSPHRASE" in cli("backup", backup, "--encrypt").err
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "right")
    assert cli("backup", backup, "--encrypt").status == 0
    assert b"genuine-100" not in backup.read_bytes()
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "wrong")
    assert (cli("restore", backup, *new).status, list(tmp_path.iterdir())) == (1, [backup])
    monkeypatch.setenv("SIGDESK_PASSPHRASE", "right")
    assert cli("restore", backup, *new).status == 0
    assert len(cli("items", "1", "--json", *new).json) == 3


def test_all_enrolls_each_signature_on_a_sheet_in_reading_order(cli, samples, tmp_path):
    sheet = Image.new("L", (1700, 2200), 246)
    for number in range(3):
        sheet.paste(Image.fromarray(samples.pixels(number)), (400, 200 + 650 * number))
    sheet.save(file := tmp_path / "sheet.png", dpi=(200, 200), compress_level=1)
    assert "enroll them all with --all" in cli("enroll", "A", file).err
    assert "Enrolled 3 signatures" in cli("enroll", "A", file, "--all").out
    assert [row["y"] // 650 for row in cli("references", "A", "--json").json] == [0, 1, 2]


def test_an_issued_report_can_be_written_again_byte_for_byte(cli, suspects, tmp_path):
    closing.export_pdf(suspects, cases.read(suspects, 1), "first", b"draft", tmp_path / "draft.pdf")
    assert "drafts are not kept" in cli("reports", "1", "--output", tmp_path / "copy.pdf").err
    cli("authorise", "1", "Sample examiner")
    closing.export_pdf(suspects, cases.read(suspects, 1), "second", b"issued", tmp_path / "issued.pdf")
    assert [row["draft"] for row in cli("reports", "1", "--json").json] == [True, False]
    cli("reports", "1", "--output", tmp_path / "copy.pdf")
    assert (tmp_path / "copy.pdf").read_bytes() == b"issued"
    assert "1 issued report: second" in cli("delete-case", "1").err
