"""The report as it will be printed. What is previewed is what is exported, but for a digital signature."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QScrollArea, QWidget

from sigdesk.casework.export import PreparedReport, load_signer
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.controls.fields import Options, Tick
from sigdesk.gui.controls.pager import Pager
from sigdesk.gui.controls.widgets import label, named
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.asking import Dialog, ask_text, listing
from sigdesk.gui.session.jobs import Jobs
from sigdesk.gui.session.session import Session
from sigdesk.scans.document import Document

if TYPE_CHECKING:
    from sigdesk.report.signing import Signer

_PAPERS = {"a4": ("A4", QSize(794, 1123)), "letter": ("Letter", QSize(816, 1056))}
_GAP = 12
_WARNINGS_SHOWN = 4


@dataclass(frozen=True)
class ReportOptions:
    paper: str
    short: bool = True
    signer: "Signer | None" = None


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
        options: ReportOptions,
        export: Callable[[ReportOptions], bool],
        remake: Callable[[ReportOptions], object],
    ) -> None:
        """`export` says whether the examiner went through with it."""
        super().__init__(session.window, "Report preview", "Export PDF…")
        self._session, self._options, self._export, self._remake = session, options, export, remake
        self.pages = _Pages(session.jobs, report.pdf, _PAPERS[options.paper][1])
        self.finished.connect(lambda _: session.jobs.forget(self.pages))
        self.finished.connect(lambda _: session.jobs.forget(self))
        area = named(QScrollArea(alignment=Qt.AlignmentFlag.AlignHCenter), "Pages of the report")
        area.setWidget(self.pages)
        self.paper = named(Options({paper: name for paper, (name, _) in _PAPERS.items()}), "Paper")
        self.length = named(Options({True: "Short report", False: "Full report"}), "Length")
        for field, name in ((self.paper, "paper"), (self.length, "short")):
            field.display(getattr(options, name))
            field.edited.connect(lambda value, name=name: self._change(**{name: value}))
        self.signed = Tick("Sign with a certificate")
        self.signed.display(options.signer is not None)
        self.signed.edited.connect(
            lambda wanted: self._choose_certificate() if wanted else self._sign_with(None)
        )
        draft = ["This is a draft until the case is authorised, under Review and closing."] * report.draft
        warnings = [*draft, *report.warnings]
        cautions = listing(warnings, "Warnings") if len(warnings) > _WARNINGS_SHOWN else []
        for box in cautions:
            box.setFixedHeight((_WARNINGS_SHOWN + 1) * self.fontMetrics().height())
        if warnings and not cautions:
            cautions.append(label("\n".join(warnings), "warning", wrap=True))
        self.pager, self._scroll = Pager(self.pages.document.page_count), area.verticalScrollBar()
        self.pager.number.valueChanged.connect(
            lambda page: self._scroll.setValue((page - 1) * self.pages.pitch)
        )
        self._scroll.valueChanged.connect(self._scrolled)
        self.fill_window()
        self.resize(self.pages.width() + 70, self.height())
        self.offer(
            *cautions, area, beside=(self.length, self.paper, self.signed, None, self.pager, None), grow=area
        )
        area.setFocus()

    def _change(self, **changes: Any) -> None:
        if (options := replace(self._options, **changes)) != self._options:
            self._remake(options)
            self.discard()

    def _sign_with(self, signer: "Signer | None") -> None:
        self._options = replace(self._options, signer=signer)
        self.signed.display(signer is not None)

    def _choose_certificate(self) -> None:
        self.signed.display(False)  # until it is open
        path = files.choose_file(
            self, "The laboratory's certificate", "Certificates (*.p12 *.pfx);;All files (*)"
        )

        def ask(problem: str = "") -> None:
            question = f"{problem} The passphrase of the certificate, which is never stored:".strip()
            ask_text(self, "Sign the report", question, load, secret=True)

        def load(passphrase: str) -> None:
            assert path
            work = partial(load_signer, path, passphrase)
            self._session.jobs.read(self, work, self._sign_with, lambda error: ask(str(error)))

        if path:
            ask()

    def _scrolled(self, offset: int) -> None:
        middle = offset + self._scroll.pageStep() // 2
        self.pager.count(self.pages.document.page_count, middle // self.pages.pitch + 1)

    def submit(self) -> None:
        if self._export(self._options):
            self.accept()
