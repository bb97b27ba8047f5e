"""Review, authorising, closing and reopening."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from sigdesk.casework import cases, closing, review
from sigdesk.casework.records import Case, Pair
from sigdesk.casework.review import Imported
from sigdesk.errors import SigDeskError
from sigdesk.gui.commands.custody import with_passphrase
from sigdesk.gui.commands.exporting import ARCHIVES
from sigdesk.gui.controls.fields import TextLine
from sigdesk.gui.controls.widgets import form, label
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.asking import Dialog, ask_text, confirm, listing
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View
from sigdesk.words import counted

_UNSETTLED = "These points are not settled. If you go on, that is recorded."


def review_as(session: Session, case: Case) -> None:
    question = "Opinions given in this window are recorded beside the examiner's, in this reviewer's name."
    if not case.for_review:
        question += " Leave it empty to go on as the examiner."

    def ask(name: str, problem: str = "") -> None:
        ask_text(
            session.window,
            "Review as",
            f"{problem} {question}".strip(),
            given,
            name,
            required=case.for_review,
        )

    def given(name: str) -> None:
        try:
            review.check_reviewer(case, name)
        except SigDeskError as error:
            ask(name, str(error))
        else:
            session.select(reviewer=name)

    ask(session.state.reviewer or case.details.reviewer)


def import_review(session: Session) -> None:
    def start(archive: Path, passphrase: str | None) -> None:
        session.change(
            lambda progress: review.import_review(session.desk, archive, passphrase, progress=progress),
            imported,
            title="Importing the review",
            lane=Lane.CASEWORK,
        )

    def imported(result: Imported) -> None:
        session.notify(f"Added {counted(len(result.added), 'opinion')} to case {result.case.details.number}.")
        for sentence in result.left_out:
            session.notify(sentence, "warning")
        session.open_case(result.case.id)
        session.go(View.REVIEW)

    if archive := files.choose_file(session.window, "The bundle that the reviewer returned", ARCHIVES):
        with_passphrase(session, archive, partial(start, archive))


def resolve(session: Session, case: Case, pairs: Sequence[Pair]) -> None:
    def store(text: str) -> None:
        session.change(lambda _: review.resolve(session.desk, case.id, pairs, text))

    ask_text(
        session.window, "Resolution", "How was the disagreement settled? This goes into the report.", store
    )


def authorise(session: Session, case: Case) -> None:
    def ask(concerns: list[str]) -> None:
        dialog = Dialog(session.window, "Authorise", "Authorise all the same" if concerns else "Authorise")
        name, on = TextLine(), TextLine()
        name.textChanged.connect(lambda text: dialog.confirm.setEnabled(bool(text.strip())))
        dialog.confirm.setEnabled(False)
        name.display(case.details.examiner)
        on.display(date.today().isoformat())
        dialog.accepted.connect(lambda: store(name.text(), on.text()))
        why = "The report is then no longer marked as a draft. Any later change to the case withdraws this."
        open_points = (
            [label(_UNSETTLED, "warning", wrap=True), *listing(concerns, "To settle")] if concerns else []
        )
        dialog.offer(label(why, wrap=True), *open_points, form({"Authorised by": name, "Date": on}))
        name.setFocus()

    def store(name: str, on: str) -> None:
        session.change(lambda _: closing.authorise(session.desk, case.id, name, on), lane=Lane.CASEWORK)

    _with_concerns(session, case, ask)


def close_case(session: Session, case: Case) -> None:
    def ask(concerns: list[str]) -> None:
        def close() -> None:
            session.change(
                lambda progress: closing.close(session.desk, case.id, bool(concerns), progress=progress),
                title="Closing the case",
                lane=Lane.CASEWORK,
            )

        question = (
            f"Lock case {case.details.number}? Reopening it takes a reason, which the next report gives."
        )
        if concerns:
            question += f"\n\n{_UNSETTLED}"
        verb = "Close all the same" if concerns else "Close case"
        confirm(session.window, "Close case", question, verb, close, lines=concerns)

    _with_concerns(session, case, ask)


def reopen(session: Session, case: Case) -> None:
    def store(reason: str) -> None:
        session.change(lambda _: closing.reopen(session.desk, case.id, reason))

    ask_text(
        session.window, "Reopen case", "Why is the case reopened? The next report gives the reason.", store
    )


def _with_concerns(session: Session, case: Case, then: Callable[[list[str]], object]) -> None:
    """Read afresh, after everything typed and every examination in hand."""

    def read(_: object) -> list[str]:
        return [concern.text for concern in cases.read(session.desk, case.id).concerns]

    session.work_started.emit()
    session.after_saving(lambda: session.jobs.run("Checking the case", read, then))
