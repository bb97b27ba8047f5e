"""The laboratory's details, typed once and given to each new case."""

from dataclasses import asdict
from functools import partial
from typing import Any

from sigdesk.casework import cases
from sigdesk.casework.records import Laboratory
from sigdesk.gui.controls.fields import Field, TextBox, TextLine, Tick
from sigdesk.gui.controls.widgets import form, label
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.autosave import Edit
from sigdesk.gui.session.session import Session

OPINION_FIRST = "Opinion first: hide each result until my opinion is recorded"


class LaboratoryDialog(Dialog):
    def __init__(self, session: Session, stored: Laboratory) -> None:
        super().__init__(session.window, "Laboratory details", "Save")
        self._session, self._stored = session, stored
        self._changes: dict[str, Any] = {}
        named: dict[str, Field] = {"Name": TextLine(), "Address": TextBox(), "Examiner": TextLine()}
        self.fields = {name.lower(): field for name, field in named.items()}
        self.fields["opinion_first"] = opinion_first = Tick(OPINION_FIRST)
        for name, value in asdict(stored).items():
            self.fields[name].display(value)
            self.fields[name].edited.connect(partial(self._changes.__setitem__, name))
        note = label(
            "Each new case starts with these. Cases already open keep their own.", "muted", wrap=True
        )
        self.offer(note, form(named), opinion_first)
        self.fields["name"].setFocus()

    def at_stake(self) -> str:
        return "The laboratory's details have not been saved." if self._changes else ""

    def submit(self) -> None:
        write, changes = partial(cases.edit_laboratory, self._session.desk), dict(self._changes)
        if changes:
            text = "\n".join(f"Laboratory {name}: {value}" for name, value in changes.items())
            self._session.autosave.later(Laboratory, Edit(changes, self._stored, write, text))
            self._session.autosave.flush()
        self.accept()
