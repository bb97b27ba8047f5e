"""The validation lab: evaluate on a corpus, export the results, and calibrate."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from sigdesk.gui.controls.widgets import button, column, label, panel, row
from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.dialogs.files import choose_target
from sigdesk.gui.session.jobs import Jobs, Lane
from sigdesk.gui.validation.results_view import ResultsView
from sigdesk.gui.validation.study_form import StudyForm
from sigdesk.plots.chart import Chart
from sigdesk.progress import Progress
from sigdesk.validation.study import EXPECTED_LAYOUTS, Study

if TYPE_CHECKING:
    from sigdesk.evidence.calibration import Calibration
    from sigdesk.validation.results import Results

T = TypeVar("T")

_FORMATS = {"pdf": "PDF report", "csv": "CSV table", "json": "JSON"}
_WELCOME = (
    "Measure how often a method errs, on signatures whose writers are known. Choose a corpus folder and a "
    "protocol, then Run. Nothing in the registry changes unless you calibrate.\n\n"
    "The folder may be laid out as:\n\n" + "\n".join(EXPECTED_LAYOUTS)
)


# The lab's libraries take a second to load, so each job imports them off the window's thread.
class ValidationView(QWidget):
    def __init__(self, registry_folder: Path, jobs: Jobs) -> None:
        super().__init__()
        self._registry, self._jobs = registry_folder, jobs
        self.results: Results | None = None
        self.form, self.shown = StudyForm(), ResultsView()
        self.message = label("", "warning", wrap=True)
        self.run_button = button("Run", self.run, primary=True)
        self.export_button = _menu_button(
            "Export", {f"{name}…": partial(self._export, end) for end, name in _FORMATS.items()}
        )
        self.calibrate_button = _menu_button(
            "Calibrate",
            {"On this corpus…": self._calibrate, "Go back to the shipped calibration…": self._use_shipped},
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(panel(column(label(_WELCOME, "muted", wrap=True), None, margin=16)))
        self._pages.addWidget(self.shown)
        side = panel(
            column(self.form, row(self.run_button, self.export_button, self.calibrate_button), margin=12),
            "card",
        )
        side.setFixedWidth(340)
        main = column(self.message, self._pages, grow=self._pages)
        body = row(side, main, spacing=12, grow=main)
        self.setLayout(column(label("Validation", "title"), body, margin=16, grow=body))
        self._say("")
        self._set_busy(False)

    def run(self) -> None:
        if missing := self.form.missing():
            self._say(missing)
        else:
            self._start("Evaluating", partial(_evaluate, self._registry, self.form.study()), self._evaluated)

    def _evaluated(self, found: tuple["Results", dict[str, dict[str, Chart]]]) -> None:
        self.results, charts = found
        self.shown.present(self.results.tables, charts, self.results.notes)
        self._pages.setCurrentWidget(self.shown)
        self._say(" ".join(note for note in self.results.notes if note.startswith("CAUTION")))

    def _export(self, ending: str) -> None:
        from sigdesk.casework.validation import export_results

        results, name = self.results, _FORMATS[ending]
        path = choose_target(self, f"Export as {name}", f"Validation.{ending}", f"{name} (*.{ending})")
        if path and results:
            self._start(
                "Exporting",
                lambda _: export_results(results, path, overwrite=True),
                lambda warnings: self._say(" ".join([f"Saved {path}.", *warnings])),
            )

    def _calibrate(self) -> None:
        if folder := self.form.folder():
            self._offer("Refit every method's likelihood ratios on this corpus for new findings?", folder)
        else:
            self._say(self.form.missing())

    def _use_shipped(self) -> None:
        self._offer("Use the calibration that ships with SigDesk for new findings?", None)

    def _offer(self, question: str, corpus: Path | None) -> None:
        work = partial(_calibrate, self._registry, corpus)
        start = partial(self._start, "Calibrating", work, self._calibrated)
        confirm(self, "Calibration", question, "Change calibration", start)

    def _calibrated(self, calibration: "Calibration") -> None:
        from sigdesk.validation.laboratory import rates_table

        self.results = None
        self.shown.present([rates_table(calibration)], {}, [calibration.population])
        self._pages.setCurrentWidget(self.shown)
        self._say(f"New findings will use calibration {calibration.id}. Earlier findings keep their own.")

    def _start(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self._say("")
        self._set_busy(True)
        job = self._jobs.run(title, work, done, lambda error: self._say(str(error)), Lane.LONG)
        job.ended.connect(lambda: self._set_busy(False))

    def _set_busy(self, busy: bool) -> None:
        for control in (self.form, self.run_button, self.calibrate_button):
            control.setEnabled(not busy)
        self.export_button.setEnabled(not busy and self.results is not None)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))


def _menu_button(text: str, entries: dict[str, Callable[[], None]]) -> QPushButton:
    made = QPushButton(text)
    menu = QMenu(made)
    for entry, chosen in entries.items():
        menu.addAction(entry, chosen)
    made.setMenu(menu)
    return made


def _evaluate(
    registry: Path, study: Study, progress: Progress
) -> tuple["Results", dict[str, dict[str, Chart]]]:
    from sigdesk.casework.validation import evaluate
    from sigdesk.plots.validation import validation_charts

    results = evaluate(registry, study, progress)
    return results, validation_charts(results)


def _calibrate(registry: Path, corpus: Path | None, progress: Progress) -> "Calibration":
    from sigdesk.casework.validation import calibrate, use_shipped_calibration

    return calibrate(registry, [corpus], progress) if corpus else use_shipped_calibration(registry)
