"""The ruler and protractor, and the dragged line that they and the arrow tool share."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QTransform

from sigdesk.gui.bench.canvas import Tool
from sigdesk.gui.bench.marks import MEASURING, draw_lines, draw_tag
from sigdesk.plots.measurements import MM_PER_INCH

_ABOVE = QPointF(0, -16)


class LineTool(Tool):
    def __init__(self, finished: Callable[[QLineF], object]) -> None:
        self.line = QLineF()
        self._finished = finished

    def press(self, point: QPointF) -> None:
        self.line = QLineF(point, point)

    def drag(self, point: QPointF) -> None:
        self.line.setP2(point)

    def release(self) -> None:
        if not self.line.isNull():
            self._finished(self.line)

    def reset(self) -> None:
        self.line = QLineF()


class Ruler(LineTool):
    dpi: float | None = None

    @property
    def reading(self) -> str:
        length = self.line.length()
        return f"{length * MM_PER_INCH / self.dpi:.1f} mm" if self.dpi else f"{length:.0f} px"

    def paint(self, painter: QPainter, to_screen: QTransform) -> None:
        if self.line.isNull():
            return
        line = to_screen.map(self.line)
        across = QLineF.fromPolar(5, line.angle() + 90).p2()
        stops = [QLineF(end - across, end + across) for end in (line.p1(), line.p2())]
        draw_lines(painter, [line, *stops], MEASURING)
        draw_tag(painter, line.center() + _ABOVE, self.reading, MEASURING)


class Protractor(LineTool):
    """One line is measured from the page's horizontal; a second, from the first."""

    base: QLineF | None = None

    def press(self, point: QPointF) -> None:
        self.base = self.line if self.base is None and not self.line.isNull() else None
        super().press(point)

    def reset(self) -> None:
        self.base = None
        super().reset()

    @property
    def reading(self) -> str:
        if self.base is None:
            return f"{self.line.angle() % 180:.1f}° to the horizontal"
        turn = self.base.angleTo(self.line)
        return f"{min(turn, 360 - turn):.1f}° between the lines"

    def paint(self, painter: QPainter, to_screen: QTransform) -> None:
        if self.line.isNull():
            return
        base = QLineF.fromPolar(self.line.length() / 2, 0).translated(self.line.p1())
        line = to_screen.map(self.line)
        draw_lines(painter, [to_screen.map(self.base or base), line], MEASURING)
        draw_tag(painter, line.p2() + _ABOVE, self.reading, MEASURING)
