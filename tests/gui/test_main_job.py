"""Enroll, drop, read the verdict, export."""

import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import sigdesk
from sigdesk.casework.enrollment import enroll
from sigdesk.findings.finding import Verdict
from sigdesk.gui.launch import open_window
from sigdesk.methods.verifier import METHODS
from tests.desks import AWKWARD_NAME


def test_a_newcomer_gets_from_an_empty_registry_to_a_report(
    examiner, reference_files, genuine_file, imitation_file, answers, tmp_path, pages_of
):
    assert "three steps" in examiner.words()
    examiner.drop(examiner.page.references, *reference_files)
    assert "Whose" in examiner.words()
    examiner.answer(AWKWARD_NAME)
    assert examiner.page.references.strip.count() == 6
    assert examiner.window.sidebar.writers.names == [f"{AWKWARD_NAME}  (6)"]

    examiner.examine(genuine_file, imitation_file)
    assert examiner.state.case.draft
    model = sigdesk.enroll(reference_files)
    expected = [model.examine(file) for file in (genuine_file, imitation_file)]
    assert expected[0].log10_lr > expected[1].log10_lr
    for position, finding in enumerate(expected):
        examiner.pick(examiner.page.questioned.strip, position)
        assert examiner.verdict == finding.headline
        assert finding.statement in examiner.page.banner.statement.text()
        marks = {series.label: series for series in examiner.go("Score").view.chart.plot.chart.series}
        assert marks["Questioned"].x[0] == pytest.approx(finding.score, abs=0.01)

    opinions = examiner.go("Second opinions")
    assert [line.split(":")[0] for line in opinions.summary.text().splitlines()] == [
        "run-length",
        "hot-airs-svm",
    ]
    assert all(view.chart.plot.chart and "%" in view.rates.text() for view in opinions.views)

    examiner.press("Export report")
    examiner.wait(lambda: examiner.dialog.pages.rendered)
    examiner.press("Next page")
    assert 1 in examiner.dialog.pages.rendered
    assert examiner.dialog.pager.number.value() == 2
    previewed = examiner.dialog.pages.document.content
    answers.append(tmp_path / "report.pdf")
    examiner.press("Export PDF…")
    assert (tmp_path / "report.pdf").read_bytes() == previewed
    text = " ".join(pages_of(previewed))
    assert AWKWARD_NAME in text
    assert all(finding.headline in text for finding in expected)


def test_a_name_is_never_read_as_markup(open_window, desk, reference_files, genuine_file, tmp_path):
    name = tmp_path / "a&b [red] $x$.png"
    name.write_bytes(genuine_file.read_bytes())
    enroll(desk, AWKWARD_NAME, reference_files[:2])
    examiner = open_window()
    examiner.examine(name)
    examiner.answer(AWKWARD_NAME)
    examiner.go("Your opinion")
    examiner.go("References")
    examiner.choose("Delete writer…")
    naming = [each for each in examiner.window.findChildren(QLabel) if AWKWARD_NAME in each.text()]
    assert len(naming) >= 5
    assert {each.textFormat() for each in naming} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;" in examiner.page.references.heading.toolTip()
    assert "a&amp;b" in examiner.page.questioned.strip.item(0).toolTip()


def test_a_drop_anywhere_else_adds_nothing(bench, samples):
    for target in (bench.page.banner, bench.page.bench, bench.page.inspector, bench.window.sidebar.writers):
        bench.window.notices.dismiss()
        bench.drop(target, samples.file(7))
        assert (len(bench.state.references), len(bench.state.items)) == (3, 1)
        assert "Nothing was added" in bench.notices[0]


def test_enrolling_a_questioned_item_needs_confirmation(bench, genuine_file):
    bench.drop(bench.page.references, genuine_file)
    assert "questioned item Q1" in bench.words()
    QTest.keyClick(bench.dialog, Qt.Key.Key_Return)  # Enter alone must decline
    bench.settle()
    assert len(bench.state.references) == 3
    bench.drop(bench.page.references, genuine_file)
    bench.press("Enroll")
    assert len(bench.state.references) == 4
    assert "earlier set" in bench.page.banner.caution.text()
    bench.press("Examine again")
    assert bench.state.examination.finding.verdict is Verdict.POSSIBLE_COPY
    assert bench.state.reference.label == "R4"
    bench.press("Show overlay")
    assert "Reference&nbsp;R4" in bench.words(bench.page.bench)


