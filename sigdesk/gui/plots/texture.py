"""The run-length and template histograms of the questioned signature, over the references' band."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QComboBox, QGraphicsPathItem

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Scan
from sigdesk.features.hot import LAYERS, TEMPLATES
from sigdesk.features.run_length import COLOURS, DIRECTIONS
from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.theme import colours
from sigdesk.gui.controls.widgets import column, label, named, row, scrolling
from sigdesk.gui.plots.base import tint
from sigdesk.gui.plots.chart import ChartPlot, keys
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import HIDDEN, State
from sigdesk.plots.chart import Axis, Chart
from sigdesk.plots.texture import hot_bin_name, hot_chart, hot_templates, run_length_charts

T = TypeVar("T")
RunLengths = dict[tuple[str, str], Chart]
_CELL = 4


def _request(state: State, compute: Callable[..., T]) -> Request[T] | str:
    if not state.item or not state.in_use:
        return "Needs a questioned signature and references."
    if state.hidden:
        return HIDDEN
    return Request(_charts, (compute, state.item.scan, *(each.scan for each in state.in_use)))


def _charts(desk: Desk, compute: Callable[..., Any], *scans: Scan) -> Any:
    questioned, *references = (viewing.signature(desk, scan) for scan in scans)
    return compute(questioned, references)


def _named(chart: Chart, x_label: str, y_label: str) -> Chart:
    """Two plots share the height of one, so the axes stand in for their titles and must be brief."""
    return replace(chart, x=replace(chart.x, label=x_label), y=replace(chart.y, label=y_label))


class RunLengthPane(Pane[RunLengths]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._charts: RunLengths = {}
        self.direction = named(QComboBox(), "Direction of the runs")
        self.direction.addItems([direction.capitalize() for direction in DIRECTIONS])
        self.direction.currentIndexChanged.connect(lambda _: self.present(self._charts))
        self.message = label(role="muted", wrap=True)
        self.plots = {colour: ChartPlot(f"{colour.capitalize()} run-lengths") for colour in COLOURS}
        self.legend = Legend()
        for plot in self.plots.values():
            plot.key_step = 1
        choice = row(label("Direction"), self.direction, self.message, grow=self.message)
        parts = column(choice, *self.plots.values(), self.legend, margin=6, spacing=2)
        self.setLayout(column(scrolling(parts, "Run-lengths")))

    def request(self, state: State) -> Request[RunLengths] | str:
        return _request(state, run_length_charts)

    def present(self, content: RunLengths) -> None:
        self._charts = content
        for colour, plot in self.plots.items():
            chart = content.get((colour, DIRECTIONS[self.direction.currentIndex()]))
            plot.present(chart and _named(chart, f"{colour.capitalize()} run length (pixels)", "Runs (%)"))
            self.legend.present(keys(chart))

    def empty(self, message: str) -> None:
        self.message.setText(message)
        self.present({})


class TemplatePlot(ChartPlot):
    """One layer's bins, each labelled with its 3×3 template."""

    key_step = 1

    def __init__(self, layer: int) -> None:
        super().__init__(f"Histogram of Templates, {LAYERS[layer]}")
        self._name, self._first = LAYERS[layer], layer * len(TEMPLATES)
        self._glyphs: list[QGraphicsPathItem] = []
        axis = self.getAxis("bottom")
        axis.setHeight(3 * _CELL + 26)
        for template in hot_templates()[: len(TEMPLATES)]:
            grid, filled = QPainterPath(), QPainterPath()
            grid.addRect(QRectF(0, 0, 3 * _CELL, 3 * _CELL))
            for down, across in zip(*template.nonzero(), strict=True):
                filled.addRect(QRectF(across * _CELL, down * _CELL, _CELL, _CELL))
            glyph = QGraphicsPathItem(grid, axis)
            for part in (glyph, QGraphicsPathItem(filled, glyph)):
                part.setPen(Qt.PenStyle.NoPen)
                self._glyphs.append(part)
        axis.geometryChanged.connect(self._place_glyphs)

    def bin_at(self, x: float) -> int:
        return min(max(round(x), self._first), self._first + len(TEMPLATES) - 1)

    def present(self, chart: Chart | None) -> None:
        low = self._first - 0.5
        own = Axis("", low, low + len(TEMPLATES), ((low, ""),))
        super().present(chart and _named(replace(chart, x=own), f"Template of {self._name}", "Matches (%)"))

    def draw(self) -> None:
        super().draw()
        for glyph in self._glyphs:
            glyph.setBrush(tint(colours().text, 0.14 if glyph.childItems() else 1))

    def place(self, x: float) -> str:
        return hot_bin_name(self.bin_at(x))

    def _place_glyphs(self) -> None:
        pitch = self.getAxis("bottom").size().width() / len(TEMPLATES)
        for position, glyph in enumerate(self._glyphs[::2]):
            glyph.setPos(round((position + 0.5) * pitch - 1.5 * _CELL), 4)


class TemplatePane(Pane[Chart]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plots = [TemplatePlot(layer) for layer in range(len(LAYERS))]
        self.legend = Legend()
        self.message = label(role="muted", wrap=True)
        for plot in self.plots:
            plot.pointed.connect(
                lambda x, plot=plot: session.template_pointed.emit(None if x is None else plot.bin_at(x))
            )
        parts = column(self.message, *self.plots, self.legend, margin=6, spacing=2)
        self.setLayout(column(scrolling(parts, "Histogram of Templates")))

    def request(self, state: State) -> Request[Chart] | str:
        return _request(state, hot_chart)

    def present(self, content: Chart) -> None:
        self._show("Point at a bin to light the pixels that match it.", content)

    def empty(self, message: str) -> None:
        self._show(message, None)

    def _show(self, message: str, chart: Chart | None) -> None:
        self.message.setText(message)
        self.legend.present(keys(chart))
        for plot in self.plots:
            plot.present(chart)
