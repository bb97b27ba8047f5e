"""Boxes on a page, which the examiner ticks, adjusts or draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from sigdesk.gui.bench.canvas import Tool
from sigdesk.gui.bench.marks import MEASURING, draw_tag
from sigdesk.gui.dialogs.page_view import PageView
from sigdesk.scans.document import Document
from sigdesk.scans.locate.locating import overlap, reading_order
from sigdesk.scans.page import Candidate
from sigdesk.scans.signature import Region

_REACH = 7  # how near, on screen, the pointer must be to take hold of an edge
_SAME_BOX = 0.3  # the overlap at which a found box repeats one in use
_UNUSED = "#6b7482"


@dataclass(eq=False)
class Box:
    page: int
    rect: QRectF
    used: bool = False

    @classmethod
    def of(cls, region: Region, used: bool = False) -> "Box":
        return cls(region.page, QRectF(region.x, region.y, region.width, region.height), used)

    @property
    def region(self) -> Region:
        whole = self.rect.normalized().toRect()
        return Region(whole.x(), whole.y(), whole.width(), whole.height(), self.page)


@dataclass(eq=False)
class Sheet:
    """One file of a drop, and the boxes on its pages."""

    name: str
    open: Callable[[], Document]
    boxes: list[Box] = field(default_factory=list)
    searched: set[int] = field(default_factory=set)
    """The pages whose signatures have been looked for."""
    suggested: Box | None = None
    """Ticked by the program. Drawing another box unticks it, lest a wrong guess be examined as well."""
    touched: bool = False
    """Whether the examiner has ticked, moved or drawn a box."""
    confirmed: list[Region] = field(default_factory=list)

    @property
    def used(self) -> list[Region]:
        return [box.region for box in self.boxes if box.used]

    def suggest(self, found: Sequence[Candidate], pages: set[int]) -> None:
        """Adds what was found on these pages, in reading order. The first found, the likeliest, is ticked."""
        fresh = [Box.of(each.region) for each in found if each.region.page not in self.searched]
        fresh = [box for box in fresh if all(overlap(box.region, used) < _SAME_BOX for used in self.used)]
        if fresh and not self.boxes:
            self.suggested, fresh[0].used = fresh[0], True
        by_region = {box.region: box for box in fresh}
        self.boxes += [by_region[region] for region in reading_order(list(by_region))]
        self.searched |= pages


class Boxes(QObject, Tool):
    changed = Signal()
    edited = Signal()
    """Emitted before `changed`, when it was the examiner who made the change."""

    def __init__(self, view: PageView, sheet: Sheet, single: bool) -> None:
        super().__init__(view)
        self.sheet = sheet
        self._view, self._single = view, single
        self._held: Box | None = None
        self._edges: list[str] = []
        self._start, self._before = QPointF(), QRectF()
        view.canvas.use(self)
        view.canvas.drawings.append(self._paint)
        self.changed.connect(view.canvas.update)

    def tick_all(self, used: bool) -> None:
        self.sheet.suggested, self.sheet.touched = None, True
        for box in self.sheet.boxes:
            box.used = used
        self.edited.emit()
        self.changed.emit()

    def tick(self, box: Box, used: bool) -> None:
        if box is self.sheet.suggested:
            self.sheet.suggested = None
        self.sheet.touched = True
        for each in self.sheet.boxes:
            each.used = used if each is box else each.used and not (self._single and used)
        self.edited.emit()
        self.changed.emit()

    def press(self, point: QPointF) -> None:
        reach, page = _REACH / self._view.canvas.to_screen.m11(), self._view.number.value()
        near = (
            box
            for box in self.sheet.boxes
            if box.page == page and box.rect.adjusted(-reach, -reach, reach, reach).contains(point)
        )
        box = min(near, key=lambda box: box.rect.width() * box.rect.height(), default=None)
        self._edges = _edges_at(box.rect, point, reach) if box else []
        # Inside a box that is not in use, a drag draws a new one and a click ticks it.
        self._held, self._start = box, point
        self._before = QRectF(box.rect) if box else QRectF()

    def drag(self, point: QPointF) -> None:
        if self._is_click(point) and (self._held is None or self._held.rect == self._before):
            return
        if self._held is None or not (self._held.used or self._edges):
            if self.sheet.suggested:
                self.tick(self.sheet.suggested, False)
            self._held = Box(self._view.number.value(), QRectF(self._start, point))
            self._edges = ["Right", "Bottom"]
            self._before = QRectF(self._start, self._start)
            self.sheet.boxes.append(self._held)
        self._held.rect = self._before.translated(QPointF() if self._edges else point - self._start)
        for edge in self._edges:
            getattr(self._held.rect, f"set{edge}")(point.x() if edge in ("Left", "Right") else point.y())
        self.tick(self._held, True)

    def release(self) -> None:
        if box := self._held:
            clicked = box.rect == self._before
            box.rect = box.rect.normalized().intersected(self._view.canvas.layers[0].bounds)
            if box.rect.isEmpty():
                self.sheet.boxes.remove(box)
            self.tick(box, not (clicked and box.used))
        self._held = None

    def _is_click(self, point: QPointF) -> bool:
        return (point - self._start).manhattanLength() * self._view.canvas.to_screen.m11() < 4

    def _paint(self, painter: QPainter, to_screen: QTransform) -> None:
        for number, box in enumerate(self.sheet.boxes, 1):
            if box.page == self._view.number.value():
                rect, colour = to_screen.mapRect(box.rect), MEASURING if box.used else _UNUSED
                style = Qt.PenStyle.SolidLine if box.used else Qt.PenStyle.DashLine
                painter.setPen(QPen(QColor(colour), 2, style))
                painter.drawRect(rect)
                for corner in (rect.topLeft(), rect.topRight(), rect.bottomLeft(), rect.bottomRight()):
                    painter.fillRect(QRectF(corner - QPointF(3, 3), corner + QPointF(3, 3)), QColor(colour))
                draw_tag(painter, rect.topLeft() + QPointF(14, -13), f"{number}{' ✓' * box.used}", colour)


def _edges_at(rect: QRectF, point: QPointF, reach: float) -> list[str]:
    across = {"Left": rect.left() - point.x(), "Right": rect.right() - point.x()}
    down = {"Top": rect.top() - point.y(), "Bottom": rect.bottom() - point.y()}
    nearest = (min(gaps.items(), key=lambda gap: abs(gap[1])) for gaps in (across, down))
    return [edge for edge, gap in nearest if abs(gap) <= reach]
