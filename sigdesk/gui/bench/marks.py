"""Lines, arrows and labels drawn over pictures, edged in white so that they show on ink and paper."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

MEASURING = "#00795a"
NOTING = "#b4187a"
NOTING_ALONE = "#5b45b0"
"""For arrows about the item alone, which are numbered apart from those about a writer."""


def draw_lines(painter: QPainter, lines: list[QLineF], colour: str) -> None:
    for shade, width in (("white", 3.5), (colour, 1.6)):
        painter.setPen(QPen(QColor(shade), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines(lines)


def draw_tag(painter: QPainter, centre: QPointF, text: str, colour: str) -> None:
    height = painter.fontMetrics().height() + 2
    box = QRectF(0, 0, max(height, painter.fontMetrics().horizontalAdvance(text) + 12), height)
    box.moveCenter(centre)
    painter.setPen(QColor("white"))
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, height / 2, height / 2)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def draw_arrow(painter: QPainter, shaft: QLineF, number: int, colour: str = NOTING) -> None:
    barbs = [QLineF.fromPolar(10, shaft.angle() + turn).translated(shaft.p2()) for turn in (155, -155)]
    draw_lines(painter, [shaft, *barbs], colour)
    draw_tag(painter, shaft.p1(), str(number), colour)
