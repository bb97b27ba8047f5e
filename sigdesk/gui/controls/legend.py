"""A key to the colours of a plot or picture, wrapped like text."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel


class Legend(QLabel):
    def __init__(self, colours: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setProperty("role", "muted")
        self.present((name, colour, "■") for name, colour in colours)

    def present(self, entries: Iterable[tuple[str, str, str]]) -> None:
        """Each entry is a name, a colour and the character that shows it."""
        keys = (
            f"<span style='color:{colour}; {_backing(colour)}'>{mark}</span>&nbsp;{_unbroken(name)}"
            for name, colour, mark in entries
        )
        self.setText("&nbsp;&nbsp; ".join(keys))


def _unbroken(name: str) -> str:
    return escape(name).replace(" ", "&nbsp;")


def _backing(colour: str) -> str:
    """Colours meant for white paper can be lost on the dark theme."""
    return "background:white" if QColor(colour).valueF() < 0.6 else ""
