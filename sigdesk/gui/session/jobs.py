"""Runs work off the window's thread and brings results, progress and errors back to it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.gui.session.pacing import give_way
from sigdesk.progress import Progress

T = TypeVar("T")


class Lane(Enum):
    """Jobs in one lane run in the order given; a lane never waits for another."""

    CASEWORK = auto()
    """Enrollment and examination: a questioned signature waits for references dropped before it."""
    SAVE = auto()
    """Small changes such as typed notes. They finish even when the window closes."""
    VIEW = auto()
    """Reading for display."""
    LISTS = auto()
    """Names and thumbnails, which must not delay the bench."""
    FOLLOW_UP = auto()
    """Fitting ahead, second opinions and the like, which must not delay the next verdict."""
    TWINS = auto()
    """The search for copies among a case's items, which in a large case is slow."""
    EXPORT = auto()
    LONG = auto()


class Job(QObject):
    ended = Signal()
    """Emitted on the window's thread however the job ends."""
    future: Future[Any]

    def __init__(self, title: str, lane: Lane) -> None:
        super().__init__()
        self.title = title
        self.lane = lane
        self.progress = (0, 0, "")
        self.cancelled = False
        self.abandoned = False

    def cancel(self) -> None:
        self.cancelled = True

    def abandon(self) -> None:
        """Cancel, and deliver neither result nor refusal."""
        self.cancelled = self.abandoned = True

    def report(self, done: int, total: int, what: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.progress = (done, total, what)


class Jobs(QObject):
    changed = Signal()
    refused = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._closed = False
        self._latest: dict[object, Job] = {}
        self._lanes = {lane: ThreadPoolExecutor(1, f"sigdesk-{lane.name.lower()}", give_way) for lane in Lane}
        self._waiting: deque[Callable[[], Any]] = deque()
        self._next_turn = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer, interval=1)
        self._next_turn.timeout.connect(self._deliver)
        self._posted.connect(self._queue, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[SigDeskError], object] | None = None,
        lane: Lane = Lane.CASEWORK,
    ) -> Job:
        """Start `work`. With a title it shows in the status bar, where it can be cancelled."""
        job = Job(title, lane)

        def begin() -> T:
            job.report(0, 0, "")
            return work(job.report)

        def end(future: Future[T]) -> None:
            self.running.remove(job)
            self._latest = {key: other for key, other in self._latest.items() if other is not job}
            del job.future  # whoever keeps the job must not keep its result
            try:
                result = future.result()
                if done and not job.abandoned:
                    done(result)
            except Cancelled:
                pass
            except SigDeskError as error:
                if not job.abandoned:
                    (failed or self._refuse)(error)
            finally:
                job.ended.emit()
                self.changed.emit()

        if not self._closed:
            self.running.append(job)
            job.future = self._lanes[lane].submit(begin)
            job.future.add_done_callback(lambda future: self.post(lambda: end(future)))
            self.changed.emit()
        return job

    def read(
        self,
        key: object,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[SigDeskError], object] | None = None,
        lane: Lane = Lane.VIEW,
    ) -> None:
        """Fetch something to show. Only the newest request under `key` is ever delivered."""
        self.forget(key)
        self._latest[key] = self.run("", lambda _: work(), done, failed, lane)

    def forget(self, key: object) -> None:
        if earlier := self._latest.pop(key, None):
            earlier.abandon()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread, have the window's thread make this call."""
        self._posted.emit(call)

    def wait_for_saves(self) -> bool:
        """Blocks, so it is for closing only. False if one of them failed."""
        saves = [
            job.future for job in self.running if job.lane is Lane.SAVE and job not in self._latest.values()
        ]
        return all(isinstance(future.exception(), Cancelled | None) for future in saves)

    def close(self) -> None:
        """Stop everything, wait for the threads, and deliver nothing more."""
        self._closed = True
        for job in self.running:
            job.cancel()
        for lane in self._lanes.values():
            lane.shutdown()

    def _refuse(self, error: SigDeskError) -> None:
        self.refused.emit(str(error))

    def _queue(self, call: Callable[[], Any]) -> None:
        self._waiting.append(call)
        if not self._next_turn.isActive():
            self._next_turn.start()

    def _deliver(self) -> None:
        """One at a time, so that the window answers between results that arrive together."""
        call = self._waiting.popleft()
        if self._waiting:
            self._next_turn.start()  # before the call, which may wait on a dialog
        if not self._closed:
            call()
