"""Shows where signatures were found in a document, for the examiner to confirm, adjust or draw."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from sigdesk.errors import SigDeskError
from sigdesk.gui.controls.widgets import Line, button, column, label, named, panel, row
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.dialogs.boxes import Box, Boxes
from sigdesk.gui.dialogs.page_view import PageView
from sigdesk.gui.session.jobs import Job, Lane
from sigdesk.gui.session.session import Session
from sigdesk.scans.document import Document
from sigdesk.scans.locate.locating import overlap
from sigdesk.scans.page import Candidate, Page
from sigdesk.scans.signature import Region

_HELP = (
    "Click a box to use it or leave it out. Drag its edges to adjust it, or drag elsewhere to draw your own. "
    "Scroll to zoom; pan with the right button."
)


class Picker(Dialog):
    def __init__(
        self,
        session: Session,
        document: Document,
        picked: Callable[[list[Region]], object],
        *,
        password: str | None = None,
        current: Region | None = None,
        skippable: bool = False,
    ) -> None:
        """With `current`, one box is being adjusted. Skipping picks no regions."""
        super().__init__(session.window, "Where is the signature?", "Use ticked boxes")
        self._jobs, self._document, self._picked = session.jobs, document, picked
        self._searched: set[int] = set()
        self._search: Job | None = None
        self.view = PageView(self, session.jobs, document, current.page if current else 1)
        self.boxes = Boxes(self.view, single=current is not None)
        self.boxes.all += [Box.of(current, used=True)] if current else []
        self.list = named(QListWidget(), "Boxes")
        self.message = label("Looking for signatures…", wrap=True)
        self.problem = Line(role="warning")
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._go_to)
        self.boxes.changed.connect(self._list_boxes)
        self.view.turned.connect(self._search_page)
        self.finished.connect(self._stop)
        side = panel(
            column(Line(document.name, "heading"), self.message, self.list, label(_HELP, "muted", wrap=True))
        )
        side.setFixedWidth(250)
        skip = [button("Skip this file", lambda: self._finish([]))] if skippable else []
        body = row(self.view, side, spacing=12, grow=self.view)
        self._list_boxes()
        self.fill_window()
        self.offer(body, beside=(self.problem, None, *skip), grow=body)
        self.list.setFocus()
        if document.page_count > 1 and not current:
            self._search_all(password)

    def submit(self) -> None:
        """A box without handwriting is refused here, while it can still be corrected."""
        document, regions = self._document, self.boxes.used

        def refused(error: SigDeskError) -> None:
            self.problem.setText(str(error))
            self.confirm.setEnabled(True)

        self.confirm.setEnabled(False)
        self._jobs.read(
            self, lambda: [document.signature(region=each).region for each in regions], self._finish, refused
        )

    def _finish(self, regions: list[Region]) -> None:
        self.accept()
        self._picked(regions)

    def _search_page(self, page: Page) -> None:
        if page.number not in self._searched:
            self._jobs.read(self.list, lambda: page.candidates, lambda found: self._add(found, {page.number}))

    def _search_all(self, password: str | None) -> None:
        # A document holds one page at a time, so the search gets its own.
        content, name, pages = self._document.content, self._document.name, self._document.page_count
        self._search = self._jobs.run(
            "Looking for signatures",
            lambda progress: Document(content, name, password).candidates(progress),
            lambda found: self._add(found, set(range(1, pages + 1))),
            lambda error: self.problem.setText(str(error)),
            Lane.FOLLOW_UP,
        )

    def _add(self, found: list[Candidate], pages: set[int]) -> None:
        fresh = [Box.of(each.region) for each in found if each.region.page not in self._searched]
        fresh = [box for box in fresh if all(overlap(box.region, used) < 0.3 for used in self.boxes.used)]
        self._searched |= pages
        first = fresh and not self.boxes.all
        self.boxes.all += fresh
        self.boxes.changed.emit()
        if first:
            self.boxes.tick(fresh[0], True)
            self.boxes.suggested = fresh[0]
            self.list.setCurrentRow(0)
        more = len(self._searched) < self._document.page_count and self._search in self._jobs.running
        if self.boxes.all:
            self.message.setText("Check that each ticked box holds one whole signature.")
        elif not more:
            self.message.setText("No signature was found. Drag a box around it.")

    def _list_boxes(self) -> None:
        self.list.blockSignals(True)
        while self.list.count() > len(self.boxes.all):
            self.list.takeItem(0)
        self.list.addItems([""] * (len(self.boxes.all) - self.list.count()))
        for position, box in enumerate(self.boxes.all):
            page = f", page {box.page}" if self._document.page_count > 1 else ""
            self.list.item(position).setText(f"Box {position + 1}{page}")
            self.list.item(position).setCheckState(
                Qt.CheckState.Checked if box.used else Qt.CheckState.Unchecked
            )
        self.list.blockSignals(False)
        count = len(self.boxes.used)
        self.confirm.setEnabled(count > 0)
        self.confirm.setText(f"Use these {count} boxes" if count > 1 else "Use this box")
        self.problem.setText("")

    def _ticked(self, entry: QListWidgetItem) -> None:
        self.boxes.tick(self.boxes.all[self.list.row(entry)], entry.checkState() == Qt.CheckState.Checked)

    def _go_to(self, position: int) -> None:
        self.view.number.setValue(self.boxes.all[position].page)

    def _stop(self) -> None:
        self._jobs.forget(self)
        self._jobs.forget(self.list)
        if self._search:
            self._search.abandon()
