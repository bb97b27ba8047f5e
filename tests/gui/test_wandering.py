"""A hurried examiner does things in any order, without waiting. The window must still tell the truth."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPushButton, QRadioButton, QWidget

from sigdesk.casework import custody
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.records import Stale
from sigdesk.gui.bench.canvas import Canvas
from sigdesk.gui.controls.fields import Options, TextBox, TextLine, Tick
from sigdesk.gui.controls.table import Table
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES
from tests.gui.examiner import LEFT


def _is_workable(widget):
    if not (widget.isVisible() and widget.isEnabled()):
        return False
    if isinstance(widget, QPushButton | QRadioButton | Tick):
        return not widget.text().startswith(("Export", "Add", "Import", "Back up", "Save a copy", "Return"))
    return isinstance(widget, TextLine | TextBox | Options) or (isinstance(widget, Table) and widget.rows)


def wander(examiner, files, rng, steps):
    window, page, commands = examiner.window, examiner.page, examiner.window.commands
    lists = (window.sidebar.cases, window.sidebar.writers, page.references.strip, page.questioned.strip)
    actions = [
        *(commands.new_case, commands.new_writer, commands.leave_case, commands.delete_case),
        *(commands.delete_writer, commands.examine_all, *commands.on_item, *commands.on_reference),
        *(commands.close_case, commands.reopen, commands.authorise, commands.review_as),
        *(commands.examine_outstanding, commands.show_knowns, commands.reveal),
    ]

    def work():
        """On whichever field, button or table the page in front has."""
        workable = [each for each in window.workspace.findChildren(QWidget) if _is_workable(each)]
        widget = rng.choice(workable or [window.sidebar.search])
        if isinstance(widget, Table):
            examiner.pick(widget, rng.randrange(len(widget.rows)), False, rng.randrange(len(widget.rows[0])))
        elif isinstance(widget, Options):
            QTest.keyClick(widget, Qt.Key.Key_Down)
        elif isinstance(widget, QAbstractButton):
            widget.click()
        elif workable:
            QTest.keyClicks(widget, "ab ")

    def pick():
        view = rng.choice(lists)
        if view.isVisible() and view.model().rowCount():
            examiner.pick(view, rng.randrange(view.model().rowCount()), settle=False)

    def scribble():
        for canvas in (examiner.dialog or window).findChildren(Canvas):
            if canvas.isVisible():
                for act in (QTest.mousePress, QTest.mouseRelease):
                    act(
                        canvas,
                        LEFT,
                        pos=QPoint(rng.randrange(canvas.width()), rng.randrange(canvas.height())),
                    )

    def answer():
        if field := examiner.dialog.findChild(QLineEdit, options=Qt.FindChildOption.FindDirectChildrenOnly):
            QTest.keyClicks(field, f"Name {rng.randrange(4)}")
        dialog = examiner.dialog
        (dialog.confirm if dialog.confirm.isEnabled() and rng.random() < 0.7 else dialog.cancel).click()

    moves = (
        *(pick, pick, scribble, examiner.settle, work, work, work, examiner.session.undo.undo),
        lambda: examiner.session.go(rng.choice([*PAGES, *BENCH, *INSPECTOR, *METHOD_PLOTS])),
        lambda: examiner.drop(
            rng.choice((page.references, page.questioned)), *rng.sample(files, 2), settle=False
        ),
        lambda: rng.choice(actions).trigger(),
        lambda: window.status.cancel.click(),
    )
    for _ in range(steps):
        rng.choice((answer, answer, scribble) if examiner.dialog else moves)()
        QApplication.processEvents()


@pytest.mark.parametrize("seed", range(2))
def test_the_verdict_shown_is_always_the_stored_one_for_what_is_selected(
    bench, desk, samples, samples_of, seed
):
    enroll(desk, "Sample writer B", samples_of(2).files(2))
    rng = random.Random(seed)
    for _ in range(5):
        wander(bench, [*samples.files(8), *samples_of(2).files(4)], rng, 25)
        bench.pause()
        state = bench.state
        assert list(state.references) == (desk.references.of(state.writer.id) if state.writer else [])
        assert list(state.items) == (desk.items.of(state.case.id) if state.case else [])
        assert bench.page.questioned.strip.count() == len(state.items)
        assert not [edit for edit in bench.session.autosave.unsaved if isinstance(edit.failure, Stale)]
        if found := state.examination:
            assert (found.item_id, found.writer_id) == (state.item.id, state.writer.id)
            assert bench.verdict == desk.findings.get(found.id).headline
    assert custody.check(desk) == []
