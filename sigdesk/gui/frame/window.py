"""The main window: puts the parts together, remembers their layout, and closes cleanly."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget

from sigdesk.casework import cases
from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import column, label, panel
from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.frame.menus import fill_menus
from sigdesk.gui.frame.sidebar import Sidebar
from sigdesk.gui.frame.status import Notices, Status
from sigdesk.gui.frame.workspace import Workspace
from sigdesk.gui.session.faults import reported
from sigdesk.gui.session.follow_up import FollowUp
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.gui.validation.view import ValidationView

_OPEN: set["MainWindow"] = set()  # nothing else holds a further registry's window


class MainWindow(QMainWindow):
    def __init__(self, desk: Desk, case_id: int = 0) -> None:
        super().__init__()
        self.setWindowTitle("SigDesk")
        self.setAcceptDrops(True)
        self.session = session = Session(desk, self)
        self.commands = Actions(session)
        self._follow_up = FollowUp(session)
        self._agreed = False
        self.sidebar, self.workspace = Sidebar(session, self.commands), Workspace(session, self.commands)
        self.notices, self.status = Notices(session), Status(session)
        self.validation: ValidationView | None = None
        self._views = QStackedWidget()
        self._views.addWidget(self.workspace)
        split = QSplitter(handleWidth=1, childrenCollapsible=False)
        split.setObjectName("sidebar")
        split.addWidget(self.sidebar)
        split.addWidget(panel(column(self._views, self.notices, margin=8, grow=self._views)))
        split.setStretchFactor(1, 1)
        split.setSizes([200, 1150])
        self.setCentralWidget(split)
        self.setStatusBar(self.status)
        fill_menus(self.menuBar(), session, self.commands)
        self._restore_layout()
        session.navigated.connect(self._go)
        session.registry_opened.connect(self._open_another)
        session.open_case(case_id)
        self.workspace.setFocus()  # not the search box, which would take Ctrl+V for itself
        _OPEN.add(self)

    def mark_throwaway(self) -> None:
        self.setWindowTitle("SigDesk demo")
        warning = label("Demo: everything in this window is discarded when it closes.", "warning")
        self.status.addPermanentWidget(warning)

    def _go(self, view: View) -> None:
        in_lab = view is View.VALIDATION
        if in_lab and self.validation is None:
            self.validation = ValidationView(self.session.desk.folder, self.session.jobs)
            self._views.addWidget(self.validation)
        self._views.setCurrentIndex(in_lab)
        self.commands.validation.setChecked(in_lab)
        self.commands.validation.setIconText("Back to casework" if in_lab else View.VALIDATION.value)

    def _open_another(self, folder: Path) -> None:
        try:
            desk = Desk(folder, create=False)
            held = cases.all_cases(desk)
        except SigDeskError as error:
            self.session.notify(str(error), "error")
            return
        other = MainWindow(desk, held[0].id if len(held) == 1 else 0)
        other.setWindowTitle(f"{folder.name} – SigDesk")
        other.move(self.pos() + QPoint(30, 30))
        other.show()

    def _restore_layout(self) -> None:
        settings = QSettings()
        self.resize(QSize(1440, 860).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        self.restoreGeometry(settings.value("layout/window", QByteArray()))  # type: ignore[arg-type]
        for split in self.findChildren(QSplitter):
            split.restoreState(settings.value(f"layout/{split.objectName()}", QByteArray()))  # type: ignore[arg-type]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.ignore()
        self.session.go(View.EXAMINATION)
        self.session.notify(
            "Nothing was added. Drop files on the Questioned area or the References area.", "warning"
        )

    @reported()
    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._agreed and (loss := self._at_stake()):
            event.ignore()
            confirm(self, "Close SigDesk", f"{loss} Close all the same?", "Close", self._close_anyway)
            return
        settings = QSettings()
        settings.setValue("layout/window", self.saveGeometry())
        for split in self.findChildren(QSplitter):
            if split.objectName():
                settings.setValue(f"layout/{split.objectName()}", split.saveState())
        self.hide()
        self.session.close()
        _OPEN.discard(self)

    def _at_stake(self) -> str:
        if not self.session.save_now():
            return "Some of what you typed could not be saved."
        for draft in filter(None, self.session.autosave.drafts.values()):
            return draft
        for job in self.session.jobs.running:
            if job.title and not job.cancelled and job.lane in (Lane.CASEWORK, Lane.EXPORT, Lane.LONG):
                done, total, _ = job.progress
                reached = f" ({done} of {total} done)" if total > 1 else ""
                return f"“{job.title}” has not finished{reached}, and the rest would be cancelled."
        return ""

    def _close_anyway(self) -> None:
        self._agreed = True
        self.session.save_now()
        self.close()
