"""Shows where signatures were found in each file of a drop, for the examiner to confirm, adjust or draw."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from sigdesk.errors import SigDeskError
from sigdesk.gui.controls.widgets import Line, button, column, label, named, panel, row
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.dialogs.boxes import Boxes, Sheet
from sigdesk.gui.dialogs.page_view import PageView
from sigdesk.gui.session.jobs import Job, Lane
from sigdesk.gui.session.session import Session
from sigdesk.scans.document import Document
from sigdesk.scans.locate.locating import reading_order
from sigdesk.scans.page import Candidate, Page
from sigdesk.scans.signature import AS_SCANNED, Region
from sigdesk.words import counted

_HELP = (
    "Click a box to use it or leave it out. Drag its edges to adjust it, or drag elsewhere to draw your own. "
    "Scroll to zoom; pan with the right button."
)


class Picker(Dialog):
    """Accepted once each sheet holds its `confirmed` regions; a skipped one has none."""

    def __init__(
        self, session: Session, sheets: Sequence[Sheet], *, crops: int = 0, single: bool = False
    ) -> None:
        """`crops` counts the drop's files that need no box. With `single`, one box is being adjusted."""
        super().__init__(session.window, "Where is the signature?")
        self._jobs, self._sheets, self._crops = session.jobs, sheets, crops
        self._position = 0
        self._search: Job | None = None
        self.view = PageView(self, session.jobs)
        self.boxes = Boxes(self.view, sheets[0], single)
        self.list = named(QListWidget(), "Boxes")
        self.place, self._name = label(role="title"), Line(role="heading")
        self.message, self.problem = label(wrap=True), label(role="warning", wrap=True)
        self._tick_all = button("Tick all", lambda: self.boxes.tick_all(not self._all_ticked))
        self._take_all = button("Take all", self._take_every_box)
        self._take_all.setToolTip("Tick every box and go on, as for a specimen sheet")
        self._back = button("Back", lambda: self._open(self._position - 1), "chevron-left")
        skip = button("Skip", lambda: self._record([], self._advance))
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._go_to_box)
        self.boxes.changed.connect(self._list_boxes)
        # A check in hand is of the boxes as they were.
        self.boxes.edited.connect(lambda: self._jobs.forget(self.confirm))
        self.view.turned.connect(self._search_page)
        self.finished.connect(lambda _: self._stop_jobs())
        bulk = panel(row(self._tick_all, self._take_all))
        help_text = label(_HELP, "muted", wrap=True)
        side = panel(column(self.place, self._name, self.message, self.problem, self.list, bulk, help_text))
        side.setFixedWidth(250)
        body = row(self.view, side, spacing=12, grow=self.view)
        self.fill_window()
        self.offer(body, beside=(None, self._back, skip), grow=body)
        for part, needed in (
            (bulk, not single),
            (self.place, len(sheets) > 1),
            (self._back, len(sheets) > 1),
            (skip, len(sheets) + crops > 1),
        ):
            part.setVisible(needed)
        self._open(0)

    @property
    def sheet(self) -> Sheet:
        return self._sheets[self._position]

    def submit(self) -> None:
        self._check_boxes(self._advance)

    def at_stake(self) -> str:
        in_hand = self.sheet.used if self.sheet.touched else self.sheet.confirmed
        count = (
            self._crops
            + len(in_hand)
            + sum(len(each.confirmed) for each in self._sheets if each is not self.sheet)
        )
        if not count:
            return ""
        settled = counted(count, "signature")
        return f"Nothing has been added yet. Keep the {settled} settled so far, and leave out the rest?"

    def keep(self) -> None:
        if self.sheet.touched:
            self._check_boxes(self.accept)
        else:
            self.accept()

    def _open(self, position: int) -> None:
        self._stop_jobs()
        self._position = position
        self.boxes.sheet = self.sheet
        self.place.setText(f"{position + 1} of {len(self._sheets)}")
        self._name.setText(self.sheet.name)
        self._back.setEnabled(position > 0)
        self.message.setText("Looking for signatures…")
        self.view.clear()
        self._list_boxes()
        self._jobs.read(self, self.sheet.open, self._present, lambda error: self.view.clear(str(error)))
        self.list.setFocus()

    def _present(self, document: Document) -> None:
        sheet = self.sheet
        self.view.display(document, sheet.used[0].page if sheet.used else 1)
        self._list_boxes()
        if document.page_count > 1 and not sheet.boxes:
            # A document holds one page at a time, so the search opens its own.
            self._search = self._jobs.run(
                "Looking for signatures",
                lambda progress: sheet.open().candidates(progress),
                lambda found: self._add(found, set(range(1, document.page_count + 1))),
                lambda error: self.problem.setText(str(error)),
                Lane.FOLLOW_UP,
            )

    def _check_boxes(self, then: Callable[[], object]) -> None:
        """A box that does not hold one signature is refused here, while it can still be corrected."""
        document, boxes = self.view.document, self.sheet.boxes
        if document is None:
            then()
            return

        def refused(error: SigDeskError) -> None:
            self._list_boxes()
            self.problem.setText(str(error))

        self.confirm.setEnabled(False)
        numbers = {box.region: number for number, box in enumerate(boxes, 1) if box.used}
        self._jobs.read(
            self.confirm,
            lambda: _checked(document, numbers),
            lambda checked: self._record(checked, then),
            refused,
        )

    def _record(self, regions: list[Region], then: Callable[[], object]) -> None:
        self.sheet.confirmed, self.sheet.touched = regions, False
        then()

    def _advance(self) -> None:
        if self._position + 1 < len(self._sheets):
            self._open(self._position + 1)
        else:
            self.accept()

    def _take_every_box(self) -> None:
        self.boxes.tick_all(True)
        self.submit()

    def _search_page(self, page: Page) -> None:
        if page.number in self.sheet.searched:
            self._add([], set())
        else:
            self._jobs.read(self.list, lambda: page.candidates, lambda found: self._add(found, {page.number}))

    def _add(self, found: list[Candidate], pages: set[int]) -> None:
        sheet, had_none = self.sheet, not self.sheet.boxes
        sheet.suggest(found, pages)
        self.boxes.changed.emit()
        if sheet.boxes:
            self.message.setText("Check that each ticked box holds one whole signature.")
            if had_none and sheet.suggested:
                self.list.setCurrentRow(sheet.boxes.index(sheet.suggested))
        elif not self._searching:
            self.message.setText("No signature was found. Drag a box around it.")

    @property
    def _searching(self) -> bool:
        return self._search in self._jobs.running

    @property
    def _all_ticked(self) -> bool:
        return all(box.used for box in self.sheet.boxes)

    def _list_boxes(self) -> None:
        boxes, document = self.sheet.boxes, self.view.document
        self.list.blockSignals(True)
        while self.list.count() > len(boxes):
            self.list.takeItem(0)
        self.list.addItems([""] * (len(boxes) - self.list.count()))
        for position, box in enumerate(boxes):
            page = f", page {box.page}" if document and document.page_count > 1 else ""
            entry = self.list.item(position)
            entry.setText(f"Box {position + 1}{page}")
            entry.setCheckState(Qt.CheckState.Checked if box.used else Qt.CheckState.Unchecked)
        self.list.blockSignals(False)
        count = len(self.sheet.used)
        self.confirm.setEnabled(count > 0 and document is not None)
        self.confirm.setText(f"Use these {count} boxes" if count > 1 else "Use this box")
        self._tick_all.setText("Tick none" if boxes and self._all_ticked else "Tick all")
        self._tick_all.setEnabled(bool(boxes))
        # "All" must not mean only the pages searched so far.
        self._take_all.setEnabled(bool(boxes) and document is not None and not self._searching)
        self.problem.clear()

    def _ticked(self, entry: QListWidgetItem) -> None:
        self.boxes.tick(self.sheet.boxes[self.list.row(entry)], entry.checkState() == Qt.CheckState.Checked)

    def _go_to_box(self, position: int) -> None:
        self.view.number.setValue(self.sheet.boxes[position].page)

    def _stop_jobs(self) -> None:
        self._jobs.forget(self)
        self._jobs.forget(self.list)
        self._jobs.forget(self.confirm)
        if self._search:
            self._search.abandon()
            self._search = None


def _checked(document: Document, numbers: dict[Region, int]) -> list[Region]:
    """The boxes as they will be stored, in reading order. `numbers` are those shown beside them."""
    checked, turn = [], 0
    for region in reading_order(list(numbers)):
        try:
            signature = document.signature(region=region)
        except SigDeskError as error:
            raise SigDeskError(f"Box {numbers[region]}. {error}") from error
        if (count := signature.condition.signatures) > 1:
            raise SigDeskError(f"Box {numbers[region]} holds {count} signatures. Give each a box of its own.")
        checked.append(signature.region)
        turn = turn or (signature.edits.straightening or AS_SCANNED).turn
    return reading_order(checked, turn)
