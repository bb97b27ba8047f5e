"""Numbered arrows on the questioned signature, and the list of their notes. All of it can be undone."""

from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QListWidget, QWidget

from sigdesk.gui.bench.marks import draw_arrow
from sigdesk.gui.bench.tools import LineTool
from sigdesk.gui.controls.undo import Change
from sigdesk.gui.controls.widgets import action, column, named, row, tool
from sigdesk.gui.dialogs.asking import ask_text
from sigdesk.gui.session.session import Session
from sigdesk.registry.records import Annotation

Annotations = tuple[Annotation, ...]


class Notes(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._item_id = session, 0
        self.annotations: Annotations = ()
        self.arrow = LineTool(self._add)
        self.list = named(QListWidget(), "Notes on the questioned signature")
        self.list.setFixedHeight(3 * self.fontMetrics().height() + 10)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.activated.connect(lambda _: self._reword())
        edit = action(self, "Edit note", self._reword, symbol="pencil-outline")
        self.remove = action(self, "Remove note", self._remove, symbol="trash-can-outline")
        self.setLayout(row(self.list, column(tool(edit), tool(self.remove), spacing=0), spacing=4))
        self.hide()
        session.changed.connect(self._follow)
        self._follow()

    def paint(self, painter: QPainter, to_screen: QTransform) -> None:
        shafts = [QLineF(QPointF(*each.tail), QPointF(*each.tip)) for each in self.annotations]
        for number, shaft in enumerate([*shafts, self.arrow.line], 1):
            if not shaft.isNull():
                draw_arrow(painter, to_screen.map(shaft), number)

    def _follow(self) -> None:
        item = self._session.state.item
        if (item.id if item else 0) != self._item_id:
            self._item_id = item.id if item else 0
            self._session.undo.clear()  # an undo must never change an item that is out of sight
        # The state is always read after the saves in hand, so it also corrects a save that failed.
        self._show(item.annotations if item else ())

    def _show(self, annotations: Annotations) -> None:
        if annotations != self.annotations:
            self.annotations = annotations
            self.list.clear()
            self.list.addItems([f"{number}.  {each.note}" for number, each in enumerate(annotations, 1)])
            self.list.setCurrentRow(len(annotations) - 1)
            self.setVisible(bool(annotations))
            self.changed.emit()

    def _store(self, annotations: Annotations) -> None:
        desk, item_id = self._session.desk, self._item_id
        self._show(annotations)
        self._session.change(lambda _: desk.items.annotate(item_id, annotations))

    def _push(self, text: str, annotations: Annotations) -> None:
        self._session.undo.push(Change(text, self._store, self.annotations, annotations))

    def _ask(self, position: int, annotation: Annotation, text: str) -> None:
        item_id = self._item_id

        def noted(note: str) -> None:
            before, after = self.annotations[:position], self.annotations[position + 1 :]
            if item_id == self._item_id:
                self._push(text, (*before, replace(annotation, note=note), *after))

        question = "What does it point out? The note goes into the report."
        dialog = ask_text(self, f"Arrow {position + 1}", question, noted, annotation.note, required=False)
        dialog.finished.connect(lambda _: self.arrow.reset())
        dialog.finished.connect(self.changed)

    def _add(self, shaft: QLineF) -> None:
        drawn = Annotation(tip=(shaft.x2(), shaft.y2()), tail=(shaft.x1(), shaft.y1()))
        self._ask(len(self.annotations), drawn, "arrow")

    def _reword(self) -> None:
        self._ask(self.list.currentRow(), self.annotations[self.list.currentRow()], "note")

    def _remove(self) -> None:
        position = self.list.currentRow()
        self._push("removal of a note", self.annotations[:position] + self.annotations[position + 1 :])
