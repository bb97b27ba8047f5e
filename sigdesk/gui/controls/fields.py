"""Inputs with one contract: `display(value)` shows a value, and `edited` reports only the user's changes."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit

from sigdesk.gui.controls.widgets import Choice, tooltip

_VARIOUS = "(various)"


class TextLine(QLineEdit):
    edited = Signal(object)

    def __init__(self, hint: str = "") -> None:
        super().__init__(placeholderText=hint)
        self._hint = hint
        self.textEdited.connect(lambda text: self.edited.emit(text))

    def display(self, value: str | None) -> None:
        """None stands for several records that differ."""
        self.setPlaceholderText(_VARIOUS if value is None else self._hint)
        self.setToolTip(tooltip(value or ""))  # a note is often longer than its field
        # Stored text may be trimmed, which must not take away a space just typed.
        if self.text().strip() != (value or "").strip():
            self.setText(value or "")
            self.setCursorPosition(self.cursorPosition() if self.hasFocus() else 0)


class TextBox(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, hint: str = "") -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setMinimumHeight(3 * self.fontMetrics().height() + 16)
        self.textChanged.connect(lambda: self.edited.emit(self.toPlainText()))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def display(self, value: str | None) -> None:
        if self.toPlainText().strip() != (value or "").strip():
            self.blockSignals(True)
            self.setPlainText(value or "")
            self.blockSignals(False)


class Options(Choice):
    edited = Signal(object)

    def __init__(self, options: Mapping[Any, str]) -> None:
        super().__init__("")
        self._options: dict[Any, str] = {}
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(11)
        self.offer(options)
        self.activated.connect(lambda _: self.edited.emit(self.value))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, options: Mapping[Any, str]) -> None:
        """Each value with its name."""
        if options != self._options:
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))

    def display(self, value: Any) -> None:
        self.setPlaceholderText(_VARIOUS if value is None else " ")
        self.setCurrentIndex(list(self._options).index(value) if value in self._options else -1)


class Tick(QCheckBox):
    edited = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def display(self, value: bool | None) -> None:
        self.setChecked(bool(value))


Field = TextLine | TextBox | Options | Tick
