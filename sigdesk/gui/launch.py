"""Starts the application."""

import gc
import os
import signal
import sys
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from sigdesk import __version__
from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.gui.faults import Faults
from sigdesk.gui.theme import apply_theme
from sigdesk.gui.window import MainWindow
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
    with Desk(registry_folder) as desk:
        opened = desk.cases.numbered(case) if case else None
        app = application()
        Faults(app)
        window = MainWindow(desk, opened.id if opened else 0)
        if throwaway:
            window.mark_throwaway()
        window.show()
        keep_responsive(app)
        signal.signal(signal.SIGINT, lambda *_: app.closeAllWindows())
        return app.exec()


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


def keep_responsive(app: QApplication) -> None:
    # Painting takes the interpreter's lock many times, and each time waits this long for a busy worker.
    sys.setswitchinterval(0.0002)
    # Qt objects must be collected on the window's thread; what start-up made need never be looked at again.
    gc.freeze()
    app.setProperty("collector", GarbageCollector())
