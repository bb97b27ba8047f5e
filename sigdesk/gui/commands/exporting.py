"""What leaves the registry: the report, the results table, a case bundle, a backup."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings

from sigdesk.casework import closing, custody, export, results
from sigdesk.casework.export import PreparedReport
from sigdesk.casework.records import Case, IssuedReport
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.archive import ArchiveDialog
from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.dialogs.preview import Preview, ReportOptions
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress
from sigdesk.words import counted

ARCHIVES = "SigDesk backups and bundles (*.sigdesk);;All files (*)"
_PDF = "PDF (*.pdf)"


def export_report(session: Session, case: Case) -> None:
    """The short report, on the paper last used."""
    american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    paper = str(QSettings().value("paper", "letter" if american else "a4"))
    despite_hidden(session, "The report", lambda: _preview(session, case, ReportOptions(paper)))


def _preview(session: Session, case: Case, options: ReportOptions) -> None:
    def prepare(progress: Progress) -> PreparedReport:
        report = export.prepare_report(
            session.desk,
            case.id,
            options.paper,
            short=options.short,
            progress=progress,
        )
        progress(1, 1, "")  # heeds a Cancel pressed during typesetting
        return report

    def save(report: PreparedReport, chosen: ReportOptions) -> bool:
        def write(path: Path, progress: Progress) -> None:
            final = export.signed(report, chosen.signer) if chosen.signer else report
            export.export_report(session.desk, final, path, overwrite=True)

        return _save(session, "Export report", f"{case.details.number} report.pdf", _PDF, write)

    def show(report: PreparedReport) -> None:
        Preview(session, report, options, partial(save, report), partial(_preview, session, case))

    QSettings().setValue("paper", options.paper)
    session.work_started.emit()
    # Behind any examination in hand, so that the report holds everything dropped before it was asked for.
    session.after_saving(
        lambda: session.change(prepare, show, title="Preparing the report", lane=Lane.CASEWORK)
    )


def despite_hidden(session: Session, what: str, then: Callable[[], object]) -> None:
    """Asks first if `what` would show results that still wait for an opinion."""

    def ask() -> None:
        file = session.state.file
        if count := sum(file.hidden(*pair) for pair in file.examined) if file else 0:
            question = (
                f"{what} shows {counted(count, 'result')} on which you have given no opinion yet. "
                "That is logged, and opinions given afterwards are reported as following the result."
            )
            confirm(session.window, "Hidden results", question, "Show results", then)
        else:
            then()

    session.after_saving(lambda: session.when_loaded(ask))


def save_issued(session: Session, case: Case, report: IssuedReport) -> None:
    def write(path: Path, progress: Progress) -> None:
        closing.copy_issued(session.desk, case.id, report, path, overwrite=True)

    _save(session, "Save a copy", f"{report.identifier}.pdf", _PDF, write)


def export_table(session: Session, case: Case) -> None:
    def write(path: Path, progress: Progress) -> None:
        results.export_table(session.desk, case.id, path, overwrite=True)

    name = f"{case.details.number} results.csv"
    despite_hidden(session, "The table", lambda: _save(session, "Export results", name, "CSV (*.csv)", write))


def export_bundle(session: Session, case: Case, blind: bool = False) -> None:
    title = "Export for blind review" if blind else "Export the whole case"
    name = case.details.number + (" for review" if blind else " reviewed" if case.for_review else "")

    def save(passphrase: str | None) -> bool:
        def write(path: Path, progress: Progress) -> None:
            custody.export_bundle(
                session.desk,
                case.id,
                path,
                overwrite=True,
                blind=blind,
                passphrase=passphrase,
                progress=progress,
            )

        return _save(session, title, f"{name}.sigdesk", ARCHIVES, write)

    session.save_requested.emit()
    session.jobs.run(
        "",
        lambda _: custody.bundle_contents(session.desk, case.id, blind),
        lambda contents: ArchiveDialog(session.window, title, contents, save),
        lane=Lane.SAVE,
    )


def back_up(session: Session) -> None:
    def save(passphrase: str | None) -> bool:
        def write(path: Path, progress: Progress) -> None:
            custody.backup(session.desk, path, overwrite=True, passphrase=passphrase, progress=progress)

        return _save(session, "Back up registry", f"SigDesk backup {date.today()}.sigdesk", ARCHIVES, write)

    contents = ["The whole registry: every writer, case, original, note and report, and the audit trail."]
    ArchiveDialog(session.window, "Back up registry", contents, save)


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
