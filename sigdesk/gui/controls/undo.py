"""Undo for values that are replaced whole."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QKeySequence, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from sigdesk.gui.controls.theme import icon
from sigdesk.gui.session.faults import reported

T = TypeVar("T")


class Change(QUndoCommand, Generic[T]):
    def __init__(self, text: str, apply: Callable[[T], object], old: T, new: T) -> None:
        super().__init__(text)
        self._apply, self._old, self._new = apply, old, new

    @reported()
    def redo(self) -> None:
        self._apply(self._new)

    @reported()
    def undo(self) -> None:
        self._apply(self._old)


def undo_actions(owner: QWidget, history: QUndoStack) -> tuple[QAction, QAction]:
    undo, redo = history.createUndoAction(owner), history.createRedoAction(owner)
    for each, name in ((undo, "Undo"), (redo, "Redo")):
        each.setShortcuts(getattr(QKeySequence.StandardKey, name))
        each.setIcon(icon(name.lower()))
    return undo, redo
