"""A labelled area that takes dropped files and pictures."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QFrame

from sigdesk.gui.controls.widgets import restyle

Offer = Sequence[Path | QImage]


def offered(data: QMimeData) -> Offer:
    """Local files if there are any, since they are the originals; else a picture."""
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return files or ([QImage(data.imageData())] if data.hasImage() else [])


class DropArea(QFrame):
    def __init__(self, name: str, receive: Callable[[Offer], object]) -> None:
        super().__init__()
        self._receive = receive
        self.setProperty("role", "drop")
        self.setAccessibleName(name)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if offered(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move: the source file must stay
            event.accept()
            restyle(self, "accent")

    def dragLeaveEvent(self, event: QEvent) -> None:
        restyle(self, "")

    def dropEvent(self, event: QDropEvent) -> None:
        restyle(self, "")
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.setFocus()
        self._receive(offered(event.mimeData()))
