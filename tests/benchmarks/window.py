"""A whole case in the window: each step's time, its longest stall, and memory."""

import os
import subprocess
import sys
import time
from collections import deque
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from sigdesk.casework.desk import Desk
from sigdesk.gui.dialogs import files
from sigdesk.gui.launch import application
from sigdesk.gui.session.pacing import keep_responsive
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES, View
from tests.benchmarks import inputs
from tests.benchmarks.commands import Shell
from tests.benchmarks.inputs import crowded_registry, signature_files
from tests.benchmarks.timing import duration, timed
from tests.gui.examiner import Examiner

_LAUNCH = """
import os, sys
from PySide6.QtCore import QTimer
from sigdesk.cli import main
from sigdesk.gui.launch import application

def leave_when_listed():
    if any(hasattr(each, "sidebar") and each.sidebar.writers.names for each in app.topLevelWidgets()):
        app.processEvents()
        os._exit(0)

app = application()
timer = QTimer(interval=10, timeout=leave_when_listed)
timer.start()
main(["--registry", sys.argv[1]])
"""


def measure(workspace, times):
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    registry = crowded_registry(workspace / "crowd", 1000 * times)
    launch = [sys.executable, "-c", _LAUNCH, registry]
    yield "Launch, with 1,000 writers", str(timed(subprocess.run, launch, check=True, capture_output=True))
    keep_responsive(application())
    examiner, chosen = Examiner(Desk(registry)), deque()
    files.choose_file = files.choose_target = lambda *_: chosen.popleft()
    notices = []
    examiner.session.notified.connect(lambda *notice: notices.append(notice))
    yield from examination(examiner, workspace, times)
    yield from procedure(examiner, workspace, chosen)
    yield from documents(examiner, workspace, times)
    if errors := [message for message, tone in notices if tone == "error"]:
        raise RuntimeError(errors)
    examiner.close()


def examination(examiner, workspace, times):
    references = signature_files(workspace / "scans", 7, 10)
    questioned = signature_files(workspace / "scans", 7, 50 * times, first=10)
    examiner.choose("New case…")
    examiner.answer("1")
    yield "Enroll ten references", step(examiner.enroll, "Timed", *references)
    for when, file in zip(("the first time", "again"), questioned, strict=False):
        yield f"Drop to verdict and plots, {when}", step(to_verdict, examiner, file)
        examiner.settle()
    yield "Examine 10 files", step(examiner.examine, *questioned[2 : 10 * times])
    yield "Memory after them", megabytes()
    yield "Examine 40 more", step(examiner.examine, *questioned[10 * times :])
    yield "Memory after all 50", megabytes()
    views = (*BENCH, *INSPECTOR, *METHOD_PLOTS, *PAGES)
    yield "Open every view in turn", step(lambda: [examiner.choose(view.value) for view in views])


def procedure(examiner, workspace, chosen):
    def fill_in():
        examiner.set("Line quality", "similar")
        examiner.pause()

    def give_opinion():
        examiner.press("Probable")
        examiner.type("Reasons", "Fluent.")
        examiner.keys("Ctrl+S")

    examiner.go("Worksheet")
    yield "Fill in a line of the worksheet", step(fill_in)
    examiner.go("Groups")
    yield "Suggest groups for the 50", step(examiner.press, "Suggest groups")
    examiner.go("Overview").table.selectAll()
    yield "Give all 50 one opinion", step(give_opinion)
    yield from review(examiner, workspace, chosen)
    yield "Make and preview the short report", step(examiner.press, "Export report")
    examiner.field("Length").setCurrentIndex(1)
    examiner.field("Length").activated.emit(1)
    examiner.wait(lambda: examiner.window.status.cancel.isVisible() and not examiner.dialog, seconds=30)
    time.sleep(0.5)
    yield "Cancel the full report", step(cancel, examiner)
    examiner.press("Close case")
    yield "Close the case", step(confirm, examiner)


def review(examiner, workspace, chosen):
    chosen.extend([workspace / "sent.sigdesk", workspace / "returned.sigdesk"])
    examiner.go("Review and closing")
    examiner.press("Export for blind review")
    yield "Export for blind review", step(examiner.press, "Save…")
    reviewer, labels = Shell(workspace, "reviewer"), ",".join(item.label for item in examiner.state.items)
    reviewer("restore", workspace / "sent.sigdesk")
    reviewer(
        "opinion", 1, labels, "Timed", "probable", "--reasons", "Fluent.", "--as-reviewer", "Sample reviewer"
    )
    reviewer("bundle", 1, "--output", workspace / "returned.sigdesk")
    yield "Import the review", step(examiner.press, "Import review")


def documents(examiner, workspace, times):
    def take_all():
        examiner.enroll("On a sheet", sheet)
        examiner.press("Take all")

    examiner.choose("New case…")
    examiner.answer("2")
    examiner.go("Examination")
    sheet = inputs.specimen_sheet(workspace / "sheet.png", 8 * times)
    yield "Take all from a sheet of 8 specimens", step(take_all)
    letter, _ = inputs.letter_file(workspace / "letter.jpg", round(380 * times**0.5))
    QTest.qWait(2500)  # handing back the memory that made it is no part of opening it
    yield "Open an A4 letter of 14 megapixels", step(examiner.examine, letter)
    canvas, frames = examiner.dialog.view.canvas, []
    for _ in range(12):
        canvas.viewport.scale(1.4)
        frames.append(timed(canvas.grab).elapsed)
    yield "Slowest frame while zooming it", duration(max(frames))


def cancel(examiner):
    examiner.press("Cancel")


def confirm(examiner):
    examiner.dialog.confirm.click()
    examiner.settle()


def to_verdict(examiner, file):
    def drawn():
        score, images = (
            examiner.page.inspector.built[View.SCORE],
            examiner.page.bench.built[View.SIDE_BY_SIDE],
        )
        plotted = (
            score.view.chart.plot.chart and images.questioned.canvas.layers and images.reference.canvas.layers
        )
        return examiner.state.item and examiner.state.item.scan.name == file.name and plotted

    examiner.examine(file, settle=False)
    examiner.wait(drawn)
    examiner.window.repaint()


def step(work, *arguments):
    """Its times, and the longest gap between the beats of a timer that asks for one every 2 ms."""
    beats = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    taken = timed(work, *arguments)
    timer.stop()
    return f"{taken}; stall {duration(max(b - a for a, b in pairwise([*beats, time.perf_counter()])))}"


def megabytes():
    """Resident, shared libraries included, after a few seconds at rest."""
    QTest.qWait(2500)
    return (
        f"{int(Path('/proc/self/statm').read_text().split()[1]) * os.sysconf('SC_PAGE_SIZE') / 1e6:,.0f} MB"
    )
