"""The verdict on the chosen item, its strength in number and words, and anything that qualifies it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from sigdesk.findings.wording import superimposed
from sigdesk.gui.commands import examining
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.verdicts import STYLES
from sigdesk.gui.controls.widgets import (
    Choice,
    Line,
    Symbol,
    button,
    column,
    label,
    push,
    restyle,
    row,
)
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.views import View
from sigdesk.methods.verifier import DEFAULT_METHOD, METHODS


class Banner(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._presses = self._item_id = 0
        self.setProperty("role", "card")
        self._symbol = Symbol(32)
        self.headline, self.subject = label(role="title"), Line(role="muted")
        self.statement, self.caution = label(wrap=True), label(role="warning", wrap=True)
        self.statement.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.examine = push(actions.examine, primary=True)
        self.show_knowns, self.reveal = push(actions.show_knowns, primary=True), push(actions.reveal)
        self.groups = button("Show the groups", lambda: session.go(View.REFERENCES))
        self.overlay = button("Show overlay", self._show_overlay, "layers-outline")
        self.method = Choice("Method")
        for method in METHODS:
            self.method.addItem(f"{method} (default)" if method == DEFAULT_METHOD else method)
        self.method.setToolTip("Every finding is kept and reported, whichever method made it.")
        self.method.activated.connect(lambda position: examining.use_method(session, METHODS[position]))
        buttons = (self.groups, self.overlay, self.examine, self.show_knowns, self.reveal)
        heading = row(
            self.headline, self.subject, *buttons, self.method, push(actions.who_else), grow=self.subject
        )
        words = column(heading, self.statement, self.caution, spacing=0)
        layout = row(self._symbol, words, spacing=10, grow=words)
        layout.setContentsMargins(12, 6, 12, 6)
        self.setLayout(layout)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        state = self._session.state
        examination, twins = state.examination, state.twins(state.item)
        if state.item and state.item.id != self._item_id:
            self._presses, self._item_id = 0, state.item.id
        if examination and state.item:
            symbol, tone = STYLES[examination.finding.verdict]
            self.headline.setText(examination.headline)
            self.statement.setText(examination.finding.statement)
        else:
            symbol, tone = "signature-freehand", "muted"
            headline, statement = _next_step(state)
            self.headline.setText(headline)
            self.statement.setText(statement)
        against = f" against {state.writer.name}" if state.writer else ""
        self.subject.setText(state.item.label + against * (not state.alone) if state.item else "")
        current = examination and examination.is_current
        by_this_method = examination and examination.finding.method == state.focus.method
        tone = tone if current else "muted"  # it keeps its words but loses its colour
        self._symbol.present(symbol, tone)
        restyle(self, "copy" if twins else tone)
        restyle(self.headline, tone)
        self.caution.setText(" ".join(_cautions(state)))
        self.caution.setVisible(bool(self.caution.text()))
        self.examine.setVisible(state.examinable and not (state.hidden or (current and by_this_method)))
        self.show_knowns.setVisible(state.alone and bool(state.references))
        self.reveal.setVisible(state.hidden and not state.alone)
        self.groups.setVisible(bool(examination and examination.finding.one_group))
        self.method.setEnabled(not state.hidden)
        self.examine.setText("Examine again" if examination else "Examine")
        self.overlay.setVisible(bool((examination and examination.copied_reference) or twins))
        self.method.setCurrentIndex(METHODS.index(state.focus.method))
        self.setAccessibleName(
            ". ".join(each.text() for each in (self.subject, self.headline, self.statement, self.caution))
        )

    def _show_overlay(self) -> None:
        """Each press moves on to the next thing that the item superimposes on."""
        state = self._session.state
        copied = state.examination and state.examination.copied_reference
        others = [*([0] if copied else []), *(twin.id for twin in state.twins(state.item))]
        self._session.select(reference_id=0, other_item_id=others[self._presses % len(others)])
        self._presses += 1
        self._session.go(View.LIGHT_TABLE)


def _next_step(state: State) -> tuple[str, str]:
    if not state.item:
        return "No questioned signature yet", "Drop, paste or open one to see what the comparison supports."
    if state.alone:
        return "The item alone", "Assess it on the worksheet before you see any known signature."
    if state.hidden and state.in_use:
        return "Your opinion first", "The program's result stays hidden until your opinion is recorded."
    if not state.writer:
        return (
            "No writer chosen",
            "Drop known signatures on References, or choose a writer in the sidebar.",
        )
    if not state.in_use:
        return (
            "Nothing to compare with",
            f"{state.writer.name} has no references in use.",
        )
    return (
        "Not examined",
        f"There is no {state.focus.method} finding against {state.writer.name}.",
    )


def _cautions(state: State) -> list[str]:
    cautions = [each.sentence for each in state.examination.drawbacks] if state.examination else []
    if state.examination and (method := state.examination.finding.method) != DEFAULT_METHOD:
        cautions.append(
            f"This is a second opinion, by {method}; a current finding by {DEFAULT_METHOD} leads."
        )
    twins = [twin.label for twin in state.twins(state.item)]
    if twins:
        listed = ", ".join(twins[:8]) + (f" and {len(twins) - 8} more" if len(twins) > 8 else "")
        cautions.append(". ".join(superimposed(listed)))
    return cautions
