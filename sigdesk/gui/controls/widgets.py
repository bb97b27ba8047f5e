"""Small builders. They show text as text, never as markup, and give controls accessible names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from sigdesk.gui.controls.theme import icon

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None
"""In a row or column, None is space that stretches."""


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so it is always given escaped markup."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def restyle(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)
        widget.update()


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles: title, heading, section, muted, warning."""
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


class Line(QLabel):
    """One line of any length, such as a name: it is shortened to fit and never widens the window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Choice(QComboBox):
    """A drop-down list that the mouse wheel never changes, so scrolling past it records nothing."""

    def __init__(self, name: str, entries: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems(list(entries))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Symbol(QWidget):
    """An icon that follows the theme and the screen's density."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self._icon: tuple[str, str] | None = None

    def present(self, name: str, colour: str) -> None:
        self._icon = name, colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._icon:
            with QPainter(self) as painter:
                icon(*self._icon).paint(painter, self.rect())


def button(
    text: str, pressed: Callable[[], object], symbol: str = "", *, primary: bool = False
) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    if symbol:
        made.setIcon(icon(symbol, "on_accent" if primary else "text"))
    made.setProperty("role", "primary" if primary else "")
    made.clicked.connect(lambda: pressed())
    return made


def action(
    owner: QWidget,
    text: str,
    triggered: Callable[[], object],
    shortcut: str = "",
    symbol: str = "",
    *,
    checkable: bool = False,
) -> QAction:
    made = QAction(text, owner, checkable=checkable)
    if symbol:
        made.setIcon(icon(symbol))
    if shortcut:
        made.setShortcut(shortcut)
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{made.iconText()} ({keys})")
    made.triggered.connect(lambda: triggered())
    return made


def tool(does: QAction, *, text: bool = False) -> QToolButton:
    made = named(QToolButton(), does.iconText())
    made.setIconSize(QSize(18, 18))
    made.setDefaultAction(does)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def push(does: QAction, *, primary: bool = False) -> QPushButton:
    """A button that is enabled whenever its action is."""
    made = button(does.iconText(), does.trigger, primary=primary)
    made.setToolTip(does.toolTip())
    made.setEnabled(does.isEnabled())
    does.enabledChanged.connect(made.setEnabled)
    return made


def menu_tool(name: str, actions: Sequence[QAction]) -> QToolButton:
    made = named(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), name)
    made.setToolTip(name)
    made.setIcon(icon("dots-horizontal"))
    made.addActions(actions)
    return made


def context_menu(widget: QWidget, actions: Sequence[QAction]) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    widget.addActions(actions)


def slider(name: str, low: int, high: int, value: int, moved: Callable[[], object]) -> QSlider:
    made = named(QSlider(Qt.Orientation.Horizontal), name)
    made.setRange(low, high)
    made.setValue(value)
    made.setToolTip(name)
    made.setMaximumWidth(130)
    made.valueChanged.connect(lambda _: moved())
    return made


def row(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing, grow)


def column(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing, grow)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int, grow: Part) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, int(part is grow))
        else:
            layout.addLayout(part, int(part is grow))
    return layout


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setContentsMargins(0, 0, 0, 0)
    for name, field in fields.items():
        layout.addRow(name, named(field, name))
    return layout


def panel(layout: QLayout, role: str = "bare") -> QFrame:
    """Roles: bare, card."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout, name: str) -> QScrollArea:
    made = named(QScrollArea(widgetResizable=True), name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWidget(panel(layout))
    return made
