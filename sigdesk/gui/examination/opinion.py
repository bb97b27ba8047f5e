"""The examiner's own opinion of the item on screen. The program never fills it in."""

from dataclasses import replace
from functools import partial

from sigdesk.casework import opinions
from sigdesk.casework.records import Opinion, Timing
from sigdesk.gui.commands.reviewing import review_as
from sigdesk.gui.controls.scale import OpinionInputs
from sigdesk.gui.controls.times import local_time
from sigdesk.gui.controls.widgets import Line, action, button, column, label, menu_tool, push, row, scrolling
from sigdesk.gui.dialogs.asking import inform
from sigdesk.gui.session.autosave import Edit
from sigdesk.gui.session.pane import Follower
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

_TIMINGS = {Timing.BEFORE: ", before the result was shown", Timing.AFTER: ", after the result was shown"}


class OpinionPane(Follower):
    """What is typed is recorded on request, or on leaving the item or the writer."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stored: Opinion | None = None
        self.heading, self.inputs = Line(role="heading"), OpinionInputs()
        self.caution, self.history = label(role="warning", wrap=True), label(role="muted", wrap=True)
        self.inputs.concluded.connect(self._concluded)
        self.inputs.reasons.edited.connect(lambda _: self._edited())
        self._record = action(self, "Record", self._record_now, "Ctrl+S")
        self._onward = action(self, "Record and next", self._record_and_go_on, "Ctrl+Return")
        self._earlier = action(self, "Earlier versions", self._list_versions)
        self._withdraw = action(self, "Withdraw this opinion", self._clear)
        self.addActions([self._record, self._onward])
        self._same_reasons = button("Keep the earlier reasons", self._keep_reasons)
        self._give_name = button("Give your name…", self._ask_name, primary=True)
        more = menu_tool("More about this opinion", [self._earlier, self._withdraw])
        buttons = row(
            self._same_reasons, self._give_name, None, push(self._record), push(self._onward), spacing=4
        )
        body = column(
            row(self.heading, more, grow=self.heading),
            self.caution,
            self.inputs,
            self.history,
            spacing=4,
            grow=self.inputs,
        )
        self.setLayout(column(scrolling(body, "Your opinion"), buttons, margin=8, spacing=4))
        session.autosave.changed.connect(self.sync)

    def follow(self, state: State) -> None:
        unnamed = bool(state.case and state.case.for_review and not state.reviewer)
        self._give_name.setVisible(unnamed)
        if not (state.file and state.item and state.writer):
            self._present(None, "Choose a questioned item and a writer.")
        elif unnamed:
            self._present(None, "You are reviewing this case.")
        else:
            stored = state.file.opinion(state.item.id, state.writer.id, state.reviewer)
            self._present(stored, f"Did {state.writer.name} write {state.item.label}?")

    def _present(self, stored: Opinion | None, heading: str) -> None:
        state, self._stored = self.session.state, stored
        stored = stored or Opinion(0, 0)
        shown = self.session.autosave.current(_key(stored), stored)
        editable = self._stored is not None and not (state.locked or state.alone)
        changed = self.session.autosave.holds(_key(stored))
        self.heading.setText(heading)
        self.inputs.display(shown.conclusion, shown.reasons)
        self.inputs.setEnabled(editable)
        self.caution.setText("Show the knowns first." if state.alone and self._stored else stored.stale)
        self.caution.setVisible(bool(self.caution.text()))
        self.history.setText(_history(state, stored))
        self._same_reasons.setVisible(changed and bool(stored.reasons) and not shown.reasons)
        self._record.setEnabled(editable and (changed or bool(stored.stale)))
        self._onward.setEnabled(editable and shown.given)
        self._withdraw.setEnabled(editable and shown.given)
        self._earlier.setEnabled(bool(state.file and stored.id and state.file.earlier(stored)))

    def _concluded(self) -> None:
        """Reasons given for one conclusion never pass to another unasked."""
        stored, inputs = self._stored, self.inputs
        if stored and stored.conclusion:
            if inputs.conclusion is not stored.conclusion and inputs.reasons.toPlainText() == stored.reasons:
                inputs.reasons.display("")
            elif inputs.conclusion is stored.conclusion and not inputs.reasons.toPlainText():
                inputs.reasons.display(stored.reasons)
        self._edited()

    def _edited(self) -> None:
        if stored := self._stored:
            opinion = replace(
                stored, conclusion=self.inputs.conclusion, reasons=self.inputs.reasons.toPlainText()
            )
            write, text = partial(opinions.record, self.session.desk), f"{self.heading.text()} {opinion.text}"
            self.session.autosave.later(_key(stored), Edit(opinion, stored, write, text, deliberate=True))

    def _keep_reasons(self) -> None:
        self.inputs.reasons.setPlainText(self._stored.reasons if self._stored else "")

    def _clear(self) -> None:
        self.inputs.display(None, "")
        self._record_now()

    def _record_now(self) -> None:
        self._edited()  # also when nothing was typed: that renews a stale opinion
        self.session.autosave.flush()

    def _record_and_go_on(self) -> None:
        session, state = self.session, self.session.state
        if self._record.isEnabled():
            self._record_now()
        if state.file and state.pair:
            pairs = sorted(state.file.pairs, key=lambda pair: (pair <= state.pair, pair))  # type: ignore[operator]
            given = (
                (pair, state.file.opinion(*pair, state.reviewer)) for pair in pairs if pair != state.pair
            )
            if following := next((pair for pair, each in given if each.stale or not each.conclusion), None):
                session.open_pair(following)
            else:
                session.notify("Every other comparison in this case has an opinion.")

    def _list_versions(self) -> None:
        if self._stored and (file := self.session.state.file):
            lines = [f"{_when(each)}\n{each.text or '(withdrawn)'}\n" for each in file.earlier(self._stored)]
            inform(self, "Earlier versions", "", lines)

    def _ask_name(self) -> None:
        if case := self.session.state.case:
            review_as(self.session, case)


def _key(opinion: Opinion) -> object:
    return Opinion, opinion.item_id, opinion.writer_id, opinion.reviewer


def _when(opinion: Opinion) -> str:
    return f"Recorded {local_time(opinion.made)}".strip() + f"{_TIMINGS.get(opinion.timing, '')}."


def _history(state: State, stored: Opinion) -> str:
    if not (state.file and stored.given):
        return "Yours alone, on the SWGDOC scale. It goes into the report."
    reviews = () if state.reviewer else state.file.reviews(stored.item_id, stored.writer_id)
    return " ".join(
        [
            _when(stored),
            *(f"Reviewer {each.reviewer}: {each.conclusion}." for each in reviews if each.conclusion),
        ]
    )
