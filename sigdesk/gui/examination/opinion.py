"""The examiner's own opinion of the item on screen. The program never fills it in."""

from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit

from sigdesk.casework.desk import Desk
from sigdesk.gui.controls.widgets import Choice, Line, column, named, row
from sigdesk.gui.session.autosave import Autosave
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.registry.records import Conclusion, Opinion

_CHOICES = (None, *Conclusion)


class OpinionPane(Pane[Opinion]):
    lane = Lane.SAVE  # read only after what was typed has been written

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._opinion: Opinion | None = None
        self._autosave = Autosave(session)
        self.heading = Line(role="heading")
        self.conclusion = Choice("Conclusion on the SWGDOC scale")
        self.conclusion.addItems([(choice or "no opinion given").capitalize() for choice in _CHOICES])
        self.reasons = named(QPlainTextEdit(placeholderText="Your reasons", tabChangesFocus=True), "Reasons")
        self.conclusion.currentIndexChanged.connect(lambda _: self._typed())
        self.reasons.textChanged.connect(self._typed)
        note = Line("Yours alone, on the SWGDOC scale. It goes into the report.", "muted")
        self.setLayout(
            column(
                self.heading,
                self.conclusion,
                self.reasons,
                row(note, self._autosave.status, grow=note),
                margin=8,
            )
        )

    def request(self, state: State) -> Request[Opinion] | str:
        if not state.item or not state.writer:
            return "Choose a questioned item and a writer."
        self.heading.setText(f"Did {state.writer.name} write {state.item.label}?")
        return Request(_stored, (state.item.id, state.writer.id))

    def present(self, content: Opinion) -> None:
        self.conclusion.setCurrentIndex(_CHOICES.index(content.conclusion))
        self.reasons.setPlainText(content.reasons)
        self._opinion = content
        self.conclusion.setEnabled(True)
        self.reasons.setEnabled(True)

    def empty(self, message: str) -> None:
        self._autosave.flush()
        self._opinion = None
        self.conclusion.setCurrentIndex(0)
        self.reasons.clear()
        self.conclusion.setEnabled(False)
        self.reasons.setEnabled(False)
        if message:
            self.heading.setText(message)

    def _typed(self) -> None:
        if self._opinion:
            conclusion, desk = _CHOICES[self.conclusion.currentIndex()], self.session.desk
            opinion = replace(self._opinion, conclusion=conclusion, reasons=self.reasons.toPlainText())
            self._autosave.later((opinion.item_id, opinion.writer_id), lambda: desk.opinions.save(opinion))


def _stored(desk: Desk, item_id: int, writer_id: int) -> Opinion:
    return desk.opinions.get(item_id, writer_id)
