"""The window: launch, drop to verdict, the longest stall during each kind of job, and memory."""

import os
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from sigdesk.casework.desk import Desk
from sigdesk.gui.launch import application
from sigdesk.gui.session.pacing import keep_responsive
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, PAGES, View
from sigdesk.simulate.writers import SyntheticWriter
from tests.benchmarks.inputs import crowded_registry, signature_files
from tests.benchmarks.table import Row, seconds
from tests.gui.examiner import Examiner
from tests.paperwork import letter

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


def measure(workspace):
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for writers in (10, 10_000):
        command = [sys.executable, "-c", _LAUNCH, crowded_registry(workspace / f"crowd-{writers}", writers)]
        taken = seconds(lambda command=command: subprocess.run(command, check=True, capture_output=True), 3)
        yield Row(f"Launch to a usable window, {writers:,} writers", taken, "s", 1.5)

    references = signature_files(workspace / "scans", 7, 10)
    questioned = signature_files(workspace / "scans", 7, 506, first=10)

    app = application()
    keep_responsive(app)
    examiner = Examiner(Desk(workspace / "crowd-10000"))
    yield stall("enrolling 10 references", lambda: examiner.enroll("Timed", *references))
    times = [to_verdict(examiner, file) for file in questioned[:5]]
    yield Row("Drop to verdict and plots on screen, the first time", times[0], "s", 0.3)
    yield Row("Drop to verdict and plots on screen", median(times[1:]), "s", 0.3)
    yield stall("working out a verdict and its second opinions", lambda: examiner.examine(questioned[5]))
    yield stall(
        "opening every view",
        lambda: [examiner.choose(view.value) for view in (*PAGES, *BENCH, *INSPECTOR, *METHOD_PLOTS)],
    )
    yield stall("making and previewing the report", lambda: examiner.choose("Export report…"))
    examiner.press("Cancel")
    examiner.choose("Score")
    examiner.choose("Side by side")
    yield Row("Memory of the window in an ordinary case", megabytes(), "MB", 500)

    yield stall("examining 100 files", lambda: examiner.examine(*questioned[6:106]))
    before = megabytes()
    yield stall("examining 400 more in the same case", lambda: examiner.examine(*questioned[106:]))
    after = megabytes()
    yield Row("Memory of the window after 500 examinations in one case", after, "MB")
    yield Row("Its growth over the last 400", after - before, "MB")

    large = workspace / "large.jpg"
    letter_page = Image.fromarray(letter(SyntheticWriter(7).genuine(900))[0])
    letter_page.resize((9921, 14031)).convert("RGB").save(large, dpi=(1200, 1200))
    QTest.qWait(2500)  # handing back the memory that made it is no part of opening it
    yield stall("opening an A4 page at 1200 dpi", lambda: examiner.examine(large))
    canvas = examiner.dialog.view.canvas
    frames = []
    for _ in range(12):
        canvas.viewport.scale(1.4)
        frames.append(seconds(canvas.grab))
    yield Row("Slowest frame while zooming that page", 1000 * max(frames), "ms", 50)
    examiner.close()


def to_verdict(examiner, file):
    count, start = len(examiner.state.items), time.perf_counter()

    def drawn():
        score, images = (
            examiner.page.inspector.built[View.SCORE],
            examiner.page.bench.built[View.SIDE_BY_SIDE],
        )
        plotted = (
            score.view.chart.plot.chart and images.questioned.canvas.layers and images.reference.canvas.layers
        )
        return len(examiner.state.items) > count and examiner.state.item.scan.name == file.name and plotted

    examiner.examine(file, settle=False)
    examiner.wait(drawn)
    examiner.window.repaint()
    taken = time.perf_counter() - start
    examiner.settle()
    return taken


def stall(what, work):
    """The longest gap between the beats of a timer that asks for one every 2 ms."""
    beats = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    return Row(f"Longest stall while {what}", 1000 * max(b - a for a, b in pairwise(beats)), "ms", 50)


def megabytes():
    """Resident, shared libraries included, after a few seconds at rest."""
    QTest.qWait(2500)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
