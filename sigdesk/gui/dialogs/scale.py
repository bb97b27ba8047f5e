"""Sets a scan's resolution from something of known length on its page, or by number."""

from collections.abc import Callable

from PySide6.QtWidgets import QDoubleSpinBox

from sigdesk.gui.bench.specimen import Scanned, resolution
from sigdesk.gui.bench.tools import Ruler
from sigdesk.gui.controls.widgets import button, label, named, row
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.dialogs.page_view import PageView
from sigdesk.gui.session.session import Session
from sigdesk.plots.measurements import MM_PER_INCH
from sigdesk.scans.document import Document

_HELP = (
    "Drag along something of known length, such as a ruler in the photograph or the width of the page, and "
    "enter that length. Or type the resolution. It serves measurements only, never the likelihood ratio."
)


class ScaleDialog(Dialog):
    def __init__(
        self, session: Session, document: Document, exhibit: Scanned, chosen: Callable[[float | None], object]
    ) -> None:
        super().__init__(session.window, f"Scale of {exhibit.label}", "Set scale")
        self._chosen = chosen
        self.view = PageView(self, session.jobs)
        self.view.display(document, exhibit.scan.region.page)
        self.ruler = Ruler(lambda _: self._measured())
        self.view.canvas.use(self.ruler)
        self.view.canvas.drawings.append(self.ruler.paint)
        self.length = named(QDoubleSpinBox(maximum=2000, decimals=1, suffix=" mm"), "True length")
        self.dpi = named(QDoubleSpinBox(maximum=20_000, decimals=1, suffix=" dpi"), "Resolution")
        self.dpi.setSpecialValueText("unknown")
        self.dpi.setValue(resolution(exhibit) or 0)
        self.length.valueChanged.connect(lambda _: self._work_out())
        own = button("Use the file's own", self._use_own)
        fields = row(label("True length of the line"), self.length, label("Resolution"), self.dpi)
        self.fill_window()
        self.offer(label(_HELP, wrap=True), self.view, beside=(fields, None, own), grow=self.view)

    def submit(self) -> None:
        self.accept()
        self._chosen(self.dpi.value() or None)

    def _use_own(self) -> None:
        self.dpi.setValue(0)
        self.submit()

    def _measured(self) -> None:
        self._work_out()
        self.length.setFocus()
        self.length.selectAll()

    def _work_out(self) -> None:
        if self.length.value() and not self.ruler.line.isNull():
            self.dpi.setValue(self.ruler.line.length() * MM_PER_INCH / self.length.value())
