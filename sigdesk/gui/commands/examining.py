"""Examining questioned signatures, and what follows a verdict."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from sigdesk.casework import examination, leads
from sigdesk.casework.examination import Outcome
from sigdesk.casework.intake import Incoming
from sigdesk.casework.leads import Lead
from sigdesk.casework.reproduction import Reproduction, reproduce
from sigdesk.gui.commands.originals import unlock
from sigdesk.gui.commands.receiving import Offer, Reception, offered
from sigdesk.gui.dialogs.asking import inform
from sigdesk.gui.dialogs.leads import Leads
from sigdesk.gui.dialogs.writer import ask_writer
from sigdesk.gui.jobs import Job, Lane
from sigdesk.gui.session import Session
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.progress import Progress
from sigdesk.registry.records import Examination, Item, Writer


def paste(session: Session) -> None:
    if offer := offered(QApplication.clipboard().mimeData()):
        examine(session, offer)
    else:
        session.tell("The clipboard holds no picture or file.", "warning")


def examine(session: Session, offer: Offer) -> None:
    """Against the writer, in the case and by the method on screen now, wherever the examiner goes next."""

    def receive(writer: int | str) -> None:
        session.select(writer_id=writer)
        Reception(session, offer, _Batch(session).start, all_or_nothing=False)

    if not offer:
        return
    session.began.emit()
    session.went.emit("Examination")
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

        session.change(work, title="Examining", lane=Lane.CASEWORK)

    def _arrived(self, outcome: Outcome) -> None:
        session, found = self._session, outcome.examination
        if found is None or outcome.item is None:
            session.tell(str(outcome.error), "error")
            return
        self._examined += 1
        what = f"{self._examined} signatures" if self._examined > 1 else found.basis.questioned.name
        session.tell(f"Examined {what} against {found.writer_name}.")
        if self._examined == 1:
            case_id, now = outcome.item.case_id, session.focus
            if now.writer_id == found.writer_id and now.case_id in (case_id, self._focus.case_id):
                session.refresh(case_id=case_id, item_id=found.item_id, reference_id=0, twin_id=0)


def examine_again(session: Session, items: list[Item]) -> None:
    desk, focus = session.desk, session.focus

    def work(progress: Progress) -> None:
        for done, item in enumerate(items):
            progress(done, len(items), item.label)
            examination.examine_item(desk, item.id, focus.writer_id, focus.method)

    session.began.emit()
    session.change(work, title="Examining", lane=Lane.CASEWORK)


def use_method(session: Session, method: str) -> None:
    session.select(method=method)
    state = session.state
    if state.item and state.in_use and not session.loading and not state.examination:
        examine_again(session, [state.item])


class FollowUp:
    """Once a verdict is on screen: its second opinions, and the search for copies among the case's items."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked: Examination | None = None
        self._compared: object = None
        self._jobs: dict[str, Job] = {}
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session, state = self._session, self._session.state
        if session.desk.database.read_only or any(job.lane is Lane.CASEWORK for job in session.jobs.running):
            return
        scans = [item.scan for item in state.items]
        if state.case and len(scans) > 1 and self._compared != (state.case.id, scans):
            self._compared = case_id, _ = (state.case.id, scans)
            self._run("twins", lambda progress: leads.find_twins(session.desk, case_id, progress=progress))
        first = state.latest(state.item, DEFAULT_METHOD)
        others = [state.latest(state.item, method) for method in SECOND_OPINIONS]
        if (
            first
            and first != self._asked
            and not first.outdated
            and any(not each or each.outdated for each in others)
        ):
            self._asked = first
            self._run(
                "opinions",
                lambda progress: examination.second_opinions(session.desk, first, progress=progress),
            )

    def _run(self, key: str, work: Callable[[Progress], object]) -> None:
        if earlier := self._jobs.get(key):
            earlier.abandon()
        self._jobs[key] = self._session.change(work, lane=Lane.FOLLOW_UP)


def reproduce_finding(session: Session, found: Examination) -> None:
    def tell(result: Reproduction) -> None:
        title = {
            True: "The finding is reproduced",
            False: "The finding differs",
            None: "Cannot be reproduced here",
        }
        inform(session.window, title[result.agrees], result.message)

    def start() -> None:
        session.jobs.run(
            "Reproducing", lambda progress: reproduce(session.desk, found.id, progress=progress), tell
        )

    unlock(session, [found.basis.questioned, *found.basis.scans], start)


def who_else(session: Session, item: Item) -> None:
    def go_to(writer: Writer) -> None:
        session.select(writer_id=writer.id, reference_id=0)

    def show(found: list[Lead]) -> None:
        if found:
            Leads(session, item, found, go_to)
        else:
            session.tell("No writer in the registry has references in use.", "warning")

    session.jobs.run(
        "Ranking the writers",
        lambda progress: leads.who_else(session.desk, item.scan, progress=progress),
        show,
    )
