"""A read-only, sortable table of text, quick at any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QTableView

from sigdesk.gui.controls.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_WIDEST = 340


@dataclass(frozen=True)
class Ranked:
    """A cell that sorts by a number instead of by its text."""

    text: str
    rank: float

    def __str__(self) -> str:
        return self.text


Row = Sequence[str | Ranked]


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings = headings
        self.rows: Sequence[Row] = ()
        self.order: list[int] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return (
            self.headings[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP):
            return None
        text = str(self.rows[self.order[index.row()]][index.column()])
        return text if role == _DISPLAY else tooltip(text)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(row: int) -> tuple[float, str]:
            cell = self.rows[row][column]
            return (cell.rank, "") if isinstance(cell, Ranked) else (0, cell.casefold())

        self.beginResetModel()
        self.order = list(range(len(self.rows)))
        if column >= 0:
            self.order.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()


class Table(QTableView):
    """Signals give a row's position in what was passed to `fill`, however the table is sorted."""

    chosen = Signal(int)
    opened = Signal(int)

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._model = _Model(headings)
        self._filling = False
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.activated.connect(lambda index: self.opened.emit(self._model.order[index.row()]))
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def rows(self) -> list[list[str]]:
        """As they are shown."""
        return [[str(cell) for cell in self._model.rows[row]] for row in self._model.order]

    @property
    def current(self) -> int | None:
        selected = self.selectionModel().selectedRows()
        return self._model.order[selected[0].row()] if selected else None

    def fill(self, rows: Sequence[Row], current: int | None = None) -> None:
        self._filling = True
        if rows != self._model.rows:
            header, scrolled = self.horizontalHeader(), self.verticalScrollBar().value()
            self._model.rows = rows
            self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
            self.verticalScrollBar().setValue(scrolled)
            for column, cells in enumerate(zip(self._model.headings, *rows[:50], *rows[-5:], strict=True)):
                width = max(map(self.fontMetrics().horizontalAdvance, set(map(str, cells))))
                last = column == len(self._model.headings) - 1  # it stretches to take what is left
                self.setColumnWidth(column, min(width + 26, _WIDEST // 3 if last else _WIDEST))
        if current is not None and current != self.current:
            self.selectRow(self._model.order.index(current))
        self._filling = False

    def _announce(self) -> None:
        if not self._filling and self.current is not None:
            self.chosen.emit(self.current)
