"""Small pictures of scans, fetched as they come into view. Only the latest are held."""

from cachetools import LRUCache
from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QImage, QPainter

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Scan
from sigdesk.errors import SigDeskError
from sigdesk.gui.controls.strip import picture_icon
from sigdesk.gui.session.jobs import Jobs, Lane

THUMBNAIL = QSize(88, 42)
_HELD = 120  # several screens' worth
_AT_ONCE = 8


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, desk: Desk, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._desk, self._jobs = desk, jobs
        self._icons: LRUCache[Scan, QIcon] = LRUCache(_HELD)
        self._wanted: LRUCache[Scan, None] = LRUCache(_HELD // 2)
        self._fetching = False
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._fetch)

    def get(self, scan: Scan) -> QIcon | None:
        """None until it has `arrived`."""
        if scan not in self._icons:
            self._wanted[scan] = None
            self._soon.start()
        return self._icons.get(scan)

    def _fetch(self) -> None:
        scans = list(self._wanted)[-_AT_ONCE:]
        if self._fetching or not scans:
            return

        def done(images: list[QImage | None]) -> None:
            self._fetching = False
            for scan, image in zip(scans, images, strict=True):
                self._icons[scan] = picture_icon(image)
                self._wanted.pop(scan, None)
            self.arrived.emit()
            self._fetch()

        self._fetching = True
        self._jobs.run("", lambda _: [_mounted(self._desk, scan) for scan in scans], done, lane=Lane.LISTS)


def _mounted(desk: Desk, scan: Scan) -> QImage | None:
    try:
        image = QImage.fromData(viewing.thumbnail(desk, scan))
    except SigDeskError:
        return None  # the bench says why when this one is chosen
    size = THUMBNAIL * 2  # twice over, for dense screens
    image = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    mounted = QImage(size, QImage.Format.Format_RGB32)
    mounted.fill("white")
    with QPainter(mounted) as painter:
        painter.drawImage(mounted.rect().center() - image.rect().center(), image)
    return mounted
