"""Adding references, and creating, renaming and deleting writers."""

from functools import partial

from sigdesk.casework import enrollment, writers
from sigdesk.casework.enrollment import AlreadyQuestioned, Enrollment
from sigdesk.casework.intake import Incoming
from sigdesk.casework.records import Writer
from sigdesk.errors import SigDeskError
from sigdesk.gui.commands.erasing import erase
from sigdesk.gui.commands.receiving import Reception
from sigdesk.gui.controls.drops import Offer
from sigdesk.gui.dialogs.asking import ask_text, confirm
from sigdesk.gui.dialogs.writer import ask_writer
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.progress import Progress
from sigdesk.words import counted


def enroll(session: Session, offer: Offer, forged: bool = False) -> None:
    def receive(writer: int | str) -> None:
        Reception(session, offer, lambda files: _store(session, writer, files, forged), all_or_nothing=True)

    if not offer:
        return
    session.work_started.emit()
    if session.focus.writer_id:
        receive(session.focus.writer_id)
    else:
        question = (
            "Whose signature do these forgeries imitate?" if forged else "Whose known signatures are these?"
        )
        ask_writer(session, question, receive, may_be_new=True)


def _store(
    session: Session, writer: int | str, files: list[Incoming], forged: bool, confirmed: bool = False
) -> None:
    """`writer` is an id, or the name of one who may be new."""
    desk = session.desk

    def work(progress: Progress) -> Enrollment:
        name = writer if isinstance(writer, str) else writers.get(desk, writer).name
        return enrollment.enroll(desk, name, files, forged, confirmed, progress=progress)

    def done(result: Enrollment) -> None:
        kind = ("known forgery", "known forgeries") if forged else ("reference", "references")
        session.notify(f"Added {counted(len(result.added), *kind)} for {result.writer.name}.")
        for name in result.duplicates:
            session.notify(f"{name} was already enrolled, so it was not added again.", "warning")
        for note in result.notes:
            session.notify(note, "warning")
        session.select(writer_id=session.focus.writer_id or result.writer.id)
        session.refresh()

    def failed(error: SigDeskError) -> None:
        if isinstance(error, AlreadyQuestioned):
            question = f"{error}\n\nAs a reference it would be compared with itself. Enroll it all the same?"
            confirm(
                session.window,
                "A questioned item",
                question,
                "Enroll",
                lambda: _store(session, writer, files, forged, True),
            )
        else:
            session.notify(str(error), "error")
            session.notify("Nothing was enrolled.")

    session.jobs.run("Enrolling", work, done, failed)


def new_writer(session: Session) -> None:
    def add(name: str) -> None:
        session.change(lambda _: writers.add(session.desk, name), added)

    def added(writer: Writer) -> None:
        session.select(writer_id=writer.id)
        session.go(View.EXAMINATION)

    ask_text(session.window, "New writer", "Name of the person whose known signatures you will add:", add)


def rename_writer(session: Session, writer: Writer) -> None:
    def rename(name: str) -> None:
        session.change(lambda _: writers.rename(session.desk, writer.id, name))

    ask_text(session.window, "Rename writer", "Name:", rename, writer.name)


def delete_writer(session: Session, writer: Writer) -> None:
    question = partial(writers.deletion_warning, session.desk, writer.id)
    work = partial(writers.delete, session.desk, writer.id)
    erase(session, "Delete writer", question, work, f"Deleted {writer.name}.")
