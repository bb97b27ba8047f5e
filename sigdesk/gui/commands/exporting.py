"""What leaves the registry: the report, the results table, a case bundle, a backup."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings

from sigdesk.casework import custody, export
from sigdesk.casework.export import PreparedReport
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.preview import Preview
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress
from sigdesk.registry.records import Case

ARCHIVES = "SigDesk backups and bundles (*.sigdesk);;All files (*)"


def export_report(session: Session, case: Case) -> None:
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    paper = str(QSettings().value("paper", "letter" if american else "a4"))

    def prepare(progress: Progress) -> PreparedReport:
        report = export.prepare_report(session.desk, case.id, paper, progress=progress)
        progress(1, 1, "")  # heeds a Cancel pressed during typesetting
        return report

    def save(report: PreparedReport) -> bool:
        def write(path: Path, progress: Progress) -> None:
            export.export_report(session.desk, report, path, overwrite=True)

        return _save(session, "Export report", f"{case.details.number} report.pdf", "PDF (*.pdf)", write)

    def repaper(chosen: str) -> None:
        QSettings().setValue("paper", chosen)
        export_report(session, case)

    def preview(report: PreparedReport) -> None:
        Preview(session, report, paper, lambda: save(report), repaper)

    session.work_started.emit()
    # Behind any examination in hand, so that the report holds everything dropped before it was asked for.
    session.after_saving(
        lambda: session.change(prepare, preview, title="Preparing the report", lane=Lane.CASEWORK)
    )


def export_table(session: Session, case: Case) -> None:
    def write(path: Path, progress: Progress) -> None:
        export.export_table(session.desk, case.id, path, overwrite=True)

    _save(session, "Export results", f"{case.details.number} results.csv", "CSV (*.csv)", write)


def export_bundle(session: Session, case: Case) -> None:
    def write(path: Path, progress: Progress) -> None:
        custody.export_bundle(session.desk, case.id, path, overwrite=True, progress=progress)

    _save(session, "Export case for review", f"{case.details.number}.sigdesk", ARCHIVES, write)


def back_up(session: Session) -> None:
    def write(path: Path, progress: Progress) -> None:
        custody.backup(session.desk, path, overwrite=True, progress=progress)

    _save(session, "Back up registry", f"SigDesk backup {date.today()}.sigdesk", ARCHIVES, write)


def _save(
    session: Session, title: str, name: str, kinds: str, write: Callable[[Path, Progress], None]
) -> bool:
    """`write` may overwrite, because the file dialog has asked."""
    path = files.choose_target(session.window, title, name, kinds)
    if path is None:
        return False

    def start() -> None:
        session.change(
            lambda progress: write(path, progress),
            lambda _: session.notify(f"Saved {path}"),
            title=title,
            lane=Lane.EXPORT,
        )

    session.after_saving(start)
    return True
