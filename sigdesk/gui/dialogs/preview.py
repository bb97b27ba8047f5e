"""The report as it will be printed. What is previewed is, byte for byte, what is exported."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QScrollArea, QWidget

from sigdesk.casework.export import PreparedReport
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.controls.pager import Pager
from sigdesk.gui.controls.widgets import Choice, label, named
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.jobs import Jobs
from sigdesk.gui.session.session import Session
from sigdesk.scans.document import Document

_PAPERS = {"a4": ("A4", QSize(794, 1123)), "letter": ("Letter", QSize(816, 1056))}
_GAP = 12


class _Pages(QWidget):
    """All pages in a column. Only those in view are rendered and held."""

    def __init__(self, jobs: Jobs, pdf: bytes, size: QSize) -> None:
        super().__init__()
        self._jobs, self._size = jobs, size
        self.document = Document(pdf, "Report")
        self.rendered: dict[int, Layer] = {}
        self._wanted = range(0)
        self.pitch = size.height() + _GAP
        self.setFixedSize(size.width(), self.document.page_count * self.pitch - _GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.visibleRegion().boundingRect()
        wanted = range(view.top() // self.pitch, view.bottom() // self.pitch + 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for position in wanted:
                painter.fillRect(QRectF(0, position * self.pitch, self.width(), self._size.height()), "white")
                if layer := self.rendered.get(position):
                    scale = self.width() / layer.bounds.width()
                    layer.paint(
                        painter, QTransform.fromTranslate(0, position * self.pitch).scale(scale, scale)
                    )
        if wanted != self._wanted:
            self._wanted, held, document = wanted, self.rendered, self.document
            self._jobs.read(
                self,
                lambda: {n: held.get(n) or Layer.of(document.page(n + 1).pixels) for n in wanted},
                self._present,
            )

    def _present(self, rendered: dict[int, Layer]) -> None:
        self.rendered = rendered
        self.update()


class Preview(Dialog):
    def __init__(
        self,
        session: Session,
        report: PreparedReport,
        paper: str,
        export: Callable[[], bool],
        repaper: Callable[[str], object],
    ) -> None:
        """`export` says whether the examiner went through with it."""
        super().__init__(session.window, "Report preview", "Export PDF…")
        self._export = export
        self.pages = _Pages(session.jobs, report.pdf, _PAPERS[paper][1])
        self.finished.connect(lambda _: session.jobs.forget(self.pages))
        area = named(QScrollArea(alignment=Qt.AlignmentFlag.AlignHCenter), "Pages of the report")
        area.setWidget(self.pages)
        self.paper = Choice("Paper")
        self.paper.addItems([name for name, _ in _PAPERS.values()])
        self.paper.setCurrentText(_PAPERS[paper][0])
        self.paper.currentIndexChanged.connect(lambda position: repaper(list(_PAPERS)[position]))
        self.paper.currentIndexChanged.connect(lambda _: self.reject())
        cautions = [label("\n".join(report.warnings), "warning", wrap=True)] if report.warnings else []
        self.pager, self._scroll = Pager(self.pages.document.page_count), area.verticalScrollBar()
        self.pager.number.valueChanged.connect(
            lambda page: self._scroll.setValue((page - 1) * self.pages.pitch)
        )
        self._scroll.valueChanged.connect(self._scrolled)
        self.fill_window()
        self.resize(self.pages.width() + 70, self.height())
        self.offer(*cautions, area, beside=(label("Paper"), self.paper, None, self.pager, None), grow=area)
        area.setFocus()

    def _scrolled(self, offset: int) -> None:
        middle = offset + self._scroll.pageStep() // 2
        self.pager.count(self.pages.document.page_count, middle // self.pages.pitch + 1)

    def submit(self) -> None:
        if self._export():
            self.accept()
