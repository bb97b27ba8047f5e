"""The ruler and protractor, and the dragged line that they and the arrow tool share."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QTransform

from sigdesk.casework.records import Measurement
from sigdesk.gui.bench.canvas import Tool
from sigdesk.gui.bench.marks import MEASURING, draw_lines, draw_tag
from sigdesk.plots.measurements import MM_PER_INCH

Point = tuple[float, float]
_ABOVE = QPointF(0, -16)


def ends(line: QLineF) -> tuple[Point, Point]:
    """To a tenth of a pixel."""
    return (round(line.x1(), 1), round(line.y1(), 1)), (round(line.x2(), 1), round(line.y2(), 1))


def line_between(start: Point, end: Point) -> QLineF:
    return QLineF(*start, *end)


def draw_measurement(painter: QPainter, to_screen: QTransform, measurement: Measurement) -> None:
    points = measurement.points
    lines = [line_between(start, end) for start, end in zip(points[::2], points[1::2], strict=True)]
    last = to_screen.map(lines[-1])
    if measurement.kind == "length":
        across = QLineF.fromPolar(5, last.angle() + 90).p2()
        guides, tag = [QLineF(end - across, end + across) for end in (last.p1(), last.p2())], last.center()
    else:
        horizontal = QLineF.fromPolar(lines[-1].length() / 2, 0).translated(lines[-1].p1())
        guides, tag = [to_screen.map(lines[0] if lines[1:] else horizontal)], last.p2()
    draw_lines(painter, [*guides, last], MEASURING)
    draw_tag(painter, tag + _ABOVE, measurement.reading, MEASURING)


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


class Gauge(LineTool):
    @property
    def measurement(self) -> Measurement:
        raise NotImplementedError

    def paint(self, painter: QPainter, to_screen: QTransform) -> None:
        if not self.line.isNull():
            draw_measurement(painter, to_screen, self.measurement)


class Ruler(Gauge):
    dpi: float | None = None

    @property
    def reading(self) -> str:
        length = self.line.length()
        return f"{length * MM_PER_INCH / self.dpi:.1f} mm" if self.dpi else f"{length:.0f} px"

    @property
    def measurement(self) -> Measurement:
        return Measurement("length", ends(self.line), self.reading)


class Protractor(Gauge):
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

    @property
    def measurement(self) -> Measurement:
        base = () if self.base is None else ends(self.base)
        return Measurement("angle", (*base, *ends(self.line)), self.reading)
