"""Commands that reopen a stored original: its box, its cleaning and its scale."""

from collections.abc import Callable, Sequence

from sigdesk.casework import items, viewing
from sigdesk.casework.enrollment import edit_reference
from sigdesk.casework.examination import edit_item, examine_item
from sigdesk.casework.records import Item, Scan
from sigdesk.gui.bench.specimen import Scanned
from sigdesk.gui.commands.receiving import ask_password
from sigdesk.gui.dialogs.boxes import Box, Sheet
from sigdesk.gui.dialogs.cleaning import CleaningEditor
from sigdesk.gui.dialogs.picker import Picker
from sigdesk.gui.dialogs.scale import ScaleDialog
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress
from sigdesk.scans.document import Document
from sigdesk.scans.refusals import NeedsPassword
from sigdesk.scans.signature import NO_EDITS, Edits, Region


def unlock(session: Session, scans: Sequence[Scan], then: Callable[[], object]) -> None:
    """Asks for the password of each encrypted original among these, then goes on."""

    def first_locked(progress: Progress) -> tuple[Scan, NeedsPassword] | None:
        for scan in {scan.sha256: scan for scan in scans}.values():
            try:
                viewing.document(session.desk, scan)
            except NeedsPassword as error:
                return scan, error
        return None

    def ask(locked: tuple[Scan, NeedsPassword] | None) -> None:
        def retry(scan: Scan, password: str) -> None:
            session.desk.passwords[scan.sha256] = password
            unlock(session, scans, then)

        if locked:
            ask_password(session, locked[1], lambda password: retry(locked[0], password))
        else:
            then()

    session.jobs.run("Opening", first_locked, ask, lane=Lane.VIEW)


def _open(session: Session, scan: Scan, show: Callable[[Document], object]) -> None:
    def read() -> None:
        session.jobs.run("Opening", lambda _: viewing.document(session.desk, scan), show, lane=Lane.VIEW)

    unlock(session, [scan], read)


def adjust_box(session: Session, scanned: Scanned) -> None:
    scan = scanned.scan
    sheet = Sheet(scan.name, lambda: viewing.document(session.desk, scan), [Box.of(scan.region, used=True)])

    def picked() -> None:
        for region in sheet.confirmed:
            same_page = region.page == scan.region.page  # brush strokes belong to their page
            _edit(session, scanned, region, scan.edits if same_page else NO_EDITS)

    unlock(session, [scan], lambda: Picker(session, [sheet], single=True).accepted.connect(picked))


def edit_cleaning(session: Session, scanned: Scanned) -> None:
    def saved(edits: Edits) -> None:
        _edit(session, scanned, scanned.scan.region, edits)

    _open(session, scanned.scan, lambda document: CleaningEditor(session, document, scanned.scan, saved))


def set_scale(session: Session, scanned: Scanned) -> None:
    def chosen(dpi: float | None) -> None:
        session.change(lambda _: items.set_scale(session.desk, scanned, dpi))

    _open(session, scanned.scan, lambda document: ScaleDialog(session, document, scanned, chosen))


def _edit(session: Session, scanned: Scanned, region: Region, edits: Edits) -> None:
    desk, state = session.desk, session.state

    def work(progress: Progress) -> None:
        if not isinstance(scanned, Item):
            edit_reference(desk, scanned.id, region, edits)
            return
        edit_item(desk, scanned.id, region, edits)
        if (
            state.file
            and state.writer
            and state.file.leading(scanned.id, state.writer.id, state.focus.method)
        ):
            examine_item(desk, scanned.id, state.writer.id, state.focus.method, progress=progress)

    if (region, edits) != (scanned.scan.region, scanned.scan.edits):
        session.change(work, title=f"Saving {scanned.label}", lane=Lane.CASEWORK)
