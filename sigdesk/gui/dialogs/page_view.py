"""One page of a document at a time, with the controls to turn to another."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from sigdesk.gui.bench.canvas import SURROUND, Canvas
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.controls.widgets import action, column, label, named, panel, row, tool
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.jobs import Jobs
from sigdesk.scans.document import Document
from sigdesk.scans.page import Page


class PageView(QWidget):
    turned = Signal(object)
    """The `Page` now showing."""

    def __init__(self, dialog: Dialog, jobs: Jobs, document: Document, first: int = 1) -> None:
        super().__init__()
        self._jobs, self._document = jobs, document
        self.page: Page | None = None
        self.canvas = Canvas("Page")
        self.canvas.paper = SURROUND
        self.number = QSpinBox(minimum=1, maximum=document.page_count, value=first)
        self.number.setKeyboardTracking(False)
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.valueChanged.connect(self._turn)
        back = action(self, "Previous page", self.number.stepDown, "PgUp", "chevron-left")
        onward = action(self, "Next page", self.number.stepUp, "PgDown", "chevron-right")
        count = label(f"of {document.page_count}")
        pager = panel(
            row(tool(back), label("Page"), named(self.number, "Page"), count, tool(onward), spacing=4)
        )
        self.setLayout(column(row(pager, None, self.canvas.viewport.controls(self)), self.canvas, spacing=4))
        pager.setVisible(document.page_count > 1)
        dialog.finished.connect(lambda _: jobs.forget(self))
        self._turn(first)

    def _turn(self, number: int) -> None:
        document = self._document

        def decode() -> tuple[Page, Layer]:
            page = document.page(number)
            return page, Layer.of(page.pixels)

        self.page = None
        self.canvas.clear("Opening the page…")
        self._jobs.read(self, decode, self._present, lambda error: self.canvas.clear(str(error)))

    def _present(self, decoded: tuple[Page, Layer]) -> None:
        self.page, layer = decoded
        self.canvas.display([layer])
        self.turned.emit(self.page)
