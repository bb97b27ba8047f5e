"""Views that follow the session's state while they are visible."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sigdesk.errors import SigDeskError
from sigdesk.gui.session.faults import reported
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

T = TypeVar("T")


@dataclass(frozen=True)
class Request(Generic[T]):
    """A worker calls `load(desk, *subject, *tuning)`."""

    load: Callable[..., T]
    subject: tuple[Any, ...]
    """When this changes the pane is emptied at once, so that one item is never shown as another."""
    tuning: tuple[Any, ...] = ()
    """When only this changes, the old content stays until the new is ready."""
    depends: object = field(default=None, kw_only=True)
    """Anything else whose change makes the content stale, such as the registry's revision."""


class Follower(QWidget):
    """A view drawn straight from the state, and only while it is visible."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        session.changed.connect(self.sync)

    def follow(self, state: State) -> None:
        raise NotImplementedError

    def sync(self) -> None:
        if self.isVisible():
            self.follow(self.session.state)

    @reported()
    def showEvent(self, event: QShowEvent) -> None:
        self.sync()


class Pane(Follower, Generic[T]):
    """A view whose content is fetched in a worker, and only when its inputs change."""

    lane = Lane.VIEW

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: Request[T] | str | None = None

    def request(self, state: State) -> Request[T] | str:
        """What to load, or a sentence on why there is nothing to show."""
        raise NotImplementedError

    def present(self, content: T) -> None:
        raise NotImplementedError

    def empty(self, message: str) -> None:
        raise NotImplementedError

    def follow(self, state: State) -> None:
        before, wanted = self._wanted, self.request(state)
        if wanted == before:
            return
        self._wanted = wanted
        if isinstance(wanted, str):
            self.session.jobs.forget(self)
            self.empty(wanted)
            return
        if not isinstance(before, Request) or before.subject != wanted.subject:
            self.empty("")
        arguments = (self.session.desk, *wanted.subject, *wanted.tuning)
        self.session.jobs.read(self, lambda: wanted.load(*arguments), self.present, self._failed, self.lane)

    def _failed(self, error: SigDeskError) -> None:
        self._wanted = None  # so that it is tried again, for instance once a password has been given
        self.empty(str(error))
