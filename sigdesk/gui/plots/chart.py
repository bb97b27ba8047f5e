"""Draws any `Chart`, with its legend."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsPathItem, QWidget

from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.widgets import column
from sigdesk.gui.plots.base import Plot, tint
from sigdesk.plots.chart import Chart, Mark, Series

_KEYS = {Mark.LINE: "━", Mark.DASHED: "┅", Mark.DOTS: "●", Mark.BAND: "■"}


class ChartPlot(Plot):
    def __init__(self, name: str) -> None:
        self.chart: Chart | None = None
        super().__init__(name, "", "")

    def present(self, chart: Chart | None) -> None:
        self.chart = chart
        self.redraw()

    def draw(self) -> None:
        self.plotItem.setVisible(self.chart is not None)
        if self.chart is None:
            return
        x, y = self.chart.x, self.chart.y
        self.setRange(xRange=(x.low, x.high), yRange=(y.low, y.high), padding=0)
        for side, axis in (("bottom", x), ("left", y)):
            self.getAxis(side).setLabel(axis.label)
            self.getAxis(side).setTicks([axis.marks()])
        for series in self.chart.series:
            self.addItem(_item(series))

    def describe(self, x: float, y: float) -> str:
        if self.chart is None:
            return ""
        readings = (_reading(series, x, self.chart) for series in self.chart.series if series.label)
        return "\n".join([self.place(x), *filter(None, readings)])

    def place(self, x: float) -> str:
        """The first line of the reading. An axis with named ticks has no number of its own."""
        if self.chart is None or self.chart.x.ticks:
            return ""
        return f"{self.chart.x.label.split(' (')[0]} {round(x) if self.key_step else f'{x:.3g}'}"


class ChartView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.plot, self.legend = ChartPlot(name), Legend()
        self.setLayout(column(self.plot, self.legend, spacing=2, grow=self.plot))

    def present(self, chart: Chart | None) -> None:
        self.plot.present(chart)
        self.legend.present(keys(chart))


def keys(chart: Chart | None) -> list[tuple[str, str, str]]:
    return [
        (each.label, each.colour, _KEYS[each.mark]) for each in (chart.series if chart else ()) if each.label
    ]


def _item(series: Series) -> pg.GraphicsObject:
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    if series.mark is Mark.DOTS:
        return pg.ScatterPlotItem(x, y, size=6, pen=None, brush=series.colour)
    if series.upper is not None:
        outline = pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[y, series.upper[::-1]])
        band = QGraphicsPathItem(outline)
        band.setBrush(tint(series.colour, 0.33))
        band.setPen(pg.mkPen(tint(series.colour, 0.5)))
        return band
    style = Qt.PenStyle.DashLine if series.mark is Mark.DASHED else Qt.PenStyle.SolidLine
    return pg.PlotCurveItem(x, y, pen=pg.mkPen(series.colour, width=2, style=style))


def _reading(series: Series, x: float, chart: Chart) -> str:
    """The series' value nearest to x; for an upright line or a stripe, where it stands."""
    if chart.y.ticks or not len(series.x):
        return ""
    if len(series.x) <= 2 or np.ptp(series.y if series.upper is None else series.upper) == 0:
        return f"{series.label}: {_span(series.x.min(), series.x.max())}"
    nearest = np.abs(series.x - x).argmin()
    top = series.y if series.upper is None else series.upper
    return f"{series.label}: {_span((series.y if series.y.any() else top)[nearest], top[nearest])}"


def _span(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(f"{round(value, 3):.3g}" for value in (low, high)))
