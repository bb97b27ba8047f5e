"""Asks whose signatures these are, or whom to compare them with."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from sigdesk.casework.writers import all_writers
from sigdesk.gui.controls.search_list import SearchList
from sigdesk.gui.controls.widgets import Part, button, label, named
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session


class WriterChoice(Dialog):
    def __init__(
        self,
        session: Session,
        question: str,
        writers: dict[int, str],
        chosen: Callable[[int | str], object],
        may_be_new: bool,
        nobody: Callable[[], object] | None,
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
        beside: list[Part] = []
        if nobody:
            beside.append(undecided := button("No writer yet", self.discard))
            undecided.clicked.connect(lambda: nobody())
        self.offer(
            label(question, wrap=True), self.name, *([self.list] if writers else []), beside=(*beside, None)
        )
        self.name.setFocus()

    def _check(self, text: str) -> None:
        self._writer = self._known.get(text.strip().casefold(), text.strip())
        known = isinstance(self._writer, int)
        self.confirm.setEnabled(known or (self._may_be_new and bool(text.strip())))
        self.confirm.setText("Create writer" if self._may_be_new and not known else "Continue")


def ask_writer(
    session: Session,
    question: str,
    chosen: Callable[[int | str], object],
    *,
    may_be_new: bool,
    nobody: Callable[[], object] | None = None,
) -> None:
    """`chosen` gets a writer's id, or the name of a new one. With `nobody`, the answer may be put off."""

    def ask(names: dict[int, str]) -> None:
        if nobody and not names:
            nobody()
        else:
            WriterChoice(session, question, names, chosen, may_be_new, nobody)

    def listed(_: object) -> dict[int, str]:
        return {each.id: each.name for each in all_writers(session.desk) if may_be_new or each.references}

    session.jobs.run("", listed, ask, lane=Lane.LISTS)
