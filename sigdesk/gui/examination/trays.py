"""The two labelled drop areas, with their thumbnails. Nothing else in the window takes files."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QImage, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedLayout

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.gui.bench.specimen import Exhibit, source, title
from sigdesk.gui.commands import enrolling, examining, receiving
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.strip import Strip
from sigdesk.gui.controls.verdicts import caption
from sigdesk.gui.controls.widgets import Line, column, context_menu, label, menu_tool, restyle, row, tool
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.registry.records import Scan

_THUMBNAIL = QSize(88, 42)


class Tray(QFrame):
    def __init__(
        self, session: Session, name: str, prompt: str, add: QAction, menu: Sequence[QAction]
    ) -> None:
        super().__init__()
        self.session = session
        self._exhibits: Sequence[Exhibit] = ()
        self._pictured: dict[int, Scan] = {}
        self.setProperty("role", "drop")
        self.setAccessibleName(f"{name} drop area")
        self.setAcceptDrops(True)
        self.heading, self.strip = Line(name, "heading"), Strip(name, _THUMBNAIL)
        restyle(self.heading, name.lower().removesuffix("s"))
        hint = label(prompt, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = QStackedLayout()
        self._body.addWidget(hint)
        self._body.addWidget(self.strip)
        context_menu(self.strip, menu)
        more = menu_tool(f"More about this {name.lower().removesuffix('s')} signature", menu)
        layout = column(
            row(self.heading, tool(add, text=True), more, spacing=2, grow=self.heading), self._body, spacing=0
        )
        layout.setContentsMargins(8, 3, 4, 0)
        self.setLayout(layout)
        self.setFixedHeight(self.sizeHint().height())
        self._settle = QTimer(self, singleShot=True, interval=20)
        self._settle.timeout.connect(self._fetch_visible)
        self.strip.horizontalScrollBar().valueChanged.connect(lambda _: self._settle.start())
        self.strip.currentRowChanged.connect(lambda position: self.choose(self._exhibits[position]))
        session.changed.connect(self.follow)

    def follow(self) -> None:
        raise NotImplementedError

    def choose(self, exhibit: Exhibit) -> None:
        raise NotImplementedError

    def receive(self, files: receiving.Offer) -> None:
        raise NotImplementedError

    def present(self, exhibits: Sequence[Exhibit], captions: Sequence[str], current: Exhibit | None) -> None:
        self._exhibits = exhibits
        self._body.setCurrentIndex(bool(exhibits))
        pairs = zip(captions, exhibits, strict=True)
        self.strip.blockSignals(True)
        self.strip.caption([(text, f"{title(each)}: {source(each)}") for text, each in pairs])
        self.strip.setCurrentRow(exhibits.index(current) if current else -1)
        self.strip.blockSignals(False)
        self._fetch_visible()

    def _fetch_visible(self) -> None:
        """Only cells near the view hold a picture, so that memory stays level however many there are."""
        pitch, left = self.strip.cell.width(), self.strip.horizontalScrollBar().value()
        near = range(max(left // pitch - 2, 0), min((left + self.width()) // pitch + 3, len(self._exhibits)))
        wanted = {position: self._exhibits[position].scan for position in near}
        for position, scan in list(self._pictured.items()):
            if wanted.get(position) != scan:
                del self._pictured[position]
                if position < self.strip.count():
                    self.strip.illustrate(position, None)
        missing = {position: scan for position, scan in wanted.items() if position not in self._pictured}

        def arrived(images: list[QImage | None]) -> None:
            self._pictured |= missing
            for position, image in zip(missing, images, strict=True):
                self.strip.illustrate(position, image)

        desk = self.session.desk
        self.session.jobs.read(
            self, lambda: [_thumbnail(desk, scan) for scan in missing.values()], arrived, lane=Lane.LISTS
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.strip.scrollTo(self.strip.currentIndex())
        self._settle.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if receiving.offered(event.mimeData()):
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
        self.receive(receiving.offered(event.mimeData()))


class ReferenceTray(Tray):
    def __init__(self, session: Session, actions: Actions) -> None:
        prompt = "Drop known signatures of the writer here: files or a folder."
        super().__init__(session, "References", prompt, actions.add_references, actions.on_reference)

    def follow(self) -> None:
        state = self.session.state
        self.heading.setText(
            f"References of {state.writer.name} ({len(state.in_use)})" if state.writer else "References"
        )
        roles = (
            " · set aside" if each.set_aside else " · forgery" * each.forged for each in state.references
        )
        captions = [each.label + role for each, role in zip(state.references, roles, strict=True)]
        self.present(state.references, captions, state.reference)

    def choose(self, exhibit: Exhibit) -> None:
        self.session.select(reference_id=exhibit.id)

    def receive(self, files: receiving.Offer) -> None:
        enrolling.enroll(self.session, files)


class QuestionedTray(Tray):
    def __init__(self, session: Session, actions: Actions) -> None:
        prompt = "Drop or paste the questioned signature here, cropped or on its page."
        super().__init__(session, "Questioned", prompt, actions.add_questioned, actions.on_item)

    def follow(self) -> None:
        state = self.session.state
        self.heading.setText(f"Questioned ({len(state.items)})" if state.items else "Questioned")
        captions = [caption(item, state.latest(item, state.focus.method)) for item in state.items]
        self.present(state.items, captions, state.item)

    def choose(self, exhibit: Exhibit) -> None:
        self.session.select(item_id=exhibit.id)

    def receive(self, files: receiving.Offer) -> None:
        examining.examine(self.session, files)


def _thumbnail(desk: Desk, scan: Scan) -> QImage | None:
    try:
        image = QImage.fromData(viewing.thumbnail(desk, scan))
    except SigDeskError:
        return None  # the bench says why when this one is chosen
    size = _THUMBNAIL * 2  # twice over, for dense screens
    image = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    mounted = QImage(size, QImage.Format.Format_RGB32)
    mounted.fill("white")
    with QPainter(mounted) as painter:
        painter.drawImage(mounted.rect().center() - image.rect().center(), image)
    return mounted
