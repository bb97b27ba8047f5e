"""Items by writers: each result and opinion, and what is still to do."""

from collections import Counter
from dataclasses import dataclass

from sigdesk.casework import overview
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import CaseFile, Item, Pair
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.commands.examining import compare_with
from sigdesk.gui.controls.table import Cell, Row, Selecting
from sigdesk.gui.controls.verdicts import brief
from sigdesk.gui.controls.widgets import button, column, label, push, row
from sigdesk.gui.pages.messages import NO_CASE, NO_ITEMS
from sigdesk.gui.pages.shared_opinion import SharedOpinion
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.tables import picture_table, pictured
from sigdesk.gui.session.views import View
from sigdesk.words import counted

_PROMPT = "Select cells, or a writer's heading, to give them one opinion."
_FLAGS = {
    "unexamined": "unexamined",
    "outdated": "outdated",
    "without_opinion": "without an opinion",
    "stale": "with a stale opinion",
    "unreviewed": "unreviewed",
    "disputed": "disputed",
}


@dataclass(frozen=True)
class _Grid:
    items: list[Item]
    writers: dict[int, str]
    rows: list[Row]
    summary: str


class OverviewPage(Pane[_Grid]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._grid = _Grid([], {}, [], "")
        self.table = picture_table(session, "Items by writers", ["Item"], Selecting.CELLS)
        self.table.reselected.connect(self._selected)
        self.table.activated.connect(lambda index: self._open(index.row(), index.column()))
        self.summary, self.opinion = label(wrap=True), SharedOpinion(session)
        self._compare = button("Compare with another writer…", lambda: compare_with(session, self._items))
        top = row(self.summary, self._compare, push(actions.examine_outstanding), grow=self.summary)
        hint = label("Double-click a cell to examine that pair on the bench.", "muted")
        body = row(self.table, self.opinion, grow=self.table)
        self.setLayout(column(top, body, hint, margin=6, grow=body))

    def request(self, state: State) -> Request[_Grid] | str:
        if not (state.file and state.items):
            return NO_ITEMS if state.file else NO_CASE
        return Request(_grid, (state.file.case.id,), (state.file, state.writer_names, state.reviewer))

    def present(self, content: _Grid) -> None:
        self._grid = content
        keys = [*(item.id for item in content.items), *content.writers]
        self.table.fill(content.rows, keys=keys, headings=["Item", *content.writers.values()])
        self.summary.setText(content.summary)
        self._selected()

    def empty(self, message: str) -> None:
        self.present(_Grid([], {}, [], message))

    @property
    def _items(self) -> list[Item]:
        """Those selected, or all."""
        return [self._grid.items[position] for position in self.table.selected] or self._grid.items

    def _pair(self, row: int, column: int) -> Pair:
        return self._grid.items[row].id, list(self._grid.writers)[column - 1]

    def _selected(self) -> None:
        present = {item.id for item in self.session.state.items}
        pairs = [self._pair(row, column) for row, column in self.table.selected_cells if column]
        self.opinion.present([pair for pair in pairs if pair[0] in present], _PROMPT)
        self._compare.setEnabled(bool(self._grid.items) and not self.session.state.locked)

    def _open(self, row: int, column: int) -> None:
        if column:
            self.session.open_pair(self._pair(row, column))
        else:
            self.session.open_item(self._grid.items[row].id)
        self.session.go(View.OPINION)


def _grid(desk: Desk, case_id: int, file: CaseFile, writers: dict[int, str], reviewer: str) -> _Grid:
    cells = overview.overview(file, reviewer)
    rows: list[Row] = [
        (pictured(item), *(_cell(cells.get((item.id, writer_id))) for writer_id in writers))
        for item in file.items
    ]
    counts = Counter(
        words for cell in cells.values() for flag, words in _FLAGS.items() if getattr(cell, flag)
    )
    outstanding = ", ".join(f"{counts[words]} {words}" for words in _FLAGS.values() if counts[words])
    summary = f"{counted(len(cells), 'comparison')}: {outstanding or 'nothing outstanding'}."
    if uncompared := len(file.items) - len({item_id for item_id, _ in cells}):
        summary += f" {counted(uncompared, 'item')} compared with nobody."
    return _Grid(list(file.items), writers, rows, summary)


def _cell(cell: overview.Cell | None) -> Cell:
    """The opinion, over the program's result."""
    if cell is None:
        return Cell("not compared", tone="muted")
    result = (
        "unexamined" if cell.unexamined else brief(cell.examination) if cell.examination else "result hidden"
    )
    opinion = "No opinion" if cell.without_opinion else str(cell.opinion.conclusion).capitalize()
    marks = [
        word
        for word in ("stale", "disputed", "unreviewed")
        if getattr(cell, word) and not cell.without_opinion
    ]
    pending = cell.unexamined or cell.outdated or cell.without_opinion or cell.stale
    tone = "different" if cell.disputed else "warning" if pending else ""
    return Cell(f"{opinion}\n{' · '.join([result, *marks])}", tone=tone)
