"""Asks whose signatures these are, or whom to compare them with."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from sigdesk.gui.controls.search_list import SearchList
from sigdesk.gui.controls.widgets import label, named
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.session import Session


class WriterChoice(Dialog):
    def __init__(
        self,
        session: Session,
        question: str,
        writers: dict[int, str],
        chosen: Callable[[int | str], object],
        may_be_new: bool,
    ) -> None:
        super().__init__(session.window, "Which writer?", "Continue")
        self._known = {name.casefold(): writer_id for writer_id, name in writers.items()}
        self._may_be_new = may_be_new
        self.name = named(QLineEdit(placeholderText="Name"), "Writer's name")
        self.list = SearchList("Writers")
        self.list.fill(writers)
        self.name.textEdited.connect(self.list.search)
        self.name.textChanged.connect(self._check)
        self.list.chosen.connect(lambda writer_id: self.name.setText(writers[writer_id]))
        self.list.doubleClicked.connect(lambda _: self.confirm.click())
        self.accepted.connect(lambda: chosen(self._writer))
        self._check("")
        self.offer(label(question, wrap=True), self.name, *([self.list] if writers else []))
        self.name.setFocus()

    def _check(self, text: str) -> None:
        self._writer = self._known.get(text.strip().casefold(), text.strip())
        known = isinstance(self._writer, int)
        self.confirm.setEnabled(known or (self._may_be_new and bool(text.strip())))
        self.confirm.setText("Create writer" if self._may_be_new and not known else "Continue")


def ask_writer(
    session: Session, question: str, chosen: Callable[[int | str], object], *, may_be_new: bool
) -> None:
    """`chosen` gets a writer's id, or the name of a new one."""

    def ask(writers: dict[int, str]) -> None:
        if writers or may_be_new:
            WriterChoice(session, question, writers, chosen, may_be_new)
        else:
            session.notify(
                "There is nothing to compare it with yet. First drop known signatures on References.",
                "warning",
            )

    desk = session.desk
    session.jobs.run(
        "",
        lambda _: {each.id: each.name for each in desk.writers.all() if may_be_new or each.references},
        ask,
    )
