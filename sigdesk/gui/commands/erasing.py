"""Asks before anything is erased from the registry."""

from collections.abc import Callable

from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session


def erase(session: Session, title: str, question: str, work: Callable[[], object], report: str) -> None:
    def agreed() -> None:
        session.work_started.emit()
        for job in session.jobs.running:
            if job.lane in (Lane.FOLLOW_UP, Lane.TWINS):
                job.abandon()
        # In the lane of enrollment and examination, so that it never pulls records from under them.
        session.change(lambda _: work(), lambda _: session.notify(report), title=title, lane=Lane.CASEWORK)

    confirm(session.window, title, question, title.split()[0], lambda: session.after_saving(agreed))
