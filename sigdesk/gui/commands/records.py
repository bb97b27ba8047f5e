"""Creating and deleting cases, and setting aside or removing what they and the writers hold."""

from sigdesk.gui.commands.erasing import erase
from sigdesk.gui.dialogs.asking import ask_text
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.registry.records import Case, CaseDetails, Item, Reference


def new_case(session: Session) -> None:
    def add(number: str) -> None:
        session.change(lambda _: session.desk.cases.add(CaseDetails(number)), added)

    def added(case: Case) -> None:
        session.open_case(case.id, session.focus.writer_id)
        session.go(View.CASE)

    ask_text(session.window, "New case", "Case number:", add)


def delete_case(session: Session, case: Case) -> None:
    number = case.details.number
    question = (
        f"Delete case {number} with all its questioned items, findings and opinions? This cannot be undone."
    )
    erase(
        session,
        "Delete case",
        question,
        lambda: session.desk.cases.delete(case.id),
        f"Deleted case {number}.",
    )


def remove_item(session: Session, item: Item) -> None:
    question = (
        f"Remove {item.label} ({item.scan.name}) and its findings from the case? "
        "Their results stay in the audit trail, which the report prints."
    )
    erase(
        session, "Remove item", question, lambda: session.desk.items.remove(item.id), f"Removed {item.label}."
    )


def remove_reference(session: Session, reference: Reference) -> None:
    def remove() -> None:
        session.desk.references.remove(reference.id)

    question = f"Remove {reference.label} ({reference.scan.name}) and erase its image from the registry?"
    erase(session, "Remove reference", question, remove, f"Removed {reference.label}.")


def set_aside(session: Session, reference: Reference) -> None:
    def store(reason: str) -> None:
        session.change(lambda _: session.desk.references.set_aside(reference.id, reason))

    question = f"Why should {reference.label} not be used? The reason goes into the report."
    ask_text(session.window, "Set aside", question, store, reference.set_aside)


def reinstate(session: Session, reference: Reference) -> None:
    session.change(lambda _: session.desk.references.reinstate(reference.id))
