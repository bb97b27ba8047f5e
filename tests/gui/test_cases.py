"""Case details, opinions, results, references and custody."""

import csv

from pypdf import PdfReader
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit, QSplitter, QToolButton

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.records import Acquisition, CaseDetails, Conclusion, Medium, Provenance
from sigdesk.gui.controls import theme
from sigdesk.gui.frame.window import MainWindow
from sigdesk.registry.database import FILE_NAME
from tests.certificates import certificate_file
from tests.desks import examined, tamper
from tests.gui.examiner import Examiner


def test_details_save_as_they_are_typed_and_stay_with_their_case(bench, desk, case):
    page = bench.go("Case details")
    QTest.keyClicks(page.fields["examiner"], "Sample examiner")
    bench.wait(lambda: "Saved" in bench.words())
    assert desk.cases.get(case.id).details.examiner == "Sample examiner"
    bench.type("Notes for the report", "typed just before leaving")
    bench.choose("New case…")
    bench.answer("2026-15")
    assert page.fields["notes"].toPlainText() == ""
    bench.type("Notes for the report", "typed just before closing")
    bench.close()
    notes = {each.details.number: each.details.notes for each in desk.cases.all()}
    assert notes == {"2026-14": "typed just before leaving", "2026-15": "typed just before closing"}


def test_a_number_already_taken_is_refused_and_costs_nothing_else(bench, desk, case):
    desk.cases.add(CaseDetails("2026-140"))
    page = bench.go("Case details")
    QTest.keyClicks(page.fields["title"], "A will")
    bench.type("Case number", "0")
    QTest.keyClick(page.number, Qt.Key.Key_Return)
    bench.wait(lambda: desk.cases.get(case.id).details.title == "A will")
    bench.settle()
    assert "already a case" in bench.notices[0]
    assert page.number.text() == desk.cases.get(case.id).details.number == "2026-14"


def test_the_opinion_starts_blank_and_belongs_to_one_item(bench, desk, case, writer, samples):
    pane = bench.go("Your opinion")
    assert desk.opinions.of(case.id) == []
    bench.press("Probable")
    bench.type("Reasons", "Fluent, with the same pen lifts.")
    bench.examine(samples.file(9))
    assert (pane.inputs.conclusion, pane.inputs.reasons.toPlainText()) == (None, "")
    bench.pick(bench.page.questioned.strip, 0)
    assert pane.inputs.reasons.toPlainText() == "Fluent, with the same pen lifts."
    [opinion] = desk.opinions.of(case.id)
    assert (opinion.item_id, opinion.conclusion) == (bench.state.items[0].id, Conclusion.PROBABLE)


def test_results_sort_by_number_open_on_the_bench_and_export(
    bench, desk, case, genuine_file, imitation_file, samples_of, answers, tmp_path
):
    other = enroll(desk, "Sample writer B", samples_of(2).files(3)).writer
    examined(desk, other, genuine_file, case)
    bench.examine(imitation_file)
    table = bench.go("Results").table
    table.sortByColumn(3, Qt.SortOrder.DescendingOrder)
    ranked = sorted(desk.findings.of(case.id), key=lambda each: -each.finding.log10_lr)
    assert [(row[7], row[1]) for row in table.rows] == [
        (each.basis.questioned.name, each.writer_name) for each in ranked
    ]
    answers.append(tmp_path / "results.csv")
    bench.press("Export results as CSV")
    assert len(list(csv.reader((tmp_path / "results.csv").read_text("utf-8-sig").splitlines()))) == 4
    bench.pick(table, [row[1] for row in table.rows].index(other.name))
    bench.press("Reproduce")
    assert bench.dialog.windowTitle() == "The finding is reproduced"
    bench.press("Close")
    table.activated.emit(table.currentIndex())
    bench.settle()
    assert bench.page.banner.isVisible()
    assert bench.page.banner.subject.text() == "Q1 against Sample writer B"


