"""A themed plot with labelled axes, whose values can be read with the pointer or the arrow keys."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent

from sigdesk.gui.controls.theme import colours
from sigdesk.gui.session.faults import reported

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """Subclasses draw in `draw`, which runs again when the theme changes, and may override `describe`."""

    pointed = Signal(object)
    """The x under the pointer, or None when it leaves."""
    key_step = 0.0
    """How far an arrow key moves the reading; a fiftieth of the range when 0."""

    def __init__(self, name: str, x_label: str, y_label: str) -> None:
        super().__init__(enableMenu=False, background=None)
        self.setAccessibleName(name)
        self.setMinimumHeight(130)
        self.plotItem.layout.setContentsMargins(1, 6, 6, 3)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self._x: float | None = None
        self._cursor = pg.InfiniteLine()
        self._readout = pg.TextItem(anchor=(1, 0))
        self._readout.setParentItem(self.getViewBox())
        self._readout.setZValue(100)
        for side, text in (("bottom", x_label), ("left", y_label)):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.setLabel(side, text)
        self._colour_axes()

    def sizeHint(self) -> QSize:
        return QSize(300, 130)

    def draw(self) -> None:
        """Add the curves."""

    def describe(self, x: float, y: float) -> str:
        return f"{x:.3g}, {y:.3g}"

    def redraw(self) -> None:
        self.plotItem.clear()
        self.draw()
        self.addItem(self._cursor, ignoreBounds=True)
        self._point(None)

    def _colour_axes(self) -> None:
        theme = colours()
        self.setBackground(theme.panel)
        for side in ("bottom", "left"):
            self.getAxis(side).setPen(theme.line)
            self.getAxis(side).setTextPen(theme.muted)
        self._cursor.setPen(theme.muted, style=Qt.PenStyle.DotLine)
        self._readout.setColor(theme.text)
        self._readout.fill = pg.mkBrush(tint(theme.window, 0.92))
        self._theme = theme

    def _point(self, x: float | None, y: float = 0.0) -> None:
        self._x = x
        self._cursor.setVisible(x is not None)
        self._readout.setVisible(x is not None)
        if x is not None:
            self._cursor.setPos(x)
            self._readout.setText(self.describe(x, y))
            self._readout.setPos(self.getViewBox().width(), 0)
            self.setAccessibleDescription(self.describe(x, y))
        self.pointed.emit(x)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self.mapToScene(event.position().toPoint())
        if self.getViewBox().sceneBoundingRect().contains(place):
            self._point(*self.getViewBox().mapSceneToView(place).toTuple())
        else:
            self._point(None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if direction is None:
            event.ignore()
            return
        low, high = self.viewRange()[0]
        step = self.key_step or (high - low) / 50
        self._point(min(max(low + step / 2 if self._x is None else self._x + direction * step, low), high))

    @reported()
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and vars(self).get("_theme", colours()) != colours():
            self._colour_axes()
            self.redraw()
