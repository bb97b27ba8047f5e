"""Creating and deleting cases, and setting aside or removing what they and the writers hold."""

from functools import partial

from sigdesk.casework import cases, items, writers
from sigdesk.casework.records import Case, Item, Laboratory, Reference
from sigdesk.gui.commands.erasing import erase
from sigdesk.gui.dialogs.asking import ask_text
from sigdesk.gui.dialogs.laboratory import LaboratoryDialog
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View


def new_case(session: Session) -> None:
    def add(number: str) -> None:
        session.change(lambda _: cases.open_case(session.desk, number), added)

    def added(case: Case) -> None:
        session.open_case(case.id, session.focus.writer_id)
        session.go(View.CASE)

    ask_text(session.window, "New case", "Case number:", add)


def delete_case(session: Session, case: Case) -> None:
    question = partial(cases.deletion_warning, session.desk, case.id)
    work = partial(cases.delete, session.desk, case.id)
    erase(session, "Delete case", question, work, f"Deleted case {case.details.number}.")


def remove_item(session: Session, item: Item) -> None:
    question = partial(items.removal_warning, session.desk, item.id)
    work = partial(items.remove, session.desk, item.id)
    erase(session, "Remove item", question, work, f"Removed {item.label}.")


def remove_reference(session: Session, reference: Reference) -> None:
    question = partial(writers.removal_warning, session.desk, reference.id)
    work = partial(writers.remove_reference, session.desk, reference.id)
    erase(session, "Remove reference", question, work, f"Removed {reference.label}.")


def set_aside(session: Session, reference: Reference) -> None:
    def store(reason: str) -> None:
        session.change(lambda _: writers.set_aside(session.desk, reference.id, reason))

    question = f"Why should {reference.label} not be used? The reason goes into the report."
    ask_text(session.window, "Set aside", question, store, reference.set_aside)


def reinstate(session: Session, reference: Reference) -> None:
    session.change(lambda _: writers.reinstate(session.desk, reference.id))


def edit_laboratory(session: Session) -> None:
    def ask(stored: Laboratory) -> None:
        LaboratoryDialog(session, stored)

    session.jobs.run("", lambda _: cases.laboratory(session.desk), ask, lane=Lane.SAVE)