def test_a_reference_is_described_set_aside_and_kept_while_a_finding_needs_it(bench, desk):
    page = bench.go("References")
    with_three = page.rates.text()
    bench.pick(page.table, 1)
    QTest.keyClicks(page.fields["signed_on"], "May 2019")
    for choice in (page.fields["acquisition"], page.fields["medium"]):
        QTest.keyClick(choice, Qt.Key.Key_Down)
    bench.pick(page.table, 0)
    assert bench.state.references[1].provenance == Provenance(
        "May 2019", Acquisition.COLLECTED, Medium.ORIGINAL
    )
    assert page.fields["signed_on"].text() == ""
    bench.press("Remove")
    bench.press("Remove")
    assert "set" in bench.notices[0]
    for position in (0, 1):
        bench.pick(page.table, position)
        bench.press("Set aside")
        bench.answer("a poor fax")
    assert [row[1] for row in page.table.rows] == ["set aside: a poor fax"] * 2 + ["in use"]
    assert "1 reference each" in page.rates.accessibleDescription()
    for position in (0, 1):
        bench.pick(page.table, position)
        bench.press("Use again")
    assert page.rates.text() == with_three
    assert not bench.state.examination.outdated


def test_a_writer_is_deleted_only_once_no_case_relies_on_them(bench, desk):
    bench.choose("Rename writer…")
    bench.answer("Sample writer Z")
    bench.choose("Delete writer…")
    bench.press("Delete")
    assert "2026-14" in bench.notices[0]
    assert bench.window.sidebar.writers.names == ["Sample writer Z  (3)"]
    for command in ("Delete case…", "Delete writer…"):
        bench.choose(command)
        bench.press("Delete")
    assert desk.writers.all() == desk.cases.all() == bench.window.sidebar.writers.names == []
    assert "three steps" in bench.words()


def test_who_else_is_a_lead_with_no_ratio(bench, desk, samples_of):
    enroll(desk, "Another writer", samples_of(2).files(2))
    bench.press("Who else?")
    assert "no likelihood ratio" in bench.words()
    assert [row[1] for row in bench.dialog.table.rows] == ["Sample writer A", "Another writer"]
    bench.pick(bench.dialog.table, 1)
    bench.press("Go to this writer")
    assert bench.verdict == "Not examined"
    assert len(bench.state.file.examinations) == 1


def test_the_sidebar_is_searchable_and_sees_other_programs_writes(bench, desk):
    sidebar = bench.window.sidebar
    desk.writers.add("Ærø Sample")
    bench.wait(lambda: len(sidebar.writers.names) == 2)
    sidebar.search.setText("sample ærØ")
    assert (sidebar.writers.names, sidebar.cases.names) == (["Ærø Sample  (0)"], [])
    assert bench.state.writer.name == "Sample writer A"


def test_the_check_names_a_damaged_original_and_the_trail_shows_its_head(bench, desk, registry_folder):
    page = bench.go("Audit trail")
    assert desk.audit.head().hash in page.head.text()
    assert page.table.rows[0][3].startswith("Finding 1")
    bench.press("Check registry")
    assert bench.dialog.windowTitle() == "The registry is sound"
    bench.press("Close")
    scan = bench.state.item.scan
    tamper(registry_folder / FILE_NAME, "UPDATE originals SET data = x'00' WHERE sha256 = ?", scan.sha256)
    bench.press("Check registry")
    assert scan.name in bench.dialog.findChild(QPlainTextEdit).toPlainText()


def test_a_bundle_opens_beside_a_registry_that_has_data_and_reproduces(bench, answers, tmp_path):
    answers.extend([tmp_path / "case.sigdesk", tmp_path / "case.sigdesk", tmp_path])
    bench.choose("Export the whole case…")
    bench.press("Save…")
    bench.choose("Open a case bundle…")
    bench.press("Choose folder…")
    [other] = [
        each
        for each in QApplication.topLevelWidgets()
        if isinstance(each, MainWindow) and each is not bench.window and each.isVisible()
    ]
    bench.wait(lambda: other.session.state.examination)
    assert other.session.desk.folder == tmp_path / "case registry"
    assert other.session.state.examination.finding == bench.state.examination.finding
    other.close()


def test_an_encrypted_backup_is_restored_into_an_empty_window(bench, answers, tmp_path):
    answers.extend([tmp_path / "all.sigdesk"] * 2)
    bench.choose("Back up…")
    bench.press("Encrypt it with a passphrase")
    bench.type("Passphrase", "sesame")
    bench.type("Again", "sesam")
    assert not bench.dialog.confirm.isEnabled()
    bench.type("Again", "e")
    bench.press("Save…")
    assert b"2026-14" not in (tmp_path / "all.sigdesk").read_bytes()
    fresh = Examiner(Desk(tmp_path / "fresh"))
    fresh.choose("Restore a backup…")
    fresh.answer("sesame")
    assert fresh.verdict == bench.verdict
    fresh.close()


