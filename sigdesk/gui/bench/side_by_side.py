"""The questioned signature beside a reference, with linked zoom and pan, and the measuring tools."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from sigdesk.gui.bench.annotations import Notes
from sigdesk.gui.bench.look import LookBar
from sigdesk.gui.bench.specimen_pane import SpecimenPane
from sigdesk.gui.bench.viewport import Viewport
from sigdesk.gui.controls.widgets import Line, action, column, row, tool
from sigdesk.gui.session.session import Session

NO_ITEM = "No questioned signature yet. Drop one on the Questioned area above."
NO_REFERENCE = "No reference yet. Drop known signatures on the References area above."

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
    "Arrow": ("A", "arrow-top-right", "On the questioned signature, drag toward the spot you want to note."),
}


class SideBySide(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.viewport, self.bar, self.notes = Viewport(), LookBar(), Notes(session)
        pane = partial(SpecimenPane, session, viewport=self.viewport, bar=self.bar)
        self.questioned = pane("questioned", lambda state: state.item or NO_ITEM)
        self.reference = pane("reference", lambda state: state.reference or NO_REFERENCE)
        self.questioned.canvas.drawings.append(self.notes.paint)
        self.notes.changed.connect(self.questioned.canvas.update)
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
        self.setLayout(column(top, panes, self.notes, self.hint, margin=8, spacing=3, grow=panes))

    def _use(self, name: str) -> None:
        self.hint.setText(_TOOLS[name][2])
        for pane in (self.questioned, self.reference):
            arrow = self.notes.arrow if pane is self.questioned else None
            pane.canvas.use({"Ruler": pane.ruler, "Protractor": pane.protractor, "Arrow": arrow}.get(name))
            if name != "Pan":
                pane.clear_measures()
