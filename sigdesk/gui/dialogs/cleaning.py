"""Shows what cleaning kept and removed, and lets the examiner erase, restore and rotate, with undo."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QActionGroup, QColor, QPainter, QPen, QTransform, QUndoStack
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox

from sigdesk.casework.records import Scan
from sigdesk.errors import SigDeskError
from sigdesk.gui.bench.canvas import SURROUND, Canvas, Tool
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.bench.marks import MEASURING, NOTING, draw_lines
from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.undo import Change, undo_actions
from sigdesk.gui.controls.widgets import Line, action, column, label, named, panel, row, slider, tool
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.plots.base import tint
from sigdesk.gui.session.session import Session
from sigdesk.plots.pictures import ink_picture
from sigdesk.scans.clean.cleaning import KEPT_COLOUR, REMOVED_COLOUR
from sigdesk.scans.document import Document
from sigdesk.scans.signature import AS_SCANNED, NO_EDITS, Brush, Edits, Region, Straightening


@dataclass(frozen=True)
class _Pictures:
    marked: Layer
    original: Layer
    result: Layer | str
    """The cleaned ink, or why there is none."""
    straightening: Straightening
    """What is applied or, once undone, what would be."""
    sheet: Layer | None
    """The whole page, if there is a straightening to show on it."""


class _Stroke(Tool):
    def __init__(self, finished: Callable[[], object]) -> None:
        self.points: list[QPointF] = []
        self._finished = finished

    def release(self) -> None:
        self._finished()

    def press(self, point: QPointF) -> None:
        self.points = [point]

    def drag(self, point: QPointF) -> None:
        if (point - self.points[-1]).manhattanLength() >= 1:
            self.points.append(point)


class CleaningEditor(Dialog):
    def __init__(
        self, session: Session, document: Document, scan: Scan, saved: Callable[[Edits], object]
    ) -> None:
        super().__init__(session.window, "Cleaning", "Save")
        self._jobs, self._document, self._region = session.jobs, document, scan.region
        self.edits, self.history = scan.edits, QUndoStack(self)
        self.canvas, self.original, self.cleaned = map(
            Canvas, ("Kept and removed ink", "Original", "Cleaned")
        )
        self.canvas.paper = self.original.paper = SURROUND
        self.stroke = _Stroke(self._brushed)
        self.canvas.use(self.stroke)
        self.canvas.drawings.append(self._paint_brush)
        self.erase = action(self, "Erase", self.canvas.update, "E", "eraser", checkable=True)
        self.restore = action(self, "Restore", self.canvas.update, "R", "brush", checkable=True)
        modes = QActionGroup(self)
        modes.addAction(self.erase).setChecked(True)
        modes.addAction(self.restore)
        self.brush = slider("Brush size", 1, 60, 12, self.canvas.update)
        self.turn = QDoubleSpinBox(minimum=-180, maximum=180, decimals=1, suffix="°")
        self.turn.setKeyboardTracking(False)
        self.turn.setWrapping(True)
        self.turn.valueChanged.connect(lambda degrees: self._change(replace(self.edits, rotation=degrees)))
        undo, redo = undo_actions(self, self.history)
        reset = action(self, "Discard all edits", lambda: self._change(NO_EDITS), symbol="restore")
        controls = row(
            *(tool(self.erase, text=True), tool(self.restore, text=True), label("Size"), self.brush),
            *(
                label("Rotate"),
                named(self.turn, "Rotate clockwise"),
                tool(undo),
                tool(redo),
                tool(reset, text=True),
            ),
            None,
            self.canvas.viewport.controls(self),
        )
        legend = Legend((("Kept", QColor(*KEPT_COLOUR).name()), ("Removed", QColor(*REMOVED_COLOUR).name())))
        self._straightening, self._straightened = AS_SCANNED, label(role="muted", wrap=True)
        self.sheet = Canvas("The whole page")
        self.sheet.paper = SURROUND
        self.sheet.drawings.append(self._paint_sheet)
        self.straighten = QCheckBox("Straighten the sheet")
        self.straighten.clicked.connect(self._set_straightened)
        self._photograph = panel(column(self.straighten, self._straightened, self.sheet, spacing=2))
        self._photograph.hide()
        side = column(
            self._photograph,
            label("Original", "section"),
            self.original,
            label("What is compared", "section"),
            self.cleaned,
            spacing=4,
        )
        main = column(legend, self.canvas, spacing=4)
        body = row(main, side)
        body.setStretch(0, 5)
        body.setStretch(1, 2)
        self.accepted.connect(lambda: saved(self.edits))
        self.finished.connect(lambda _: self._jobs.forget(self))
        self._apply(scan.edits)
        self.fill_window()
        note = Line(
            f"{scan.name}: edits are listed in the report. The original never changes.",
            "muted",
        )
        self.offer(controls, body, beside=(note, None), grow=body)
        self.canvas.setFocus()

    def at_stake(self) -> str:
        changed = not self.history.isClean() and self.confirm.isEnabled()
        return "Your changes to the cleaning have not been saved." if changed else ""

    @property
    def _radius(self) -> float:
        """In page pixels, so that the slider means the same on a fine scan as on a coarse one."""
        return round(self.brush.value() * max(self._region.width, self._region.height) / 1000, 1)

    def _brushed(self) -> None:
        points = tuple((round(point.x(), 1), round(point.y(), 1)) for point in self.stroke.points)
        self.stroke.points = []
        brush = Brush(points, self._radius, self.restore.isChecked())
        self._change(replace(self.edits, brushes=(*self.edits.brushes, brush)))

    def _change(self, edits: Edits) -> None:
        if edits != self.edits:
            self.history.push(Change("edit", self._apply, self.edits, edits))

    def _apply(self, edits: Edits) -> None:
        self.edits = edits
        self.turn.setValue(edits.rotation)
        self.straighten.setChecked(edits.straightening != AS_SCANNED)
        work = partial(_pictures, self._document, self._region, edits)
        self._jobs.read(self, work, self._present, lambda error: self.canvas.clear(str(error)))

    def _present(self, pictures: _Pictures) -> None:
        result, self._straightening = pictures.result, pictures.straightening
        self.canvas.display([pictures.marked])
        self.original.display([pictures.original])
        self._photograph.setVisible(pictures.sheet is not None)
        if pictures.sheet:
            self.sheet.display([pictures.sheet])
            state = "Not " if self.edits.straightening == AS_SCANNED else ""
            self._straightened.setText(f"{state}{pictures.straightening.description}.".capitalize())
        if isinstance(result, str):
            self.cleaned.clear(result)
        else:
            self.cleaned.display([result])
        self.confirm.setEnabled(not isinstance(result, str))

    def _set_straightened(self, straightened: bool) -> None:
        self._change(replace(self.edits, straightening=self._straightening if straightened else AS_SCANNED))

    def _paint_sheet(self, painter: QPainter, to_screen: QTransform) -> None:
        corners = [to_screen.map(QPointF(*corner)) for corner in self._straightening.corners]
        draw_lines(painter, [QLineF(corners[n - 1], corners[n]) for n in range(len(corners))], MEASURING)

    def _paint_brush(self, painter: QPainter, to_screen: QTransform) -> None:
        colour, radius = MEASURING if self.restore.isChecked() else NOTING, self._radius * to_screen.m11()
        pen = QPen(tint(colour, 0.35), 2 * radius, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline([to_screen.map(point) for point in self.stroke.points])
        if self.canvas.pointer is not None:
            painter.setPen(QColor(colour))
            painter.drawEllipse(self.canvas.pointer, radius, radius)


def _pictures(document: Document, region: Region, edits: Edits) -> _Pictures:
    page = document.page(region.page)
    picture = page.cleaning(region, edits).picture()
    place = QTransform.fromTranslate(region.x, region.y)
    place.scale(region.width / picture.shape[1], region.height / picture.shape[0])
    result: Layer | str
    try:
        result = Layer.of(ink_picture(page.signature(region, edits)))
    except SigDeskError as error:
        result = str(error)
    recorded = edits.straightening
    straightening = recorded if recorded and recorded != AS_SCANNED else page.straightening
    sheet = Layer.of(page.pixels) if straightening != AS_SCANNED else None
    return _Pictures(Layer.of(picture, place), Layer.of(page.crop(region)), result, straightening, sheet)
