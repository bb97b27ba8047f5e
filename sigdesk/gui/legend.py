"""A key to the colours of a plot or picture, wrapped like text."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


class Legend(QLabel):
    def __init__(self, colours: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setProperty("role", "muted")
        self.present((name, colour, "■") for name, colour in colours)

    def present(self, entries: Iterable[tuple[str, str, str]]) -> None:
        """Each entry is a name, a colour and the character that shows it."""
        keys = (
            f"<font color='{colour}'>{mark}</font>&nbsp;{_unbroken(name)}" for name, colour, mark in entries
        )
        self.setText("&nbsp;&nbsp; ".join(keys))


def _unbroken(name: str) -> str:
    return escape(name).replace(" ", "&nbsp;")
