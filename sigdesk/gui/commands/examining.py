"""Examining a case's items, and what follows a verdict."""

from collections.abc import Sequence
from functools import partial

from sigdesk.casework import examination, leads, opinions
from sigdesk.casework.leads import Lead
from sigdesk.casework.records import Case, Examination, Item, Pair, Shown, Writer
from sigdesk.casework.reproduction import Reproduction, reproduce
from sigdesk.errors import SigDeskError
from sigdesk.gui.commands.originals import unlock
from sigdesk.gui.controls.table import Selecting
from sigdesk.gui.dialogs.asking import Dialog, confirm, inform
from sigdesk.gui.dialogs.leads import Leads
from sigdesk.gui.dialogs.writer import ask_writer
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.tables import picture_table, pictured
from sigdesk.gui.session.views import View
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.progress import Progress
from sigdesk.words import counted


def examine_again(session: Session, chosen: list[Item]) -> None:
    examine_pairs(session, [(item, session.focus.writer_id) for item in chosen], session.focus.method)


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


def examine_outstanding(session: Session, case: Case) -> None:
    """Every pair of the case that lacks a current finding."""

    def work(progress: Progress) -> int:
        return sum(1 for _ in examination.examine_case(session.desk, case.id, progress=progress))

    def start() -> None:
        session.change(work, done, title="Examining", lane=Lane.CASEWORK)

    def done(count: int) -> None:
        session.notify(f"Made {counted(count, 'finding')}.")

    session.work_started.emit()
    session.after_saving(start)


def compare_with(session: Session, chosen: Sequence[Item]) -> None:
    """Asks for a further writer, and examines these items against them."""

    def compare(writer_id: int | str) -> None:
        assert isinstance(writer_id, int)
        examine_pairs(session, [(item, writer_id) for item in chosen])

    question = f"Compare {counted(len(chosen), 'item')} with whom? Every finding goes into the report."
    ask_writer(session, question, compare, may_be_new=False)


def show_knowns(session: Session, item: Item) -> None:
    session.select(studied=session.focus.studied | {item.id})


def reveal(session: Session, pair: Pair) -> None:
    def agreed() -> None:
        session.change(lambda _: opinions.reveal(session.desk, [pair], Shown.ASKED))

    question = (
        "Show the program's result before your opinion is recorded? This is logged, and the report will say "
        "that your opinion came after it."
    )
    confirm(session.window, "Show the result", question, "Show result", lambda: session.after_saving(agreed))


def examine_all(session: Session, chosen: list[Item]) -> None:
    name = session.state.writer.name if session.state.writer else ""
    question = (
        f"Examine all {len(chosen)} items of this case against {name}? Every finding goes into the report."
    )
    confirm(session.window, "Examine all", question, "Examine", lambda: examine_again(session, chosen))


def use_method(session: Session, method: str) -> None:
    session.select(method=method)
    state = session.state
    if (
        state.item
        and state.examinable
        and not (session.loading or state.hidden or state.leading(state.item, method))
    ):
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


def set_beside(session: Session, item: Item) -> None:
    """Asks for another questioned item, to take the reference's place on the bench."""

    def show() -> None:
        session.select(other_item_id=others[table.current or 0].id)
        session.go(View.SIDE_BY_SIDE)

    others = [each for each in session.state.items if each.id != item.id]
    dialog = Dialog(session.window, f"Set {item.label} beside which item?", "Side by side")
    table = picture_table(session, "Other items", ("Item", "File"), Selecting.ROW)
    table.fill([(pictured(each), each.scan.name) for each in others], 0)
    table.doubleClicked.connect(lambda _: dialog.accept())
    dialog.accepted.connect(show)
    dialog.resize(480, 440)
    dialog.offer(table)
