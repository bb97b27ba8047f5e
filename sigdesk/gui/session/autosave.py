"""Saves typing after a short pause, to the record that was showing when it was typed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from sigdesk.gui.controls.widgets import label
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session

_PAUSE_MS = 900  # each save is an entry in the audit trail, so not one for every key


class Autosave(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.status = label(role="muted")
        self._unsaved: dict[object, Callable[[], object]] = {}
        self._timer = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._timer.timeout.connect(self.flush)
        session.save_requested.connect(self.flush)

    def later(self, key: object, save: Callable[[], object]) -> None:
        """Have a worker call `save`, unless a newer one comes for the same key."""
        self._unsaved[key] = save
        self.status.setText("Saving…")
        self._timer.start()

    def flush(self) -> None:
        for key in list(self._unsaved):
            self._save(key, self._unsaved.pop(key))

    def _save(self, key: object, save: Callable[[], object]) -> None:
        def saved(_: object) -> None:
            self.status.setText("Saving…" if self._unsaved else "Saved")
            self._session.refresh()

        def failed(error: Exception) -> None:
            self._unsaved.setdefault(key, save)  # tried again at the next pause, and on closing
            self.status.setText("Not saved")
            self._session.jobs.refused.emit(str(error))

        self._session.jobs.run("", lambda _: save(), saved, failed, Lane.SAVE)
