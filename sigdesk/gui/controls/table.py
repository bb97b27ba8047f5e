"""A read-only, sortable table of text and thumbnails, quick at any length."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QTableView

from sigdesk.gui.controls.theme import colours
from sigdesk.gui.controls.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_COLOUR, _PICTURE = int(Qt.ItemDataRole.ForegroundRole), int(Qt.ItemDataRole.DecorationRole)
_WIDEST = 340


@dataclass(frozen=True)
class Cell:
    text: str
    rank: float = 0
    """Sorted by before the text is."""
    tone: str = ""
    """The name of one of the theme's colours."""
    picture: Any = None
    """What the table's source of pictures is asked for."""

    def __str__(self) -> str:
        return self.text


Row = Sequence[str | Cell]


class Selecting(Enum):
    ROW = auto()
    ROWS = auto()
    CELLS = auto()


class _Model(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self.headings = headings
        self.rows: Sequence[Row] = ()
        self.order: list[int] = []
        self.pictures: Callable[[Any], QIcon | None] = lambda _: None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return (
            self.headings[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP, _COLOUR, _PICTURE):
            return None
        cell = self.rows[self.order[index.row()]][index.column()]
        if role in (_DISPLAY, _TOOLTIP):
            return str(cell) if role == _DISPLAY else tooltip(str(cell))
        if isinstance(cell, str):
            return None
        if role == _COLOUR:
            return QColor(getattr(colours(), cell.tone)) if cell.tone else None
        return cell.picture and self.pictures(cell.picture)

    def ordered(self, rows: Sequence[Row], column: int, order: Qt.SortOrder) -> list[int]:
        def key(row: int) -> tuple[float, str]:
            cell = rows[row][column]
            return cell.rank if isinstance(cell, Cell) else 0, str(cell).casefold()

        if not 0 <= column < len(self.headings):
            return list(range(len(rows)))
        return sorted(range(len(rows)), key=key, reverse=order == Qt.SortOrder.DescendingOrder)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.order = self.ordered(self.rows, column, order)
        self.endResetModel()


class Table(QTableView):
    """Rows are known by their position in what was passed to `fill`, however the table is sorted."""

    chosen = Signal(int)
    opened = Signal(int)
    reselected = Signal()

    def __init__(self, name: str, headings: Sequence[str], selecting: Selecting = Selecting.ROW) -> None:
        super().__init__(showGrid=selecting is Selecting.CELLS, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._model = _Model(headings)
        self._filling = False
        self._keys: Sequence[object] = ()
        self.setModel(self._model)
        self.setAccessibleName(name)
        if selecting is not Selecting.CELLS:
            self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        if selecting is Selecting.ROW:
            self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(selecting is not Selecting.CELLS)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(selecting is not Selecting.CELLS)  # there a heading selects its column
        header.sortIndicatorChanged.connect(lambda *_: self.reselected.emit())
        self.activated.connect(lambda index: self.opened.emit(self._model.order[index.row()]))
        self.selectionModel().selectionChanged.connect(self._announce)

    def illustrate(self, pictures: Callable[[Any], QIcon | None], size: QSize) -> None:
        self._model.pictures = pictures
        self.setIconSize(size)
        self.verticalHeader().setDefaultSectionSize(size.height() + 6)

    @property
    def rows(self) -> list[list[str]]:
        """As they are shown."""
        return [[str(cell) for cell in self._model.rows[row]] for row in self._model.order]

    @property
    def selected_cells(self) -> list[tuple[int, int]]:
        """(row, column) of each."""
        blocks = self.selectionModel().selection()
        return sorted(
            {
                (row, column)
                for block in (blocks.at(n) for n in range(blocks.count()))
                for row in self._model.order[block.top() : block.bottom() + 1]
                for column in range(block.left(), block.right() + 1)
            }
        )

    @property
    def selected(self) -> list[int]:
        return sorted({row for row, _ in self.selected_cells})

    @property
    def current(self) -> int | None:
        return next(iter(self.selected), None)

    def select(self, rows: Iterable[int]) -> None:
        selection, shown_at = QItemSelection(), {row: n for n, row in enumerate(self._model.order)}
        for index in (self._model.index(shown_at[row], 0) for row in rows):
            selection.select(index, index)
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)

    def fill(
        self,
        rows: Sequence[Row],
        current: int | None = None,
        *,
        keys: Sequence[object] = (),
        headings: Sequence[str] = (),
    ) -> None:
        """The selection stays while the rows' `keys` and order do. `current` replaces a single one."""
        model, header, headings = self._model, self.horizontalHeader(), headings or self._model.headings
        self._filling = True
        if (rows, keys, headings) != (model.rows, self._keys, model.headings):
            order = model.ordered(
                rows,
                header.sortIndicatorSection() if self.isSortingEnabled() else -1,
                header.sortIndicatorOrder(),
            )
            if (order, keys, headings) == (model.order, self._keys, model.headings):
                model.rows = rows
                self.viewport().update()
            else:
                scrolled = self.verticalScrollBar().value()
                model.beginResetModel()
                model.rows, model.order, model.headings, self._keys = rows, order, headings, keys
                model.endResetModel()
                self.verticalScrollBar().setValue(scrolled)
            self._fit_columns()
        if current is not None and self.selected != [current] and len(self.selected) < 2:
            self.selectRow(model.order.index(current))
        self._filling = False

    def _fit_columns(self) -> None:
        model, measure = self._model, self.fontMetrics().horizontalAdvance
        for column, cells in enumerate(zip(model.headings, *model.rows[:50], *model.rows[-5:], strict=True)):
            width = max(measure(line) for text in set(map(str, cells)) for line in text.split("\n"))
            if isinstance(cells[-1], Cell) and cells[-1].picture:
                width += self.iconSize().width()
            last = column == len(model.headings) - 1 and self.horizontalHeader().stretchLastSection()
            self.setColumnWidth(column, min(width + 26, _WIDEST // 2 if last else _WIDEST))

    def _announce(self) -> None:
        if not self._filling:
            self.reselected.emit()
            if len(selected := self.selected) == 1:
                self.chosen.emit(selected[0])
