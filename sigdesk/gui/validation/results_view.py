"""An evaluation's tables, plots and notes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QGridLayout, QPlainTextEdit, QStackedWidget, QTabWidget

from sigdesk.gui.controls.table import Cell, Table
from sigdesk.gui.controls.widgets import column, label, named, panel, row
from sigdesk.gui.plots.chart import ChartView
from sigdesk.plots.chart import Chart

if TYPE_CHECKING:
    from sigdesk.validation import results

_ALWAYS_SHOWN = ("DET", "Tippett")


class ResultsView(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Validation results")
        self._charts: dict[str, dict[str, Chart]] = {}
        self.table_choice, self.tables = named(QComboBox(), "Table"), QStackedWidget()
        self.system, self.third = named(QComboBox(), "System"), named(QComboBox(), "Lower plot")
        for choice in (self.table_choice, self.system, self.third):
            choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.plots = [ChartView(f"{name} plot") for name in (*_ALWAYS_SHOWN, "Stability")]
        self._titles = [label("", "muted", wrap=True) for _ in self.plots]
        grid = QGridLayout()
        for plot, title, place in zip(
            self.plots, self._titles, ((0, 0, 1, 1), (0, 1, 1, 1), (1, 0, 1, 2)), strict=True
        ):
            grid.addLayout(column(title, plot, spacing=2, grow=plot), *place)
        self.notes = named(QPlainTextEdit(readOnly=True), "Notes")
        self.addTab(panel(column(row(self.table_choice, None), self.tables, margin=8)), "Tables")
        self.addTab(panel(column(row(self.system, self.third, None), grid, margin=8, grow=grid)), "Plots")
        self.addTab(self.notes, "Notes")
        self.table_choice.currentIndexChanged.connect(self.tables.setCurrentIndex)
        self.system.currentTextChanged.connect(self._offer_plots)
        self.third.currentTextChanged.connect(lambda name: self._draw(2, name))

    def present(
        self, tables: Sequence["results.Table"], charts: dict[str, dict[str, Chart]], notes: Sequence[str]
    ) -> None:
        self._charts = charts
        while old := self.tables.widget(0):
            self.tables.removeWidget(old)
            old.deleteLater()
        for table in tables:
            view = Table(table.title, table.headings)
            view.fill([_ranked(table, *pair) for pair in zip(table.rows, table.cells, strict=True)])
            self.tables.addWidget(view)
        for choice, names in (
            (self.table_choice, [table.title for table in tables]),
            (self.system, list(charts)),
        ):
            choice.clear()
            choice.addItems(names)
        self.setTabEnabled(1, bool(charts))
        self.notes.setPlainText("\n\n".join(notes))

    def _offer_plots(self, system: str) -> None:
        for position, name in enumerate(_ALWAYS_SHOWN):
            self._draw(position, name)
        shown = self.third.currentText()
        self.third.clear()
        self.third.addItems([name for name in self._charts.get(system, ()) if name not in _ALWAYS_SHOWN])
        self.third.setCurrentText(shown)

    def _draw(self, position: int, name: str) -> None:
        chart = self._charts.get(self.system.currentText(), {}).get(name)
        self._titles[position].setText(chart.title if chart else "")
        self.plots[position].present(chart)


def _ranked(table: "results.Table", source: "results.Row", cells: list[str]) -> list[str | Cell]:
    return [
        Cell(cell, source[name]) if isinstance(source.get(name), int | float) else cell
        for name, cell in zip(table.columns, cells, strict=True)
    ]
