"""Small questions. None blocks: each calls back when it is answered, while jobs go on reporting."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from sigdesk.gui.controls.widgets import Part, button, column, label, named, row
from sigdesk.gui.session.faults import reported


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self.confirm = button(verb, self.submit)
        self.confirm.setDefault(True)
        self.cancel = button("Cancel", self.reject)
        self.finished.connect(lambda _: self._let_go())

    def submit(self) -> None:
        self.accept()

    def at_stake(self) -> str:
        """A sentence on the work that cancelling would discard, if there is any."""
        return ""

    def keep(self) -> None:
        """Closes with the work done so far."""
        self.submit()

    @reported()
    def reject(self) -> None:
        if loss := self.at_stake():
            question = confirm(
                self, "Keep this work?", loss, "Keep", self.keep, otherwise=("Discard", self.discard)
            )
            question.cancel.setText("Go back")
        else:
            self.discard()

    def discard(self) -> None:
        self.done(QDialog.DialogCode.Rejected)

    def offer(self, *parts: Part, beside: tuple[Part, ...] = (None,), grow: Part = None) -> None:
        """Lay out these parts over the buttons, which have `beside` to their left, and open."""
        self.setLayout(
            column(*parts, row(*beside, self.cancel, self.confirm), margin=14, spacing=10, grow=grow)
        )
        self.open()

    def _let_go(self) -> None:
        """Its parts refer to one another, and a page they hold is too large to wait for the collector."""
        held = [vars(part) for part in (self, *self.findChildren(QWidget))]
        self.destroyed.connect(lambda: QTimer.singleShot(0, lambda: list(map(dict.clear, held))))

    def fill_window(self) -> None:
        self.resize(self.parentWidget().size() * 0.92)  # type: ignore[union-attr]


def ask_text(
    parent: QWidget,
    title: str,
    question: str,
    answered: Callable[[str], object],
    text: str = "",
    *,
    required: bool = True,
    secret: bool = False,
) -> Dialog:
    dialog = Dialog(parent, title)
    field = named(QLineEdit(text), question)
    field.selectAll()
    if secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    elif required:
        dialog.confirm.setEnabled(bool(text))
        field.textChanged.connect(lambda typed: dialog.confirm.setEnabled(bool(typed.strip())))
    dialog.accepted.connect(lambda: answered(field.text() if secret else field.text().strip()))
    dialog.offer(label(question, wrap=True), field)
    field.setFocus()
    return dialog


def confirm(
    parent: QWidget,
    title: str,
    question: str,
    verb: str,
    agreed: Callable[[], object],
    *,
    lines: Sequence[str] = (),
    otherwise: tuple[str, Callable[[], object]] | None = None,
) -> Dialog:
    """Cancel is the default, so that Enter never destroys anything. `otherwise` is a third button."""
    dialog = Dialog(parent, title, verb)
    dialog.confirm.setDefault(False)
    dialog.cancel.setDefault(True)
    dialog.accepted.connect(agreed)
    beside: list[Part] = []
    if otherwise:
        beside.append(third := button(otherwise[0], dialog.discard))
        third.clicked.connect(lambda: otherwise[1]())
    dialog.offer(label(question, wrap=True), *listing(lines, title), beside=(*beside, None))
    dialog.cancel.setFocus()
    return dialog


def inform(parent: QWidget, title: str, text: str, lines: Sequence[str] = ()) -> Dialog:
    """`lines` may be any number; they scroll, and can be copied."""
    dialog = Dialog(parent, title, "Close")
    dialog.cancel.hide()
    dialog.offer(label(title, "heading"), *([label(text, wrap=True)] if text else []), *listing(lines, title))
    return dialog


def listing(lines: Sequence[str], name: str) -> list[QWidget]:
    if not lines:
        return []
    text = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name)
    text.setPlainText("\n".join(lines))
    text.setMinimumWidth(520)
    return [text]
