"""From dropped, pasted or opened files to signatures: asks for passwords, and for the box on a page."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage

from sigdesk.casework.intake import Incoming, gather
from sigdesk.errors import SigDeskError
from sigdesk.gui.controls.drops import Offer
from sigdesk.gui.dialogs.asking import Dialog, ask_text
from sigdesk.gui.dialogs.boxes import Sheet
from sigdesk.gui.dialogs.picker import Picker
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress
from sigdesk.scans.refusals import NeedsPassword


class Reception:
    """Opens every file, has the boxes on whole pages confirmed in one view, and then calls `ready`."""

    def __init__(
        self,
        session: Session,
        offer: Offer,
        ready: Callable[[list[Incoming]], object],
        *,
        all_or_nothing: bool,
    ) -> None:
        self._session, self._offer, self._ready, self._all_or_nothing = session, offer, ready, all_or_nothing
        self._waiting: deque[Incoming] = deque()
        self._opened: list[tuple[Incoming, Sheet | None]] = []
        self._proceed()

    def _proceed(self) -> None:
        self._session.jobs.run("Opening", self._open_waiting, self._ask)

    def _open_waiting(self, progress: Progress) -> NeedsPassword | None:
        """Stops at a locked file, which stays at the head of the queue."""
        self._waiting += gather(_pasted(each) if isinstance(each, QImage) else each for each in self._offer)
        self._offer = ()
        while self._waiting:
            incoming, sheet = self._waiting[0], None
            progress(len(self._opened), len(self._opened) + len(self._waiting), incoming.path.name)
            try:
                sheet = _sheet(incoming)
            except NeedsPassword as error:
                return error
            except SigDeskError:
                if self._all_or_nothing:
                    raise
            self._opened.append((self._waiting.popleft(), sheet))
        progress(1, 1, "")  # heeds a Cancel pressed while a large page was decoded
        return None

    def _ask(self, locked: NeedsPassword | None) -> None:
        sheets = [sheet for _, sheet in self._opened if sheet]
        if locked:
            ask_password(self._session, locked, self._unlock).rejected.connect(
                lambda: self._leave_out_locked()
            )
        elif sheets:
            Picker(self._session, sheets, crops=len(self._opened) - len(sheets)).accepted.connect(
                lambda: self._finish()
            )
        else:
            self._finish()

    def _unlock(self, password: str) -> None:
        self._waiting[0] = replace(self._waiting[0], password=password)
        self._proceed()

    def _leave_out_locked(self) -> None:
        self._session.notify(
            f"{self._waiting.popleft().path.name} was left out: it needs its password.", "warning"
        )
        self._proceed()

    def _finish(self) -> None:
        files = []
        for incoming, sheet in self._opened:
            files += [replace(incoming, region=region) for region in sheet.confirmed] if sheet else [incoming]
        if files:
            self._ready(files)


def _sheet(incoming: Incoming) -> Sheet | None:
    """None for one cropped signature, which needs no box."""
    document, sheet = incoming.open(), Sheet(incoming.path.name, incoming.open)
    if document.page_count == 1:
        page = document.page()
        if page.is_crop and not (page.candidates and page.cleaning(page.whole).condition().signatures > 1):
            return None
        sheet.suggest(page.candidates, {1})
    return sheet


def ask_password(session: Session, error: NeedsPassword, given: Callable[[str], object]) -> Dialog:
    return ask_text(session.window, "Password", f"{error} The password is never stored.", given, secret=True)


def _pasted(image: QImage) -> Incoming:
    # Not saved by Qt, which would tag it with the screen's resolution as if that were the scan's.
    content = BytesIO()
    Image.fromqimage(image).save(content, "PNG", compress_level=1)
    return Incoming(Path(f"Pasted {datetime.now():%Y-%m-%d %H.%M.%S}.png"), content.getvalue())
