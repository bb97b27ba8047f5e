"""One page of a document at a time, with the controls to turn to another."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sigdesk.gui.bench.canvas import SURROUND, Canvas
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.controls.pager import Pager
from sigdesk.gui.controls.widgets import column, row
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.jobs import Jobs
from sigdesk.scans.document import Document
from sigdesk.scans.page import Page


class PageView(QWidget):
    turned = Signal(object)
    """The `Page` now showing."""

    def __init__(self, dialog: Dialog, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.document: Document | None = None
        self.page: Page | None = None
        self.canvas = Canvas("Page")
        self.canvas.paper = SURROUND
        self._pager = Pager(1)
        self.number = self._pager.number
        self.number.valueChanged.connect(self._turn)
        top = row(self._pager, None, self.canvas.viewport.controls(self))
        self.setLayout(column(top, self.canvas, spacing=4))
        dialog.finished.connect(lambda _: jobs.forget(self))
        self.clear()

    def clear(self, message: str = "Opening the page…") -> None:
        self._jobs.forget(self)
        self.document = self.page = None
        self._pager.hide()
        self.canvas.clear(message)

    def display(self, document: Document, first: int = 1) -> None:
        self.document = document
        self._pager.count(document.page_count, first)
        self._pager.setVisible(document.page_count > 1)
        self.canvas.viewport.fit()
        self._turn(first)

    def _turn(self, number: int) -> None:
        document = self.document
        if document is None:
            return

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
