"""Shows an unexpected exception in a dialog, and logs it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from sigdesk.casework.log import log_exception


@contextmanager
def reported() -> Iterator[None]:
    """For overrides that Qt calls during a call from Python, where an escaping exception crashes PySide6."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


class Faults(QObject):
    _raised = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # There is one dialog, so a fault that repeats cannot bury the window.
        self.dialog = QMessageBox(
            QMessageBox.Icon.Critical, "SigDesk", "The last step may not have been done."
        )
        self.dialog.setTextFormat(Qt.TextFormat.PlainText)
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self._raised.emit(log_exception(error))
        threading.excepthook = lambda hook: self._raised.emit(
            log_exception(hook.exc_value or hook.exc_type())
        )

    def _show(self, sentence: str) -> None:
        self.dialog.setInformativeText(sentence)
        self.dialog.show()
