"""Starts the application."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from sigdesk import __version__
from sigdesk.casework import cases
from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.gui.controls.theme import apply_theme
from sigdesk.gui.frame.window import MainWindow
from sigdesk.gui.session.faults import Faults
from sigdesk.gui.session.pacing import keep_responsive
from sigdesk.package_data import data_path


def open_window(registry_folder: Path, *, case: str | None = None, throwaway: bool = False) -> int:
    """Runs until the last window closes. `case` is the number of a case to open at once."""
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise SigDeskError(
            "There is no display to open the window on. Use the command line instead: "
            "`sigdesk enroll WRITER FILE...`, `sigdesk verify WRITER FILE --case CASE`, "
            "then `sigdesk report CASE --output FILE.pdf`."
        )
    app = application()
    Faults(app)
    keep_responsive(app)
    with _open_desk(app, registry_folder) as desk:
        opened = cases.numbered(desk, case) if case else None
        window = MainWindow(desk, opened.id if opened else 0)
        if throwaway:
            window.mark_throwaway()
        window.show()
        signal.signal(signal.SIGINT, lambda *_: app.closeAllWindows())
        return app.exec()


def _open_desk(app: QApplication, folder: Path) -> Desk:
    try:
        return Desk(folder)
    except SigDeskError as error:
        if app.platformName() != "offscreen":  # started from an icon, it has no terminal to say it in
            refusal = QMessageBox(QMessageBox.Icon.Critical, "SigDesk", str(error))
            refusal.setTextFormat(Qt.TextFormat.PlainText)
            refusal.exec()
        raise


def application() -> QApplication:
    # Importing OpenCV points Qt at OpenCV's own plug-ins and fonts, which PySide6 cannot load.
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        os.environ.pop(name, None)
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(["sigdesk"])
    app.setOrganizationName("SigDesk")
    app.setApplicationName("SigDesk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("sigdesk")
    app.setWindowIcon(QIcon(str(data_path("icon.svg"))))
    app.setStyle("Fusion")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    apply_theme()
    app.styleHints().colorSchemeChanged.connect(lambda _: apply_theme())
    return app
