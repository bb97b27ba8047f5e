"""Examining questioned signatures, and what follows a verdict."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QApplication

from sigdesk.casework import examination, leads
from sigdesk.casework.examination import Outcome
from sigdesk.casework.intake import Incoming
from sigdesk.casework.leads import Lead
from sigdesk.casework.reproduction import Reproduction, reproduce
from sigdesk.errors import SigDeskError
from sigdesk.gui.commands.originals import unlock
from sigdesk.gui.commands.receiving import Offer, Reception, offered
from sigdesk.gui.dialogs.asking import confirm, inform
from sigdesk.gui.dialogs.leads import Leads
from sigdesk.gui.dialogs.writer import ask_writer
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.progress import Progress
from sigdesk.registry.records import Examination, Item, Writer


def paste(session: Session) -> None:
    if offer := offered(QApplication.clipboard().mimeData()):
        examine(session, offer)
    else:
        session.notify("The clipboard holds no picture or file.", "warning")


def examine(session: Session, offer: Offer) -> None:
    """Against the writer, in the case and by the method on screen now, wherever the examiner goes next."""

    def receive(writer: int | str) -> None:
        session.select(writer_id=writer)
        Reception(session, offer, _Batch(session).start, all_or_nothing=False)

    if not offer:
        return
    session.work_started.emit()
    session.go(View.EXAMINATION)
    if session.focus.writer_id:
        receive(session.focus.writer_id)
    else:
        ask_writer(session, "Whose signature is this claimed to be?", receive, may_be_new=False)


class _Batch:
    def __init__(self, session: Session) -> None:
        self._session, self._focus = session, session.focus
        self._case = session.focus.case_id or session.start_draft
        self._examined = 0

    def start(self, files: list[Incoming]) -> None:
        session, focus = self._session, self._focus

        def work(progress: Progress) -> None:
            for outcome in examination.examine(
                session.desk, focus.writer_id, files, self._case, focus.method, progress=progress
            ):
                session.jobs.post(lambda outcome=outcome: self._arrived(outcome))  # type: ignore[misc]

        def ended() -> None:
            if job.cancelled:
                kept = f"{self._examined} of {len(files)}"
                session.notify(f"Examining was stopped. {kept} signatures were added to the case.", "warning")

        job = session.change(work, title="Examining", lane=Lane.CASEWORK)
        job.ended.connect(ended)

    def _arrived(self, outcome: Outcome) -> None:
        session, found = self._session, outcome.examination
        if found is None or outcome.item is None:
            session.notify(str(outcome.error), "error")
            return
        self._examined += 1
        what = f"{self._examined} signatures" if self._examined > 1 else found.basis.questioned.name
        session.notify(f"Examined {what} against {found.writer_name}.")
        if self._examined == 1:
            case_id, now = outcome.item.case_id, session.focus
            if now.writer_id == found.writer_id and now.case_id in (case_id, self._focus.case_id):
                session.refresh(case_id=case_id, item_id=found.item_id, reference_id=0, twin_id=0)


def examine_again(session: Session, items: list[Item]) -> None:
    examine_pairs(session, [(item, session.focus.writer_id) for item in items], session.focus.method)


def examine_pairs(session: Session, pairs: Sequence[tuple[Item, int]], method: str = DEFAULT_METHOD) -> None:
    """Each item against the writer whose id is beside it."""

    def work(progress: Progress) -> None:
        for done, (item, writer_id) in enumerate(pairs):
            progress(done, len(pairs), item.label)
            try:
                examination.examine_item(session.desk, item.id, writer_id, method)
            except SigDeskError as error:  # one damaged item or emptied writer must not stop the rest
                session.jobs.post(partial(session.notify, str(error), "error"))

    session.work_started.emit()
    session.change(work, title="Examining", lane=Lane.CASEWORK)


def examine_all(session: Session, items: list[Item]) -> None:
    name = session.state.writer.name if session.state.writer else ""
    question = (
        f"Examine all {len(items)} items of this case against {name}? Every finding goes into the report."
    )
    confirm(session.window, "Examine all", question, "Examine", lambda: examine_again(session, items))


def use_method(session: Session, method: str) -> None:
    session.select(method=method)
    state = session.state
    if state.item and state.in_use and not session.loading and not state.examination:
        examine_again(session, [state.item])


def reproduce_finding(session: Session, found: Examination) -> None:
    def show_result(result: Reproduction) -> None:
        title = {
            True: "The finding is reproduced",
            False: "The finding differs",
            None: "Cannot be reproduced here",
        }
        inform(session.window, title[result.agrees], result.message)

    def start() -> None:
        session.jobs.run(
            "Reproducing", lambda progress: reproduce(session.desk, found.id, progress=progress), show_result
        )

    unlock(session, [found.basis.questioned, *found.basis.scans], start)


def who_else(session: Session, item: Item) -> None:
    def go_to(writer: Writer) -> None:
        session.select(writer_id=writer.id, reference_id=0)

    def show(found: list[Lead]) -> None:
        if found:
            Leads(session, item, found, go_to)
        else:
            session.notify("No writer in the registry has references in use.", "warning")

    session.jobs.run(
        "Ranking the writers",
        lambda progress: leads.who_else(session.desk, item.scan, progress=progress),
        show,
    )
