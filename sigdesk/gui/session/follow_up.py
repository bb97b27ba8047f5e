"""Work that nobody asks for, done once the verdict is on screen."""

from collections.abc import Callable
from functools import partial

from sigdesk.casework import examination
from sigdesk.casework.enrollment import standing
from sigdesk.casework.leads import find_twins
from sigdesk.casework.records import Examination
from sigdesk.gui.session.jobs import Job, Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS


class FollowUp:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._started: dict[Lane, tuple[object, Job]] = {}
        self._fitted: object = None
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session, desk, state = self._session, self._session.desk, self._session.state
        if state.read_only or any(job.lane is Lane.CASEWORK for job in session.jobs.running):
            return
        if state.writer and state.in_use != self._fitted:
            # Fits the writer's model now, so that the first drop need not wait for it.
            self._fitted, fit = state.in_use, partial(standing, desk, state.writer.id)
            session.jobs.read(self, fit, lambda _: None, lambda _: None, Lane.FOLLOW_UP)
        if state.locked:
            return
        if first := _lacking_second_opinions(state):
            self._once(Lane.FOLLOW_UP, first, partial(examination.second_opinions, desk, first))
        if state.case and len(state.items) > 1:
            scans = [(item.id, item.scan) for item in state.items]
            self._once(Lane.TWINS, scans, partial(find_twins, desk, state.case.id))

    def _once(self, lane: Lane, subject: object, work: Callable[..., object]) -> None:
        """Once for each subject, so that a failure is not repeated for ever."""
        if lane in self._started:
            earlier, job = self._started[lane]
            if earlier == subject and not job.abandoned:
                return
            job.abandon()
        self._started[lane] = (
            subject,
            self._session.change(lambda progress: work(progress=progress), lane=lane),
        )


def _lacking_second_opinions(state: State) -> Examination | None:
    first, *others = (state.leading(state.item, method) for method in (DEFAULT_METHOD, *SECOND_OPINIONS))
    lacking = any(not each or each.outdated for each in others)
    return first if first and not first.outdated and lacking else None
