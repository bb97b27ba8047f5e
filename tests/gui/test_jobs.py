"""Cancelling, switching, deleting and closing while jobs run, and faults."""

import sys
import threading
import time
import weakref

import pytest

from sigdesk.casework import custody, intake
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.log import log_path
from sigdesk.errors import SigDeskError
from sigdesk.gui.pages.audit import AuditPage
from sigdesk.gui.session.faults import Faults
from sigdesk.gui.session.jobs import Jobs
from sigdesk.registry.cases import Cases


@pytest.fixture
def gate(monkeypatch):
    """Holds every file at the point of being read, until `gate.set()`. `gate.reached` says one is there."""
    opened, read = threading.Event(), intake.read
    opened.reached = threading.Event()

    def held(*arguments):
        opened.reached.set()
        opened.wait(60)
        return read(*arguments)

    def close():
        for module in ("questioned", "enrollment"):
            monkeypatch.setattr(f"sigdesk.casework.{module}.read", held)

    opened.close = close
    yield opened
    opened.set()


def start(examiner, gate, area, *files):
    gate.close()
    examiner.drop(area, *files, settle=False)
    examiner.wait(gate.reached.is_set)


def test_a_late_result_lands_on_its_own_writer_and_leaves_the_view_alone(
    bench, desk, case, writer, samples, samples_of, gate
):
    other = enroll(desk, "Sample writer B", samples_of(2).files(2)).writer
    bench.wait(lambda: len(bench.window.sidebar.writers.names) == 2)
    start(bench, gate, bench.page.questioned, samples.file(7))
    bench.drop(bench.page.references, samples.file(8), settle=False)
    bench.pick(bench.window.sidebar.writers, 1, settle=False)
    bench.wait(lambda: bench.state.writer == other)
    gate.set()
    bench.settle()
    assert [each.writer_id for each in desk.findings.of(case.id)] == [writer.id] * 2
    assert [each.references for each in desk.writers.all()] == [4, 2]
    assert (bench.state.writer, bench.state.item.label, bench.verdict) == (other, "Q1", "Not examined")


def test_two_quick_drops_share_one_draft_case(open_window, desk, writer, samples, gate):
    examiner = open_window()
    examiner.pick(examiner.window.sidebar.writers, 0)
    start(examiner, gate, examiner.page.questioned, samples.file(7))
    examiner.examine(samples.file(8), settle=False)
    gate.set()
    examiner.settle()
    assert [(each.draft, each.items) for each in desk.cases.all()] == [(True, 2)]
    assert examiner.state.item.label == "Q2"


def test_a_cancelled_enrollment_adds_nothing(bench, samples, gate):
    start(bench, gate, bench.page.references, samples.file(7), samples.file(8))
    bench.wait(lambda: "Enrolling" in bench.window.status.text.text())
    bench.press("Cancel", settle=False)
    gate.set()
    bench.settle()
    assert len(bench.state.references) == 3
    assert bench.window.status.text.text() == "Enrolling: cancelled."
    assert not bench.notices


def test_deleting_the_case_mid_job_waits_for_the_job(bench, desk, samples, gate):
    start(bench, gate, bench.page.questioned, samples.file(7), samples.file(8))
    bench.window.commands.delete_case.trigger()
    bench.wait(lambda: bench.dialog)
    bench.press("Delete", settle=False)
    gate.set()
    bench.settle()
    assert desk.cases.all() == custody.check(desk) == bench.notices == []
    assert bench.state.case is None


def test_a_case_deleted_elsewhere_mid_job_gives_a_message(bench, desk, case, samples, gate):
    start(bench, gate, bench.page.questioned, samples.file(7))
    desk.cases.delete(case.id)
    gate.set()
    bench.settle()
    assert "case" in bench.notices[0]
    assert bench.state.case is None


def test_closing_mid_job_asks_and_is_clean(bench, desk, case, samples, gate):
    start(bench, gate, bench.page.questioned, *(samples.file(n) for n in range(7, 10)))
    bench.wait(lambda: any(job.progress[:2] == (0, 3) for job in bench.session.jobs.running))
    assert not bench.window.close()
    assert "“Examining” has not finished (0 of 3 done)" in bench.words()
    threading.Timer(0.05, gate.set).start()
    bench.close()
    assert len(desk.items.of(case.id)) < 4
    assert custody.check(desk) == []


def test_closing_asks_before_losing_notes_that_cannot_be_saved(bench, desk, case, monkeypatch):
    def full(*_):
        raise SigDeskError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Cases, "update", full)
        bench.go("Case details")
        bench.type("Notes for the report", "precious")
        assert not bench.window.close()
        assert "could not be saved" in bench.words()
        bench.press("Cancel")
        assert bench.notices == ["The disk is full."]
    assert bench.window.close()
    assert desk.cases.get(case.id).details.notes == "precious"


def test_only_the_newest_read_is_delivered_and_on_the_windows_thread(qtbot):
    jobs, got = Jobs(), []
    for number in range(20):
        jobs.read(
            "key", lambda number=number: number, lambda value: got.append((value, threading.current_thread()))
        )
    qtbot.waitUntil(lambda: not jobs.running)
    jobs.close()
    assert got == [(19, threading.main_thread())]


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("place", ["worker", "view"])
def test_an_unexpected_exception_gets_a_dialog_and_a_log_without_names(bench, monkeypatch, tmp_path, place):
    def broken(*_, **__):
        return {}["Sample writer A"]

    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    monkeypatch.setattr("sigdesk.casework.log.user_log_path", lambda *_, **__: tmp_path)
    faults = Faults()
    if place == "worker":
        monkeypatch.setattr(custody, "check", broken)
        bench.choose("Check registry")
    else:
        monkeypatch.setattr(AuditPage, "request", broken)
        bench.go("Audit trail")
    bench.wait(faults.dialog.isVisible)
    assert "KeyError" in faults.dialog.informativeText()
    assert "broken" in log_path().read_text("utf-8")
    assert "Sample writer" not in log_path().read_text("utf-8")
    faults.dialog.close()
    assert bench.go("Examination").banner.isVisible()


def test_nothing_keeps_a_page_or_a_result_once_its_dialog_has_closed(bench):
    bench.choose("Adjust box on page…", "Questioned")
    page = weakref.ref(bench.dialog.view.page)
    bench.press("Cancel")
    bench.wait(lambda: page() is None, seconds=10)


def test_closing_asks_before_cancelling_a_backup(bench, answers, tmp_path, monkeypatch):
    def endless(*_, progress, **__):
        while True:
            progress(0, 1, "")
            time.sleep(0.001)

    monkeypatch.setattr(custody, "backup", endless)
    answers.append(tmp_path / "all.sigdesk")
    bench.choose("Back up…")
    bench.press("Save…", settle=False)
    bench.wait(bench.window.status.cancel.isVisible)
    assert not bench.window.close()
    assert "Back up registry" in bench.words()
    bench.press("Close", settle=False)
    assert not bench.window.isVisible()
