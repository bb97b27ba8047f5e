"""Zoom and pan. Canvases that share a viewport move together."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QBoxLayout, QWidget

from sigdesk.gui.controls.widgets import action, row, tool

ZOOM_STEP = 1.25
_LEAST_ZOOM, _MOST_ZOOM = 0.4, 60.0


class Viewport(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.magnifying = False
        self.zoom = 1.0
        self.pan = QPointF()
        self._subjects: dict[int, QRectF] = {}

    def frame(self, canvas: QWidget, subject: QRectF) -> None:
        """Say what one canvas holds. At zoom 1 the subjects of all of them fit."""
        self._subjects[id(canvas)] = subject
        self.changed.emit()

    def to_screen(self, canvas: QWidget) -> QTransform:
        whole = QRectF()
        for subject in self._subjects.values():
            whole = whole.united(subject)
        fit = min(canvas.width() / max(whole.width(), 1), canvas.height() / max(whole.height(), 1))
        scale, centre = 0.94 * fit * self.zoom, whole.center() + self.pan
        middle = QTransform.fromTranslate(canvas.width() / 2, canvas.height() / 2)
        return middle.scale(scale, scale).translate(-centre.x(), -centre.y())

    def move(self, canvas: QWidget, by: QPointF) -> None:
        self.pan -= by / self.to_screen(canvas).m11()
        self.changed.emit()

    def scale(self, factor: float) -> None:
        self.zoom = min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM)
        self.changed.emit()

    def scale_about(self, canvas: QWidget, factor: float, spot: QPointF) -> None:
        under = self.to_screen(canvas).inverted()[0].map(spot)
        self.scale(factor)
        self.move(canvas, spot - self.to_screen(canvas).map(under))

    def fit(self) -> None:
        self.zoom, self.pan = 1.0, QPointF()
        self.changed.emit()

    def controls(self, owner: QWidget) -> QBoxLayout:
        actions = (
            action(owner, "Magnifier", self._toggle_magnifier, "M", "magnify-scan", checkable=True),
            action(owner, "Zoom out", lambda: self.scale(1 / ZOOM_STEP), "-", "magnify-minus-outline"),
            action(owner, "Zoom in", lambda: self.scale(ZOOM_STEP), "+", "magnify-plus-outline"),
            action(owner, "Fit", self.fit, "0", "fit-to-screen-outline"),
        )
        return row(*map(tool, actions), spacing=0)

    def _toggle_magnifier(self) -> None:
        self.magnifying = not self.magnifying
        self.changed.emit()
