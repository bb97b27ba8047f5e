"""Adding questioned signatures to a case, examined at once or not."""

from functools import partial

from PySide6.QtWidgets import QApplication

from sigdesk.casework import examination, items
from sigdesk.casework.intake import Incoming
from sigdesk.casework.questioned import FileResult
from sigdesk.gui.commands.receiving import Reception
from sigdesk.gui.controls.drops import Offer, offered
from sigdesk.gui.dialogs.writer import ask_writer
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.progress import Progress


def paste(session: Session) -> None:
    if offer := offered(QApplication.clipboard().mimeData()):
        examine(session, offer)
    else:
        session.notify("The clipboard holds no picture or file.", "warning")


def examine(session: Session, offer: Offer) -> None:
    """Against the writer, in the case and by the method on screen now, wherever the examiner goes next."""

    def receive(writer: int | str) -> None:
        session.select(writer_id=writer)
        Reception(session, offer, _Batch(session, session.focus.writer_id).start, all_or_nothing=False)

    if not offer:
        return
    session.work_started.emit()
    session.go(View.EXAMINATION)
    if session.focus.writer_id:
        receive(session.focus.writer_id)
    else:
        question = "Whose signature is this claimed to be?"
        ask_writer(session, question, receive, may_be_new=False, nobody=lambda: add_items(session, offer))


def add_items(session: Session, offer: Offer) -> None:
    """Into the case, to be compared with nobody yet."""
    if offer:
        session.work_started.emit()
        Reception(session, offer, _Batch(session, 0).start, all_or_nothing=False)


class _Batch:
    """Files on their way into a case, each examined against the writer unless that id is 0."""

    def __init__(self, session: Session, writer_id: int) -> None:
        self._session, self._focus, self._writer_id = session, session.focus, writer_id
        self._case = session.focus.case_id or session.start_draft
        self._added = 0

    def start(self, files: list[Incoming]) -> None:
        session, desk, method = self._session, self._session.desk, self._focus.method
        title = "Examining" if self._writer_id else "Adding items"

        def work(progress: Progress) -> None:
            outcomes = (
                examination.examine(desk, self._writer_id, files, self._case, method, progress=progress)
                if self._writer_id
                else items.add_items(desk, self._case, files, progress=progress)
            )
            for outcome in outcomes:
                session.jobs.post(partial(self._arrived, outcome))

        def ended() -> None:
            if job.cancelled:
                kept = f"{self._added} of {len(files)}"
                session.notify(f"{title} was stopped. {kept} signatures were added to the case.", "warning")

        job = session.change(work, title=title, lane=Lane.CASEWORK)
        job.ended.connect(ended)

    def _arrived(self, outcome: FileResult) -> None:
        session, item, found = self._session, outcome.item, outcome.examination
        if item is None:
            session.notify(str(outcome.error), "error")
            return
        self._added += 1
        what = f"{self._added} signatures" if self._added > 1 else item.scan.name
        session.notify(
            f"Examined {what} against {found.writer_name}." if found else f"Added {what} to the case."
        )
        now = session.focus
        still_there = self._writer_id in (0, now.writer_id) and now.case_id in (
            item.case_id,
            self._focus.case_id,
        )
        if self._added == 1 and still_there:
            session.refresh(case_id=item.case_id, item_id=item.id, reference_id=0, other_item_id=0)
