"""Undo for values that are replaced whole."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QAction, QKeySequence, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from sigdesk.gui.controls.theme import icon
from sigdesk.gui.session.faults import reported

T = TypeVar("T")


class Change(QUndoCommand, Generic[T]):
    def __init__(self, text: str, apply: Callable[[T], object], old: T, new: T, run: object = None) -> None:
        """Successive changes of the same `run`, such as the letters of one note, are undone together."""
        super().__init__(text)
        self._apply, self._old, self._new, self._run = apply, old, new, run

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Change) or other._run != self._run:
            return False
        self._new = other._new
        return True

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