def test_layout_and_theme_are_remembered(bench, open_window, case):
    bench.choose("Light")
    light = theme.colours()
    bench.window.findChild(QSplitter, "sidebar").setSizes([300, 1065])
    bench.choose("Dark")
    plot = bench.go("Score").view.chart.plot
    assert plot.backgroundBrush().color().name() == theme.colours().panel != light.panel
    for holder in (bench.window.status.cancel, bench.window.notices.findChild(QToolButton).defaultAction()):
        cross = holder.icon().pixmap(72).toImage()
        assert cross.pixelColor(cross.rect().center()).name() == theme.colours().text != light.text
    bench.close()
    assert open_window(case).window.sidebar.width() == 300
    assert QSettings().value("theme") == "dark"
    QSettings().clear()
    theme.apply_theme()


def test_an_export_asks_before_replacing_the_file_it_would_really_write(bench, monkeypatch, tmp_path):
    def reply():
        question = QApplication.activeModalWidget()
        asked.append(question.text())
        question.defaultButton().click()

    def typed(*_, **__):
        if not asked:
            QTimer.singleShot(0, reply)
        return str(tmp_path / names.pop(0)), ""

    names, asked = ["results", "case 1.2"], []
    (tmp_path / "results.csv").write_text("earlier")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", typed)
    bench.choose("Export results as CSV…")
    assert asked == ["results.csv exists. Replace it?"]
    assert (tmp_path / "results.csv").read_text() == "earlier"
    assert "2026-14" in (tmp_path / "case 1.2.csv").read_text("utf-8")


def test_renewing_reaches_every_writers_outdated_findings(bench, desk, case, writer, samples, samples_of):
    other = enroll(desk, "Sample writer B", samples_of(2).files(2)).writer
    examined(desk, other, samples_of(2).file(5), case)
    enroll(desk, other.name, [samples_of(2).file(2)])
    bench.wait(bench.window.commands.renew.isEnabled)
    bench.choose("Renew outdated findings")
    assert [each.writer_id for each in desk.findings.of(case.id)] == [writer.id, other.id, other.id]
    bench.choose("Examine all against this writer…")
    bench.press("Examine")
    assert all(bench.state.leading(item, "strokes") for item in bench.state.items)


def test_the_mouse_wheel_never_changes_a_choice_that_is_recorded(bench):
    choices = [bench.page.banner.method, *bench.go("Worksheet").assessments.values()]
    for choice in (*choices, bench.go("References").fields["medium"]):
        choice.setFocus()
        bench.scroll(choice, -120)
        assert choice.currentIndex() == 0


def test_a_case_reopens_at_the_item_and_writer_it_was_left_on(bench, open_window, desk, case, samples):
    other = desk.writers.add("Sample writer B")
    bench.examine(samples.file(9))
    bench.pick(bench.window.sidebar.writers, 1)
    bench.choose("Leave case")
    bench.pick(bench.window.sidebar.writers, 0)
    bench.pick(bench.window.sidebar.cases, 0)
    assert (bench.state.item.label, bench.state.writer) == ("Q2", other)
    bench.close()
    later = open_window(case).state
    assert (later.item.label, later.writer) == ("Q2", other)


def test_the_report_is_short_unless_asked_and_can_be_signed(bench, answers, tmp_path):
    bench.press("Export report")
    short = bench.dialog.pages.document.page_count
    bench.set("Length", "Full report")
    previewed = bench.dialog.pages.document
    assert previewed.page_count > short
    answers.extend([certificate_file(tmp_path, "sesame"), tmp_path / "signed.pdf"])
    bench.press("Sign with a certificate")
    bench.answer("barley")
    assert "passphrase is wrong" in bench.words()
    bench.answer("sesame")
    bench.press("Export PDF…")
    assert (tmp_path / "signed.pdf").read_bytes().startswith(previewed.content)
    assert [field["/FT"] for field in PdfReader(tmp_path / "signed.pdf").get_fields().values()] == ["/Sig"]


def test_turning_opinion_first_off_asks_before_it_unveils_results(bench, desk, case, samples):
    page = bench.go("Case details")
    bench.press(page.opinion_first.text())
    bench.go("Examination")
    bench.examine(samples.file(9))
    bench.go("Case details")
    for reply, hidden in (("Cancel", True), ("Show results", False)):
        bench.press(page.opinion_first.text())
        bench.press(reply)
        assert page.opinion_first.isChecked() == bench.state.hidden == hidden
