"""The questioned signature over a reference in two colours: aligned, adjustable, with opacity and blink."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QSignalBlocker, QTimer
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QDoubleSpinBox

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Item, Overlay, Scan, Worksheet
from sigdesk.checks.copies import superimposition
from sigdesk.evidence.model import enroll
from sigdesk.gui.bench.canvas import Canvas, Tool
from sigdesk.gui.bench.layer import Layer, affine
from sigdesk.gui.bench.specimen import NO_ITEM, counterpart, title
from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.widgets import Line, action, column, label, named, row, slider, tool
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.plots.pictures import OVERLAY_LEGEND, QUESTIONED_COLOUR, REFERENCE_COLOUR, tinted

_BLINK_MS = 450


class _Slide(Tool):
    def __init__(self, moved: Callable[[], object], dropped: Callable[[], object]) -> None:
        self.offset = self._grip = QPointF()
        self._moved, self._dropped = moved, dropped

    def release(self) -> None:
        self._dropped()

    def press(self, point: QPointF) -> None:
        self._grip = point - self.offset

    def drag(self, point: QPointF) -> None:
        self.offset = point - self._grip
        self._moved()


class LightTable(Pane[list[Layer]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._aligned: list[Layer] = []
        self._beat, self._unmoved = 0, Overlay()
        self._timer = QTimer(self, interval=_BLINK_MS)
        self._timer.timeout.connect(self._alternate)
        self.canvas, self.legend, self.slide = (
            Canvas("Light table"),
            Legend(),
            _Slide(self._arrange, self._keep),
        )
        self.canvas.use(self.slide)
        self.opacity = slider(
            "Opacity of the questioned signature", 0, 100, 100, lambda: self._keep("opacity")
        )
        self.turn = self._spin("Turn by hand", -180, 180, 0, "°")
        self.stretch = self._spin("Size by hand", 25, 400, 100, "%")
        self.blink = action(self, "Blink", self._set_blinking, "B", "compare", checkable=True)
        self.realign = action(self, "Realign", self._realign, symbol="auto-fix")
        controls = row(
            *(label("Opacity"), self.opacity, tool(self.blink, text=True)),
            *(label("Turn"), self.turn, label("Size"), self.stretch, tool(self.realign, text=True)),
            None,
            self.canvas.viewport.controls(self),
            spacing=5,
        )
        hint = Line("Drag to move it; pan with the right button.", "muted")
        self.legend.setWordWrap(False)
        session.worksheets.changed.connect(self._show_kept)
        self.setLayout(column(controls, self.canvas, row(self.legend, None, hint), margin=8, spacing=5))

    def request(self, state: State) -> Request[list[Layer]] | str:
        under = counterpart(state)
        if not state.item or isinstance(under, str):
            return str(under) if state.item else NO_ITEM
        self._unmoved = Overlay(other_item_id=under.id) if isinstance(under, Item) else Overlay(under.id)
        names = (title(state.item), title(under), OVERLAY_LEGEND[2][0])
        self.legend.present(
            (name, colour, "■") for name, (_, colour) in zip(names, OVERLAY_LEGEND, strict=True)
        )
        return Request(_aligned, (state.item.scan, under.scan))

    def present(self, content: list[Layer]) -> None:
        self._aligned = content
        self.canvas.display(content, content[0].bounds.united(content[1].bounds))
        self._show_kept()

    def empty(self, message: str) -> None:
        self._aligned = []
        self.canvas.clear(message)

    def _spin(self, name: str, low: float, high: float, value: float, unit: str) -> QDoubleSpinBox:
        spin = QDoubleSpinBox(decimals=1, minimum=low, maximum=high, value=value, singleStep=0.5, suffix=unit)
        spin.valueChanged.connect(lambda _: self._keep(name))
        return named(spin, name)

    @property
    def _sheet(self) -> Worksheet:
        sheets = self.session.worksheets
        return sheets.of_pair if self._unmoved.reference_id and sheets.of_pair else sheets.of_item

    def _is_this_pairing(self, overlay: Overlay) -> bool:
        return Overlay(overlay.reference_id, overlay.other_item_id) == self._unmoved

    def _show_kept(self) -> None:
        self._show(next(filter(self._is_this_pairing, self._sheet.overlays), self._unmoved))

    def _show(self, overlay: Overlay) -> None:
        self.slide.offset = QPointF(*overlay.offset)
        with QSignalBlocker(self.turn), QSignalBlocker(self.stretch), QSignalBlocker(self.opacity):
            self.turn.setValue(overlay.turn)
            self.stretch.setValue(overlay.size)
            self.opacity.setValue(overlay.opacity)
        self._arrange()

    def _keep(self, run: str | None = None) -> None:
        """Stores the adjustments. Those of one `run` are undone together."""
        self._arrange()
        overlay = replace(
            self._unmoved,
            offset=(round(self.slide.offset.x(), 1), round(self.slide.offset.y(), 1)),
            turn=self.turn.value(),
            size=self.stretch.value(),
            opacity=self.opacity.value(),
        )
        if self._aligned:
            others = [each for each in self._sheet.overlays if not self._is_this_pairing(each)]
            overlays = (*others, *[overlay] * (overlay != self._unmoved))
            self.session.worksheets.change(
                "light table", self._sheet, run and (run, self._unmoved), overlays=overlays
            )

    def _realign(self) -> None:
        self._show(replace(self._unmoved, opacity=self.opacity.value()))
        self._keep()

    def _set_blinking(self) -> None:
        self._timer.stop()
        if self.blink.isChecked():
            self._timer.start()
        self._arrange()

    def _alternate(self) -> None:
        self._beat = 1 - self._beat
        self._arrange()

    def _arrange(self) -> None:
        if not self._aligned:
            return
        under, over = self._aligned
        middle, size = over.bounds.center(), self.stretch.value() / 100
        place = QTransform.fromTranslate(
            middle.x() + self.slide.offset.x(), middle.y() + self.slide.offset.y()
        )
        place.rotate(self.turn.value()).scale(size, size).translate(-middle.x(), -middle.y())
        both = [under, replace(over, place=place, opacity=self.opacity.value() / 100, multiply=True)]
        self.canvas.layers = [both[self._beat]] if self.blink.isChecked() else both
        self.canvas.update()


def _aligned(desk: Desk, over: Scan, under: Scan) -> list[Layer]:
    questioned, other = viewing.signature(desk, over), viewing.signature(desk, under)
    copy = superimposition(questioned, other)
    # A copy may have been stretched; anything else is only turned and scaled, so that proportions show.
    to_questioned = (
        copy.to_questioned if copy.is_copy else enroll([other]).deviation(questioned).to_questioned[0]
    )
    return [
        Layer.of(tinted(other.ink, REFERENCE_COLOUR), affine(to_questioned)),
        Layer.of(tinted(questioned.ink, QUESTIONED_COLOUR)),
    ]
