"""The case's particulars and notes, saved as they are typed."""

from functools import partial

from sigdesk.casework import cases
from sigdesk.casework.records import CaseDetails
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.commands.exporting import despite_hidden
from sigdesk.gui.controls.fields import Field, TextBox, TextLine, Tick
from sigdesk.gui.controls.widgets import column, form, label, named, push, row, scrolling
from sigdesk.gui.dialogs.laboratory import OPINION_FIRST
from sigdesk.gui.pages.messages import NO_CASE
from sigdesk.gui.session.autosave import Edit
from sigdesk.gui.session.binding import Binding
from sigdesk.gui.session.pane import Follower
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

_PARTICULARS = {
    "title": "Title",
    "customer": "Customer",
    "submitter": "Submitter",
    "received_on": "Received on",
    "examined_on": "Examined on",
    "examiner": "Examiner",
    "reviewer": "Reviewer",
    "laboratory": "Laboratory",
    "laboratory_address": "Its address",
}
_TEXTS = {"request": "Request", "deviations": "Deviations from the method", "notes": "Notes for the report"}
_BENCH_NOTES = "Bench notes, private and never printed"


class CasePage(Follower):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._case_id = 0
        self.message = label(role="muted", wrap=True)
        self.number, self.bench_notes = TextLine(), named(TextBox(), _BENCH_NOTES)
        self.fields: dict[str, Field] = {name: TextLine() for name in _PARTICULARS}
        self.fields |= {name: named(TextBox(), text) for name, text in _TEXTS.items()}
        self.fields["laboratory_address"] = TextBox()
        self.opinion_first = Tick(OPINION_FIRST)
        self.opinion_first.edited.connect(self._set_opinion_first)
        self._binding = Binding(session, self.fields)
        # Half a number may be another case's, so the number alone waits until it is finished.
        self.number.editingFinished.connect(self._renumber)
        session.save_requested.connect(self._renumber)
        self.bench_notes.edited.connect(self._note)
        particulars = form(
            {"Case number": self.number, **{text: self.fields[name] for name, text in _PARTICULARS.items()}}
        )
        boxes = (*(self.fields[name] for name in _TEXTS), self.bench_notes)
        texts = column(
            *(part for box in boxes for part in (label(box.accessibleName(), "section"), box)), spacing=3
        )
        body = row(column(particulars, self.opinion_first), texts, spacing=24)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        top = row(self.message, push(actions.laboratory), grow=self.message)
        self.setLayout(column(top, scrolling(body, "Case details"), margin=6))

    def follow(self, state: State) -> None:
        case = state.case
        if not self.number.isModified() or (case and case.id) != self._case_id:
            self.number.display(case.details.number if case else "")
        self._case_id = case.id if case else 0
        self.bench_notes.display(
            self.session.autosave.current((_BENCH_NOTES, self._case_id), state.bench_notes)
        )
        self.opinion_first.display(bool(case and case.details.opinion_first))
        for field in (self.number, self.bench_notes, self.opinion_first):
            field.setEnabled(case is not None and not state.locked)
        if case is None:
            self.message.setText(NO_CASE)
            self._binding.empty()
            return
        draft = "This is a draft until you give it a number of your own. " * case.draft
        self.message.setText(f"{draft}All but the bench notes go into the report.")
        write = partial(cases.edit_details, self.session.desk, case.id)
        self._binding.present((CaseDetails, case.id), [case.details], case, write, state.locked)

    def _note(self, text: str) -> None:
        write = partial(cases.save_bench_notes, self.session.desk, self._case_id)
        edit = Edit(text, self.session.state.bench_notes, write, f"Bench notes: {text}")
        self.session.autosave.later((_BENCH_NOTES, self._case_id), edit)

    def _set_opinion_first(self, wanted: bool) -> None:
        def store() -> None:
            session.change(lambda _: cases.edit_details(session.desk, case_id, {"opinion_first": wanted}))

        session, case_id = self.session, self._case_id
        if wanted:
            store()
        else:
            self.opinion_first.display(True)  # until it is agreed and stored
            despite_hidden(session, "Turning this off", store)

    def _renumber(self) -> None:
        session, case_id, number = self.session, self._case_id, self.number.text()
        if self.number.isModified() and case_id:
            self.number.setModified(False)
            seen = session.state.case
            session.change(lambda _: cases.edit_details(session.desk, case_id, {"number": number}, seen))
