"""A picture placed on a canvas, kept at several sizes so that a whole page pans as fast as a crop."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from sigdesk.arrays import Floats, Pixels

_FORMATS = {
    1: QImage.Format.Format_Grayscale8,
    3: QImage.Format.Format_RGB888,
    4: QImage.Format.Format_RGBA8888,
}


def affine(matrix: Floats) -> QTransform:
    """A 2×3 map between pixel centres, as a Qt transform between pixel corners."""
    (a, c, x), (b, d, y) = matrix.tolist()
    centres = QTransform(a, b, c, d, x, y)
    return QTransform.fromTranslate(-0.5, -0.5) * centres * QTransform.fromTranslate(0.5, 0.5)


def qimage(pixels: Pixels) -> QImage:
    """A view of the pixels, not a copy."""
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    return QImage(pixels.data, width, height, pixels.strides[0], _FORMATS[pixels.strides[1]])


@dataclass(frozen=True)
class Layer:
    sizes: tuple[QImage, ...]
    """Each half the one before."""
    place: QTransform = field(default_factory=QTransform)
    """From the pixels of the largest size to the canvas's own coordinates."""
    opacity: float = 1.0
    multiply: bool = False
    """Darken what lies below, as a transparency on a light table does."""
    clip: QRectF | None = None

    @classmethod
    def of(cls, pixels: Pixels, place: QTransform | None = None) -> "Layer":
        """Safe, and for a page advisable, to call in a worker."""
        sizes = [qimage(pixels)]
        while min(pixels.shape[:2]) > 48:
            half = (pixels.shape[1] // 2, pixels.shape[0] // 2)
            pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_AREA)
            sizes.append(qimage(pixels))
        return cls(tuple(sizes), place or QTransform())

    @property
    def bounds(self) -> QRectF:
        return self.clip or self.place.mapRect(QRectF(self.sizes[0].rect()))

    def paint(self, painter: QPainter, to_screen: QTransform) -> None:
        placed = self.place * to_screen
        needed = (
            self.sizes[0].width() * abs(placed.determinant()) ** 0.5 * painter.device().devicePixelRatio()
        )
        image = next((size for size in reversed(self.sizes) if size.width() >= needed), self.sizes[0])
        painter.save()
        if self.clip:
            painter.setClipRect(to_screen.mapRect(self.clip), Qt.ClipOperation.IntersectClip)
        painter.setTransform(placed)
        painter.setOpacity(self.opacity)
        if self.multiply:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.drawImage(QRectF(self.sizes[0].rect()), image)
        painter.restore()
