"""One open registry: its jobs, its current state, and the signals that views follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from sigdesk.casework import cases
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Pair, RegistryGone
from sigdesk.errors import SigDeskError
from sigdesk.gui.session import bookmarks
from sigdesk.gui.session.autosave import Autosave
from sigdesk.gui.session.jobs import Job, Jobs, Lane
from sigdesk.gui.session.state import Focus, State
from sigdesk.gui.session.thumbnails import Thumbnails
from sigdesk.gui.session.views import View
from sigdesk.gui.session.worksheets import Worksheets
from sigdesk.methods.verifier import DEFAULT_METHOD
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
        self.autosave = Autosave(self.jobs)
        self.thumbnails = Thumbnails(desk, self.jobs)
        self.undo = QUndoStack(self)
        self.focus = Focus()
        self.state = State()
        self.worksheets = Worksheets(self)
        self.loading = self._unreachable = False
        self.start_draft = self._draft_once()
        self.jobs.refused.connect(lambda message: self.notify(message, "error"))
        self.save_requested.connect(self.autosave.flush)
        self.autosave.saved.connect(self.refresh)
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
        before, self.focus = self.focus, replace(self.focus, **{"other_item_id": 0, **changes})
        moved = (before.case_id, before.writer_id) != (self.focus.case_id, self.focus.writer_id)
        if moved or (before.item_id, before.reviewer) != (self.focus.item_id, self.focus.reviewer):
            self.save_requested.emit()
        if self.loading or moved:
            self.refresh()
        else:
            self._adopt(self.state)

    def open_case(self, case_id: int, writer_id: int = 0) -> None:
        """At the item and writer where it was left, or at this writer."""
        self._leave_bookmark()
        item_id, last_writer = bookmarks.recall(self.desk.folder, case_id)
        self.loading = True
        self.select(
            case_id=case_id, item_id=item_id, writer_id=writer_id or last_writer, reference_id=0, reviewer=""
        )

    def open_item(self, item_id: int) -> None:
        """Against the writer whose name it bears, unless it is also compared with the one on screen."""
        item, writer_id = self.state.item_with(item_id), self.focus.writer_id
        if item and item.exhibit.writer_id and writer_id not in self.state.writers_of(item):
            self.select(item_id=item_id, writer_id=item.exhibit.writer_id, reference_id=0)
        else:
            self.select(item_id=item_id)

    def open_pair(self, pair: Pair, method: str = DEFAULT_METHOD) -> None:
        self.select(item_id=pair[0], writer_id=pair[1], method=method, reference_id=0)

    def refresh(self, **changes: Any) -> None:
        """Read the state again, after any saves in hand, and then with these changes of focus."""
        if changes:
            self.save_requested.emit()
        focus = self.focus = replace(self.focus, **changes)
        self.loading = True
        self.jobs.read(
            "state", lambda: State.read(self.desk, focus), self._loaded, self._unreadable, Lane.SAVE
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
        return cache(lambda: cases.start_draft(self.desk).id)

    def _adopt(self, state: State) -> None:
        if state.case:
            self.start_draft = self._draft_once()
        case_id, writer_id = (record.id if record else 0 for record in (state.case, state.writer))
        self.focus = replace(self.focus, case_id=case_id, writer_id=writer_id)
        self.state, self.loading = replace(state, focus=self.focus), False
        if self.state.item:
            self.focus = replace(self.focus, item_id=self.state.item.id)
        self.changed.emit()

    def _loaded(self, state: State) -> None:
        self.autosave.forget_stored()
        self._adopt(state)
        for sentence in state.damage:
            self.notify(sentence, "error")

    def _unreadable(self, error: SigDeskError) -> None:
        """With the folder gone the window stays as it is, so that no typed text goes with it."""
        if isinstance(error, RegistryGone):
            self.focus, self._unreachable = self.state.focus, True
        self._adopt(self.state if isinstance(error, RegistryGone) else State())
        self.notify(str(error), "error")

    def _look_for_changes(self) -> None:
        def compare(revision: int) -> None:
            if self._unreachable:
                self._unreachable = False
                self.work_started.emit()
                self.autosave.flush()
            if revision != self.state.revision and not self.loading:
                self.refresh()

        def failed(error: SigDeskError) -> None:
            if isinstance(error, RegistryGone) and not self._unreachable:
                self._unreachable = True
                self.notify(str(error), "error")

        self.jobs.read("revision", self.desk.revision, compare, failed, Lane.SAVE)
