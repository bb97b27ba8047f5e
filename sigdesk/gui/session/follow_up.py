"""Work that nobody asks for, done once the verdict is on screen."""

from collections.abc import Callable
from functools import partial

from sigdesk.casework.enrollment import standing
from sigdesk.casework.leads import find_twins
from sigdesk.gui.session.jobs import Job, Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

_WORK_BETWEEN_RELEASES = 40  # items and findings


class Once:
    """Runs a job once for each subject, so that a failure is not repeated for ever."""

    def __init__(self, session: Session, lane: Lane) -> None:
        self._session, self._lane = session, lane
        self._started: tuple[object, Job] | None = None

    def run(self, subject: object, work: Callable[..., object]) -> None:
        if self._started:
            earlier, job = self._started
            if earlier == subject and not job.abandoned:
                return
            job.abandon()
        self._started = (
            subject,
            self._session.change(lambda progress: work(progress=progress), lane=self._lane),
        )


class FollowUp:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._twins = Once(session, Lane.TWINS)
        self._fitted: object = None
        self._size = self._work = 0
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session, desk, state = self._session, self._session.desk, self._session.state
        if state.read_only or self._busy(Lane.CASEWORK):
            return
        if state.case and len(state.items) > 1 and not state.locked:
            scans = [(item.id, item.scan) for item in state.items]
            self._twins.run(scans, partial(find_twins, desk, state.case.id))
        if not self._busy(Lane.TWINS):
            self._release_memory(state)
        if state.writer and state.in_use != self._fitted:
            # Fits the writer's model now, so that the first drop need not wait for it.
            self._fitted, fit = state.in_use, partial(standing, desk, state.writer.id)
            session.jobs.read(self, fit, lambda _: None, lambda _: None, Lane.FOLLOW_UP)

    def _busy(self, lane: Lane) -> bool:
        return any(job.lane is lane for job in self._session.jobs.running)

    def _release_memory(self, state: State) -> None:
        """References gather a variant for each grain and focus that they meet, so they are read afresh."""
        size = len(state.items) + len(state.file.examinations) if state.file else 0
        self._work, self._size = self._work + max(size - self._size, 0), size
        if self._work >= _WORK_BETWEEN_RELEASES:
            self._work, self._fitted = 0, None
            self._session.jobs.run("", lambda _: self._session.desk.release(), lane=Lane.FOLLOW_UP)
