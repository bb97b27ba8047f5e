"""Asks before anything is erased from the registry."""

from collections.abc import Callable

from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session


def erase(
    session: Session, title: str, question: Callable[[], str], work: Callable[[], object], report: str
) -> None:
    """A worker calls `question`, which names all that would be lost, once everything typed is saved."""

    def agreed() -> None:
        session.work_started.emit()
        for job in session.jobs.running:
            if job.lane in (Lane.FOLLOW_UP, Lane.TWINS):
                job.abandon()
        # In the lane of enrollment and examination, so that it never pulls records from under them.
        session.change(lambda _: work(), lambda _: session.notify(report), title=title, lane=Lane.CASEWORK)

    def ask(words: str) -> None:
        confirm(session.window, title, words, title.split()[0], agreed)

    session.save_requested.emit()
    session.jobs.run("", lambda _: question(), ask, lane=Lane.SAVE)
