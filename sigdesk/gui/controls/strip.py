"""A row of captioned pictures that scrolls sideways."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap, QWheelEvent
from PySide6.QtWidgets import QListWidget

from sigdesk.gui.controls.widgets import tooltip


def picture_icon(image: QImage | None) -> QIcon:
    icon = QIcon()
    if image is not None:
        pixmap = QPixmap.fromImage(image)
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):  # selecting must not tint the ink
            icon.addPixmap(pixmap, mode)
    return icon


class Strip(QListWidget):
    def __init__(self, name: str, picture: QSize, widest: str = "") -> None:
        """`widest` is a caption that must fit whole."""
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "strip")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWrapping(False)
        self.setAcceptDrops(False)
        self.setIconSize(picture)
        self.cell = picture + QSize(8, self.fontMetrics().height() + 9)
        self.cell.setWidth(max(self.cell.width(), self.fontMetrics().horizontalAdvance(widest) + 8))
        self.setGridSize(self.cell)
        self.setFixedHeight(self.cell.height() + 11)
        self._captions: list[tuple[str, str]] = []

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())

    def caption(self, captions: Sequence[tuple[str, str]]) -> None:
        """Give each cell its text and its description, adding and removing cells to suit."""
        while self.count() > len(captions):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(captions) - self.count()))
        for position, (text, description) in enumerate(captions):
            if self._captions[position : position + 1] != [(text, description)]:
                cell = self.item(position)
                cell.setText(text)
                cell.setSizeHint(self.cell)
                cell.setToolTip(tooltip(description))
                cell.setData(Qt.ItemDataRole.AccessibleTextRole, description)
        self._captions = list(captions)

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - turn.x() - turn.y())