def test_a_file_enrolled_twice_is_added_once_and_says_so(bench, reference_files):
    bench.drop(bench.page.references, reference_files[0], reference_files[3])
    assert len(bench.state.references) == 4
    assert f"{reference_files[0].name} was already enrolled" in bench.notices[0]


def test_bad_files_are_named_and_change_nothing(open_window, desk, writer, genuine_file, tmp_path):
    empty, blank = tmp_path / "empty.png", tmp_path / "blank.png"
    empty.touch()
    Image.new("L", (400, 150), 255).save(blank)
    examiner = open_window()
    examiner.pick(examiner.window.sidebar.writers, 0)
    before = desk.audit.head()
    for bad in (empty, blank):
        for area, files in (
            (examiner.page.questioned, [bad]),
            (examiner.page.references, [genuine_file, bad]),
        ):
            examiner.drop(area, *files)
            assert [message.split(":")[0] for message in examiner.notices] == [bad.name]
    assert desk.audit.head() == before
    examiner.examine(empty, genuine_file)
    assert len(examiner.state.items) == len(examiner.notices) == 1


def test_a_questioned_drop_with_no_writers_is_kept_until_there_is_one(
    examiner, genuine_file, reference_files
):
    examiner.examine(genuine_file)
    assert (examiner.state.item.label, examiner.verdict) == ("Q1", "No writer chosen")
    examiner.drop(examiner.page.references, *reference_files[:2])
    examiner.answer("Sample writer A")
    examiner.press("Examine")
    assert examiner.verdict == examiner.state.examination.headline


def test_a_pasted_picture_is_examined_and_has_no_resolution(bench, genuine_file):
    stored = bench.state.examination.finding
    QApplication.clipboard().setImage(QImage(str(genuine_file)))
    bench.keys("Ctrl+V")
    assert bench.state.item.scan.name.startswith("Pasted")
    assert bench.state.item.scan.dpi is None
    assert bench.state.examination.finding.score == pytest.approx(stored.score, abs=0.02)
    assert "Superimposes on Q1" in bench.page.banner.caution.text()
    bench.press("Show overlay")
    assert "Questioned&nbsp;Q1" in bench.words(bench.page.bench)


def test_any_method_can_be_chosen_and_known_forgeries_are_used(bench, samples, answers):
    answers.append(samples.files(2, forged=True))
    bench.choose("Add known forgeries…")
    assert [each.label[0] for each in bench.state.references] == list("RRRFF")
    for method in METHODS[1:]:
        QTest.keyClick(bench.page.banner.method, Qt.Key.Key_Down)
        bench.settle()
        assert bench.state.examination.finding.method == method
        assert "second opinion" in bench.page.banner.caution.text()
    assert bench.state.examination.finding.used_forgeries


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display_the_command_line_is_offered(monkeypatch, registry_folder):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(sigdesk.SigDeskError, match="sigdesk verify"):
        open_window(registry_folder)
    assert not registry_folder.exists()


_LAUNCH = """
import sys, pathlib
from PySide6.QtCore import QTimer
from sigdesk.gui import launch

def close_when_open():
    for window in app.topLevelWidgets():
        if hasattr(window, "session") and window.session.state.case:
            print(window.session.state.case.details.number)
            timer.stop()
            window.close()

app = launch.application()
timer = QTimer(interval=20, timeout=close_when_open)
timer.start()
sys.exit(launch.open_window(pathlib.Path(sys.argv[1]), case="2026-14"))
"""


def test_the_application_opens_on_a_case_and_exits_cleanly(registry_folder, finding):
    command = [sys.executable, "-c", _LAUNCH, str(registry_folder)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.strip()) == (0, "2026-14"), done.stderr
