"""What a newcomer does first."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import column, label, panel, push, row
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.session import Session

_STEPS = (
    (
        "Add known signatures",
        "Drop scans of the writer's own signatures on the References area. One will do; eight or more, from "
        "different days, give a firmer answer. Whole pages and PDFs are fine.",
    ),
    (
        "Add the questioned signature",
        "Drop or paste it on the Questioned area. The verdict appears at once, with its likelihood ratio "
        "(LR): how much more probable this likeness is if the writer signed than if it is an imitation.",
    ),
    (
        "Examine it, then report",
        "Use the bench to form your own opinion, fill in the case details and export the report. Everything "
        "is saved as you go, and your files are never altered.",
    ),
)


def _steps() -> QBoxLayout:
    rows = (
        row(column(label(f"{number}", "title"), None), words, spacing=14, grow=words)
        for number, (heading, text) in enumerate(_STEPS, 1)
        for words in [column(label(heading, "heading"), label(text, "muted", wrap=True), spacing=2)]
    )
    return column(*rows, spacing=16)


class Guide(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "card")
        start = row(push(actions.add_references, primary=True), push(actions.new_case), None)
        steps = panel(
            column(label("Compare a signature in three steps", "title"), _steps(), start, spacing=18)
        )
        steps.setFixedWidth(560)
        self.setLayout(column(None, row(None, steps, None), None))


def show_guide(parent: QWidget) -> None:
    dialog = Dialog(parent, "Getting started", "Close")
    dialog.cancel.hide()
    dialog.setMinimumWidth(560)
    dialog.offer(_steps(), label("The menus list every command with its shortcut.", "muted"))
