"""The questioned signature over a reference in two colours: aligned, adjustable, with opacity and blink."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QDoubleSpinBox

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.checks.copies import superimposition
from sigdesk.evidence.model import enroll
from sigdesk.gui.bench.canvas import Canvas, Tool
from sigdesk.gui.bench.layer import Layer, affine
from sigdesk.gui.bench.side_by_side import NO_ITEM, NO_REFERENCE
from sigdesk.gui.bench.specimen import title
from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.widgets import Line, action, column, label, named, row, slider, tool
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.plots.pictures import OVERLAY_LEGEND, QUESTIONED_COLOUR, REFERENCE_COLOUR, tinted
from sigdesk.registry.records import Scan

_BLINK_MS = 450


class _Slide(Tool):
    def __init__(self, moved: Callable[[], object]) -> None:
        self.offset = self._grip = QPointF()
        self._moved = moved

    def press(self, point: QPointF) -> None:
        self._grip = point - self.offset

    def drag(self, point: QPointF) -> None:
        self.offset = point - self._grip
        self._moved()


class LightTable(Pane[list[Layer]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._aligned: list[Layer] = []
        self._beat = 0
        self._timer = QTimer(self, interval=_BLINK_MS)
        self._timer.timeout.connect(self._alternate)
        self.canvas, self.legend, self.slide = Canvas("Light table"), Legend(), _Slide(self._arrange)
        self.canvas.use(self.slide)
        self.opacity = slider("Opacity of the questioned signature", 0, 100, 100, self._arrange)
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
        hint = Line("Drag to move the questioned signature; pan with the right button.", "muted")
        self.legend.setWordWrap(False)
        self.setLayout(column(controls, self.canvas, row(self.legend, None, hint), margin=8, spacing=5))

    def request(self, state: State) -> Request[list[Layer]] | str:
        under = state.item_with(state.focus.twin_id) or state.reference
        if not state.item or not under:
            return NO_REFERENCE if state.item else NO_ITEM
        names = (title(state.item), title(under), OVERLAY_LEGEND[2][0])
        self.legend.present(
            (name, colour, "■") for name, (_, colour) in zip(names, OVERLAY_LEGEND, strict=True)
        )
        return Request(_aligned, (state.item.scan, under.scan))

    def present(self, content: list[Layer]) -> None:
        self._aligned = content
        self.canvas.display(content, content[0].bounds.united(content[1].bounds))
        self._realign()

    def empty(self, message: str) -> None:
        self._aligned = []
        self.canvas.clear(message)

    def _spin(self, name: str, low: float, high: float, value: float, unit: str) -> QDoubleSpinBox:
        spin = QDoubleSpinBox(decimals=1, minimum=low, maximum=high, value=value, singleStep=0.5, suffix=unit)
        spin.valueChanged.connect(lambda _: self._arrange())
        return named(spin, name)

    def _realign(self) -> None:
        self.slide.offset = QPointF()
        self.turn.setValue(0)
        self.stretch.setValue(100)
        self._arrange()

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
