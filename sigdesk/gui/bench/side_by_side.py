"""The questioned signature beside a reference, with linked zoom and pan, and the measuring tools."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from sigdesk.casework.records import Measurement
from sigdesk.gui.bench.annotations import Notes
from sigdesk.gui.bench.look import LookBar
from sigdesk.gui.bench.specimen import NO_ITEM, counterpart
from sigdesk.gui.bench.specimen_pane import SpecimenPane
from sigdesk.gui.bench.viewport import Viewport
from sigdesk.gui.controls.widgets import Line, action, button, column, row, tool
from sigdesk.gui.session.session import Session

_TOOLS = {
    "Pan": (
        "H",
        "hand-back-right-outline",
        "Drag to pan, scroll to zoom. Both are shown at a matching size.",
    ),
    "Ruler": ("R", "ruler", "Drag from one point to another. For millimetres, the resolution must be known."),
    "Protractor": (
        "P",
        "angle-acute",
        "Drag along a stroke for its slope, then along another for the angle.",
    ),
    "Arrow": (
        "A",
        "arrow-top-right",
        "Drag toward a spot on the questioned signature, then toward its partner on the known.",
    ),
}


class SideBySide(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._sheets = session.worksheets
        self._last_measured: SpecimenPane | None = None
        self._kept_look: object = None
        self.viewport, self.bar, self.notes = Viewport(), LookBar(), Notes(session)
        pane = partial(SpecimenPane, session, viewport=self.viewport, bar=self.bar)
        self.questioned = pane("questioned", lambda state: state.item or NO_ITEM)
        self.reference = pane("reference", counterpart)
        self.questioned.canvas.drawings.append(self.notes.paint_questioned)
        self.reference.canvas.drawings.append(self.notes.paint_known)
        self.keep = button("Keep measurement", self._keep_measurement)
        for side in (self.questioned, self.reference):
            self.notes.changed.connect(side.canvas.update)
            side.measured.connect(partial(self._measured, side))
        self.bar.changed.connect(self._keep_look)
        session.worksheets.changed.connect(self._follow)
        self.hint = Line(role="muted")
        self.tools = {
            name: action(self, name, partial(self._use, name), key, symbol, checkable=True)
            for name, (key, symbol, _) in _TOOLS.items()
        }
        group = QActionGroup(self)
        for each in self.tools.values():
            group.addAction(each)
        self.tools["Pan"].trigger()
        buttons = row(*(tool(each, text=True) for each in self.tools.values()), spacing=0)
        panes = row(self.questioned, self.reference, spacing=6)
        for position in range(2):
            panes.setStretch(position, 1)
        top = row(buttons, None, self.bar, self.viewport.controls(self))
        foot = row(self.hint, self.keep, grow=self.hint)
        self.setLayout(column(top, panes, self.notes, foot, margin=6, spacing=3, grow=panes))
        self._follow()

    def _follow(self) -> None:
        self.tools["Arrow"].setEnabled(self._sheets.editable)
        if self.tools["Arrow"].isChecked() and not self._sheets.editable:
            self.tools["Pan"].trigger()
        sheet = self._sheets.of_item
        if self._kept_look != (sheet.item_id, sheet.look):
            self._kept_look = sheet.item_id, sheet.look
            self.bar.display(sheet.look)
            self.questioned.sync()
            self.reference.sync()

    def _keep_look(self) -> None:
        self._sheets.change("display", self._sheets.of_item, "look", look=self.bar.look)

    def _measured(self, pane: SpecimenPane) -> None:
        if pane.measurement:
            self._last_measured = pane
        self.keep.setEnabled(self._keepable is not None)

    @property
    def _keepable(self) -> Measurement | None:
        """The last reading, unless it is of a second questioned item, which has a worksheet of its own."""
        pane = self._last_measured
        if not (pane and pane.measurement and self._sheets.editable):
            return None
        if pane is self.questioned:
            return pane.measurement
        return replace(pane.measurement, reference_id=self.notes.known_id) if self.notes.known_id else None

    def _keep_measurement(self) -> None:
        if self._last_measured and (measurement := self._keepable):
            self.notes.keep(measurement)
            self._last_measured.clear_measures()

    def _use(self, name: str) -> None:
        self.hint.setText(_TOOLS[name][2])
        self.keep.setVisible(name in ("Ruler", "Protractor"))
        for pane in (self.questioned, self.reference):
            arrow = self.notes.arrow if pane is self.questioned else self.notes.known_arrow
            pane.canvas.use({"Ruler": pane.ruler, "Protractor": pane.protractor, "Arrow": arrow}.get(name))
            if name != "Pan":
                pane.clear_measures()
