"""The case's particulars and notes, saved as they are typed."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from sigdesk.casework.desk import Desk
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import column, form, label, panel, row
from sigdesk.gui.session.autosave import Autosave
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.registry.records import Case

_FIELDS = {
    "number": "Case number",
    "title": "Title",
    "laboratory": "Laboratory",
    "examiner": "Examiner",
    "reviewer": "Reviewer",
    "submitter": "Submitter",
    "received_on": "Received on",
    "examined_on": "Examined on",
}
NO_CASE = (
    "No case is open. Choose one in the sidebar, create one, or drop a questioned signature to start a draft."
)


class CasePage(Pane[Case]):
    lane = Lane.SAVE  # read only after what was typed has been written

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._case_id = 0
        self._autosave = Autosave(session)
        self.message = label(role="muted", wrap=True)
        self.fields = {name: QLineEdit() for name in _FIELDS}
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        for name, field in self.fields.items():
            if name != "number":
                field.textEdited.connect(partial(self._typed, name))
        self.notes.textChanged.connect(lambda: self._typed("notes", self.notes.toPlainText()))
        # Half a number may be another case's, so the number alone waits until it is finished.
        self.fields["number"].editingFinished.connect(self._renumber)
        session.save_requested.connect(self._renumber)
        self._form = panel(
            form({**{_FIELDS[name]: field for name, field in self.fields.items()}, "Notes": self.notes})
        )
        self._form.setMaximumWidth(760)
        self.setLayout(
            column(
                row(self.message, self._autosave.status, grow=self.message),
                self._form,
                margin=10,
                grow=self._form,
            )
        )

    def request(self, state: State) -> Request[Case] | str:
        draft = (
            "This is a draft until you give it a number of your own. "
            if state.case and state.case.draft
            else ""
        )
        self.message.setText(f"{draft}These details go into the report." if state.case else NO_CASE)
        return Request(_stored, (state.case.id,)) if state.case else NO_CASE

    def present(self, content: Case) -> None:
        for name, field in self.fields.items():
            field.setText(getattr(content.details, name))
        self.notes.setPlainText(content.details.notes)
        self._case_id = content.id
        self._form.setEnabled(True)

    def empty(self, message: str) -> None:
        self._case_id = 0
        self._form.setEnabled(False)
        self.notes.clear()
        for field in self.fields.values():
            field.clear()

    def _typed(self, name: str, text: str) -> None:
        if self._case_id:
            self._autosave.later(
                (self._case_id, name), partial(_update, self.session.desk, self._case_id, name, text)
            )

    def _renumber(self) -> None:
        field, case_id = self.fields["number"], self._case_id
        if field.isModified() and case_id:
            field.setModified(False)
            number = field.text()
            saving = self.session.change(lambda _: _update(self.session.desk, case_id, "number", number))
            saving.ended.connect(lambda: self.session.when_loaded(self._show_number))

    def _show_number(self) -> None:
        case = self.session.state.case
        if case and case.id == self._case_id and not self.fields["number"].isModified():
            self.fields["number"].setText(case.details.number)


def _stored(desk: Desk, case_id: int) -> Case:
    return desk.cases.get(case_id)


def _update(desk: Desk, case_id: int, name: str, text: str) -> None:
    desk.cases.update(case_id, replace(desk.cases.get(case_id).details, **{name: text}))
