"""One opinion for several items at once."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from sigdesk.casework import opinions
from sigdesk.casework.records import Opinion, Pair
from sigdesk.gui.controls.scale import OpinionInputs
from sigdesk.gui.controls.widgets import Part, action, column, label, push, row
from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.session.session import Session
from sigdesk.words import counted

_NAMED = 8


class SharedOpinion(QFrame):
    """What is typed stays while the selection changes, and is recorded only on request."""

    def __init__(self, session: Session, *above: Part) -> None:
        super().__init__()
        self._session = session
        self._pairs: Sequence[Pair] = ()
        self.setProperty("role", "card")
        self.setFixedWidth(380)
        self.heading, self.inputs = label(role="heading", wrap=True), OpinionInputs()
        self.inputs.concluded.connect(self._check)
        self.inputs.reasons.edited.connect(lambda _: self._check())
        self._record = action(self, "Record for the selection", self._ask, "Ctrl+Return")
        self.addAction(self._record)
        buttons = row(None, push(self._record, primary=True))
        self.setLayout(column(*above, self.heading, self.inputs, buttons, margin=10, grow=self.inputs))

    def present(self, pairs: Sequence[Pair], prompt: str) -> None:
        """`prompt` is shown while there are no pairs."""
        state = self._session.state
        unnamed = bool(state.case and state.case.for_review and not state.reviewer)
        self._pairs = () if state.locked or unnamed else pairs
        if unnamed:
            prompt = "First give your name, under Case ▸ Review as."
        elif state.locked:
            prompt = "No opinion can be changed now."
        if self._pairs and state.file:
            items = dict.fromkeys(item_id for item_id, _ in pairs)
            labels = [state.file.item(item_id).label for item_id in list(items)[: _NAMED + 1]]
            what = counted(len(items), "item") if len(items) > _NAMED else ", ".join(labels)
            names = state.writer_names
            who = " or ".join(dict.fromkeys(names.get(writer_id, "") for _, writer_id in pairs))
            prompt = f"Did {who} write {what}?"
        self.heading.setText(prompt)
        self._check()

    def _check(self) -> None:
        self._record.setEnabled(bool(self._pairs and self.inputs.conclusion))
        typed = self.inputs.reasons.toPlainText().strip()
        self._session.autosave.drafts[self] = typed and "An opinion typed for several items is not recorded."

    def _ask(self) -> None:
        state = self._session.state
        assert state.file
        seen = [state.file.opinion(*pair, state.reviewer) for pair in self._pairs]
        if count := sum(each.given for each in seen):
            question = (
                f"This replaces {counted(count, 'opinion')} already given. The earlier versions are kept."
            )
            confirm(self, "Replace opinions", question, "Replace", lambda: self._store(seen))
        else:
            self._store(seen)

    def _store(self, seen: list[Opinion]) -> None:
        session, reviewer = self._session, self._session.state.reviewer
        conclusion, reasons = self.inputs.conclusion, self.inputs.reasons.toPlainText()
        pairs = [(each.item_id, each.writer_id) for each in seen]

        def record(_: object) -> None:
            opinions.record_for_all(session.desk, pairs, conclusion, reasons, reviewer, seen)

        def recorded(_: None) -> None:
            session.notify(f"Recorded {counted(len(seen), 'opinion')}.")
            if (conclusion, reasons) == (self.inputs.conclusion, self.inputs.reasons.toPlainText()):
                self.inputs.display(None, "")
                self._check()

        session.change(record, recorded)
