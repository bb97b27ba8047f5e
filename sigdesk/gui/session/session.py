"""One open registry: its jobs, its current state, and the signals that views follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.gui.session import bookmarks
from sigdesk.gui.session.jobs import Job, Jobs, Lane
from sigdesk.gui.session.state import Focus, State
from sigdesk.gui.session.views import View
from sigdesk.progress import Progress

T = TypeVar("T")
_POLL_MS = 700


class Session(QObject):
    changed = Signal()
    """`state` is new."""
    notified = Signal(str, str)
    """A sentence for the examiner, and its tone: "info", "warning" or "error"."""
    work_started = Signal()
    """New work has started, so earlier messages are stale."""
    save_requested = Signal()
    """Text still being typed must be saved now."""
    navigated = Signal(View)
    """This view should come to the front."""
    template_pointed = Signal(object)
    """The HOT bin whose pixels should light up, or None."""
    registry_opened = Signal(object)
    """The registry in this folder should get a window of its own."""

    def __init__(self, desk: Desk, window: QWidget) -> None:
        super().__init__(window)
        self.desk, self.window = desk, window
        self.jobs = Jobs(self)
        self.undo = QUndoStack(self)
        self.focus = Focus()
        self.state = State()
        self.loading = False
        self.start_draft = self._draft_once()
        self.jobs.refused.connect(lambda message: self.notify(message, "error"))
        # A command line or another window may write to the same registry at any time.
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look_for_changes)
        self._poll.start()

    def go(self, view: View) -> None:
        self.navigated.emit(view)

    def notify(self, message: str, tone: str = "info") -> None:
        self.notified.emit(message, tone)

    def select(self, **changes: Any) -> None:
        """Change fields of the `Focus`."""
        self.save_requested.emit()
        before, self.focus = self.focus, replace(self.focus, **{"twin_id": 0, **changes})
        if self.loading or (before.case_id, before.writer_id) != (self.focus.case_id, self.focus.writer_id):
            self.refresh()
        else:
            self._adopt(self.state)

    def open_case(self, case_id: int, writer_id: int = 0) -> None:
        """At the item and writer where it was left, or at this writer."""
        self._leave_bookmark()
        item_id, last_writer = bookmarks.recall(self.desk.folder, case_id)
        self.loading = True
        self.select(case_id=case_id, item_id=item_id, writer_id=writer_id or last_writer, reference_id=0)

    def refresh(self, **changes: Any) -> None:
        """Read the state again, after any saves in hand, and then with these changes of focus."""
        focus = self.focus = replace(self.focus, **changes)
        self.loading = True
        self.jobs.read(
            "state", lambda: State.read(self.desk, focus), self._adopt, self._unreadable, Lane.SAVE
        )

    def change(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        *,
        title: str = "",
        lane: Lane = Lane.SAVE,
    ) -> Job:
        """Run work that writes to the registry, then show what it holds."""
        job = self.jobs.run(title, work, done, lane=lane)
        job.ended.connect(self.refresh)
        return job

    def after_saving(self, then: Callable[[], object]) -> None:
        self.save_requested.emit()
        self.jobs.run("", lambda _: None, lambda _: then(), lane=Lane.SAVE)

    def when_loaded(self, then: Callable[[], object]) -> None:
        if self.loading:
            self.changed.connect(then, Qt.ConnectionType.SingleShotConnection)
        else:
            then()

    def save_now(self) -> bool:
        """Waits for everything typed to be written, and says whether it was."""
        self.save_requested.emit()
        return self.jobs.wait_for_saves()

    def close(self) -> None:
        self._leave_bookmark()
        self._poll.stop()
        self.jobs.close()
        self.desk.close()

    def _leave_bookmark(self) -> None:
        bookmarks.remember(self.desk.folder, self.focus)

    def _draft_once(self) -> Callable[[], int]:
        """Drops made before the draft case is on screen all land in the same one."""
        return cache(lambda: self.desk.cases.add_draft().id)

    def _adopt(self, state: State) -> None:
        if state.case:
            self.start_draft = self._draft_once()
        case_id, writer_id = (record.id if record else 0 for record in (state.case, state.writer))
        self.focus = replace(self.focus, case_id=case_id, writer_id=writer_id)
        self.state, self.loading = replace(state, focus=self.focus), False
        self.changed.emit()

    def _unreadable(self, error: SigDeskError) -> None:
        self._adopt(State())
        self.notify(str(error), "error")

    def _look_for_changes(self) -> None:
        def compare(revision: int) -> None:
            if revision != self.state.revision and not self.loading:
                self.refresh()

        self.jobs.read("revision", self.desk.revision, compare, lambda _: None, Lane.SAVE)
