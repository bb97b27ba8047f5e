"""One signature as it was scanned, with its own ruler and protractor."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTransform

from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Item, Look, Measurement, Scan
from sigdesk.features.hot import matching_pixels
from sigdesk.gui.bench.canvas import Canvas
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.bench.look import LookBar, paper_colour
from sigdesk.gui.bench.specimen import Scanned, Specimen, resolution, source, title
from sigdesk.gui.bench.tools import Protractor, Ruler
from sigdesk.gui.bench.viewport import Viewport
from sigdesk.gui.commands.originals import adjust_box, edit_cleaning
from sigdesk.gui.controls.widgets import Line, action, column, label, restyle, row, tool
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

_HIGHLIGHT = QColor("#ff0090")
Shown = tuple[Specimen, list[Layer], Look]


class SpecimenPane(Pane[Shown]):
    measured = Signal()
    """A reading has been taken or cleared."""

    def __init__(
        self,
        session: Session,
        role: str,
        pick: Callable[[State], Scanned | str],
        viewport: Viewport,
        bar: LookBar,
    ) -> None:
        """`pick` gives what to show, or a sentence on why there is nothing."""
        super().__init__(session)
        self._pick, self._bar = pick, bar
        self._template: int | None = None
        self.title, self.source = label(role="heading"), Line(role="muted")
        self.canvas = Canvas(f"{role.capitalize()} signature", viewport)
        self.ruler = Ruler(lambda _: self._measured(self.ruler.reading))
        self.protractor = Protractor(lambda _: self._measured(self.protractor.reading))
        self.canvas.drawings += [self.ruler.paint, self.protractor.paint]
        self._mend = [
            action(self, "Edit cleaning", lambda: self._open(edit_cleaning), symbol="eraser"),
            action(self, "Adjust box on page", lambda: self._open(adjust_box), symbol="crop"),
        ]
        caption = row(self.title, self.source, row(*map(tool, self._mend), spacing=0), grow=self.source)
        self.setLayout(column(caption, self.canvas, spacing=0))
        bar.changed.connect(self.sync)
        session.template_pointed.connect(self._highlight)

    def request(self, state: State) -> Request[Shown] | str:
        scanned = self._pick(state)
        self.title.setText("" if isinstance(scanned, str) else title(scanned))
        self.source.setText("" if isinstance(scanned, str) else source(scanned))
        restyle(self.title, "questioned" if isinstance(scanned, Item) else "reference")
        for each in self._mend:
            each.setEnabled(not isinstance(scanned, str) and not (isinstance(scanned, Item) and state.locked))
        if isinstance(scanned, str):
            return scanned
        if self.ruler.dpi != resolution(scanned):
            self.ruler.dpi = resolution(scanned)
            self.canvas.update()
        return Request(_load, (scanned.scan,), (self._bar.look, self._template))

    def present(self, content: Shown) -> None:
        specimen, layers, look = content
        middle = specimen.ink_box.center()
        centred = QTransform.fromTranslate(-middle.x(), -middle.y())
        self.canvas.paper = paper_colour(look)
        self.canvas.display(layers, centred.mapRect(specimen.ink_box), specimen.to_ink * centred)

    def empty(self, message: str) -> None:
        self.clear_measures()
        self.canvas.clear(message)

    @property
    def measurement(self) -> Measurement | None:
        return next(
            (gauge.measurement for gauge in (self.ruler, self.protractor) if not gauge.line.isNull()), None
        )

    def clear_measures(self) -> None:
        self.ruler.reset()
        self.protractor.reset()
        self.canvas.update()
        self.measured.emit()

    def _measured(self, reading: str) -> None:
        self.canvas.setAccessibleDescription(reading)
        self.measured.emit()

    def _open(self, command: Callable[[Session, Scanned], None]) -> None:
        if not isinstance(scanned := self._pick(self.session.state), str):
            command(self.session, scanned)

    def _highlight(self, index: int | None) -> None:
        if index != self._template:
            self._template = index
            self.sync()


def _load(desk: Desk, scan: Scan, look: Look, template: int | None) -> Shown:
    specimen = Specimen.load(desk, scan, look)
    if template is None:
        return specimen, [specimen.original], look
    matches = matching_pixels(specimen.signature, template)
    glow = np.full((*matches.shape, 4), _HIGHLIGHT.toTuple(), np.uint8)
    glow[..., 3] *= matches
    return specimen, [replace(specimen.original, opacity=0.3), Layer.of(glow, specimen.to_page)], look
