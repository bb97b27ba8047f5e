"""Shows pictures with zoom, pan and a magnifier, and hands the pointer or the keyboard to a tool."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.bench.viewport import ZOOM_STEP, Viewport
from sigdesk.gui.controls.theme import colours
from sigdesk.gui.session.faults import reported

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_LENS_RADIUS, _LENS_POWER = 90, 3
SURROUND = QColor("#aab1bb")
"""Behind a page, so that its edges show."""

Drawing = Callable[[QPainter, QTransform], None]
"""Paints over the pictures in screen pixels, given the map from the canvas's own coordinates."""


class Tool:
    """Gets points in the canvas's own coordinates."""

    def press(self, point: QPointF) -> None: ...

    def drag(self, point: QPointF) -> None: ...

    def release(self) -> None: ...


class Canvas(QWidget):
    def __init__(self, name: str, viewport: Viewport | None = None) -> None:
        super().__init__()
        self.viewport = viewport or Viewport()
        self.layers: Sequence[Layer] = ()
        self.drawings: list[Drawing] = []
        self.paper = QColor("white")
        self.pointer: QPointF | None = None
        self._to_scene = QTransform()
        self._tool: Tool | None = None
        self._message = ""
        self._held = self._panning = self._by_keyboard = False
        self.setAccessibleName(name)
        self.setAccessibleDescription("Arrow keys pan, or move the tool; Space starts and ends its stroke.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 80)
        self.setMouseTracking(True)
        self.use(None)
        self.viewport.changed.connect(self.update)

    def display(
        self, layers: Sequence[Layer], subject: QRectF | None = None, to_scene: QTransform | None = None
    ) -> None:
        """`to_scene` leads from this canvas's coordinates to those it shares with linked canvases."""
        self.layers, self._to_scene = layers, to_scene or QTransform()
        self.viewport.frame(self, subject or self._to_scene.mapRect(layers[0].bounds))

    def clear(self, message: str = "") -> None:
        self.layers, self._message, self._held = (), message, False
        self.viewport.frame(self, QRectF())

    def use(self, tool: Tool | None) -> None:
        self._tool, self._held = tool, False
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.OpenHandCursor)
        self.update()

    @property
    def to_screen(self) -> QTransform:
        return self._to_scene * self.viewport.to_screen(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self.layers:
                self._paint_scene(painter, self.to_screen)
                if self.pointer is not None:
                    self._paint_pointer(painter, self.pointer)
            else:
                painter.fillRect(self.rect(), QColor(colours().window))
                painter.setPen(QColor(colours().muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(16, 0, -16, 0), centred, self._message)
            painter.setPen(QPen(QColor(colours().accent if self.hasFocus() else colours().line), 2))
            painter.drawRect(self.rect())

    def _paint_scene(self, painter: QPainter, to_screen: QTransform) -> None:
        painter.fillRect(self.rect(), self.paper)
        for layer in self.layers:
            layer.paint(painter, to_screen)
        for drawing in self.drawings:
            painter.save()
            drawing(painter, to_screen)
            painter.restore()

    def _paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        painter.save()
        painter.setPen(QPen(QColor(colours().accent), 2))
        if self.viewport.magnifying:
            lens = QPainterPath()
            lens.addEllipse(at, _LENS_RADIUS, _LENS_RADIUS)
            enlarge = QTransform.fromTranslate(at.x(), at.y()).scale(_LENS_POWER, _LENS_POWER)
            painter.setClipPath(lens)
            self._paint_scene(painter, self.to_screen * enlarge.translate(-at.x(), -at.y()))
            painter.setClipping(False)
            painter.drawPath(lens)
        if self._by_keyboard:
            for arm in (QPointF(9, 0), QPointF(0, 9)):
                painter.drawLine(at - arm, at + arm)
        painter.restore()

    def _point_at(self, spot: QPointF, by_keyboard: bool = False) -> None:
        self.pointer, self._by_keyboard = spot, by_keyboard
        if self._tool and self._held:
            self._tool.drag(self.to_screen.inverted()[0].map(spot))
        self.update()

    @reported()
    def _hold(self, held: bool) -> None:
        if self._tool and self.layers and self.pointer is not None and held != self._held:
            self._held = held
            if held:
                self._tool.press(self.to_screen.inverted()[0].map(self.pointer))
            else:
                self._tool.release()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        self._panning = self._tool is None or event.button() != Qt.MouseButton.LeftButton
        self._hold(not self._panning)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning and self.pointer is not None:
            self.viewport.move(self, event.position() - self.pointer)
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        self._panning = False
        self._hold(False)

    def leaveEvent(self, event: QEvent) -> None:
        self._hold(False)
        self.pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.viewport.scale_about(self, ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot = QRectF(self.rect()).center() if self.pointer is None else self.pointer
        if event.key() in _ARROWS:
            fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            step = QPointF(*_ARROWS[Qt.Key(event.key())]) * (1 if fine else 10)
            if (self._tool or self.viewport.magnifying) and QRectF(self.rect()).contains(spot + step):
                self._point_at(spot + step, by_keyboard=True)
            else:
                self.viewport.move(self, step * -3)
        elif event.key() == Qt.Key.Key_Space:
            self._point_at(spot, by_keyboard=True)
            self._hold(not self._held)
        else:
            event.ignore()
