"""The worksheets and arrows of the item on screen, changed with undo."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from sigdesk.casework import items, opinions
from sigdesk.casework.records import Annotation, Worksheet
from sigdesk.gui.controls.undo import Change
from sigdesk.gui.session.autosave import Edit

if TYPE_CHECKING:
    from sigdesk.gui.session.session import Session

Arrows = tuple[Annotation, ...]


class Worksheets(QObject):
    changed = Signal()

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._session = session
        self._shown: object = None
        session.changed.connect(self._follow)

    @property
    def of_item(self) -> Worksheet:
        return self._sheet(0)

    @property
    def of_pair(self) -> Worksheet | None:
        """None while the item is not being compared with a writer."""
        state = self._session.state
        return self._sheet(state.writer.id) if state.item and state.writer and not state.alone else None

    @property
    def item_arrows(self) -> Arrows:
        item = self._session.state.item
        return self._session.autosave.current((Annotation, item.id), item.annotations) if item else ()

    @property
    def editable(self) -> bool:
        return self._session.state.item is not None and not self._session.state.locked

    def change(self, what: str, sheet: Worksheet, run: object = None, **changes: Any) -> None:
        """`what` names it in the Edit menu. Changes of one `run` are undone together."""
        if self.editable and (new := replace(sheet, **changes)) != sheet:
            self._session.undo.push(Change(what, self._store, sheet, new, run))

    def change_item_arrows(self, what: str, arrows: Arrows) -> None:
        if self.editable:
            self._session.undo.push(Change(what, self._store_arrows, self.item_arrows, arrows))

    def _sheet(self, writer_id: int) -> Worksheet:
        state = self._session.state
        if not (state.file and state.item):
            return Worksheet(0)
        stored = state.file.worksheet(state.item.id, writer_id)
        return self._session.autosave.current((Worksheet, state.item.id, writer_id), stored)

    def _store(self, sheet: Worksheet) -> None:
        write = partial(opinions.save_worksheet, self._session.desk)
        edit = Edit(sheet, self._sheet(sheet.writer_id), write, f"Worksheet: {sheet.text}")
        self._session.autosave.later((Worksheet, sheet.item_id, sheet.writer_id), edit)
        self._announce()

    def _store_arrows(self, arrows: Arrows) -> None:
        if item := self._session.state.item:
            desk = self._session.desk

            def write(new: Arrows, seen: Arrows | None) -> Arrows:
                return items.annotate(desk, item.id, new, seen).annotations

            text = f"Arrows on {item.label}: {'; '.join(arrow.note for arrow in arrows)}"
            self._session.autosave.later((Annotation, item.id), Edit(arrows, self.item_arrows, write, text))
            self._announce()

    def _follow(self) -> None:
        # An undo must never change an item that is out of sight, nor take back what was done elsewhere.
        if self._shown != self._snapshot():
            self._session.undo.clear()
            self._announce()

    def _snapshot(self) -> object:
        return self.of_item, self.of_pair, self.item_arrows, self.editable

    def _announce(self) -> None:
        self._shown = self._snapshot()
        self.changed.emit()
