"""From dropped, pasted or opened files to signatures: asks for passwords, and for the box on a page."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from sigdesk.casework.intake import Incoming, gather
from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.gui.dialogs.asking import ask_text
from sigdesk.gui.dialogs.picker import Picker
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress
from sigdesk.scans.document import Document
from sigdesk.scans.refusals import NeedsPassword
from sigdesk.scans.signature import Region

Offer = Sequence[Path | QImage]
_Question = tuple[Incoming, Document | NeedsPassword]


def offered(data: QMimeData) -> Offer:
    """Local files if there are any, since they are the originals; else a picture."""
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return files or ([QImage(data.imageData())] if data.hasImage() else [])


class Reception:
    """Goes through the files in order, and calls `ready` unless the examiner cancels."""

    def __init__(
        self,
        session: Session,
        offer: Offer,
        ready: Callable[[list[Incoming]], object],
        *,
        all_or_nothing: bool,
    ) -> None:
        self._session, self._offer, self._then, self._all_or_nothing = session, offer, ready, all_or_nothing
        self._waiting: deque[Incoming] = deque()
        self._ready: list[Incoming] = []
        self._proceed()

    def _proceed(self) -> None:
        self._session.jobs.run("Opening", self._next_question, self._ask)

    def _next_question(self, progress: Progress) -> _Question | None:
        self._waiting += gather(_pasted(each) if isinstance(each, QImage) else each for each in self._offer)
        self._offer = ()
        while self._waiting:
            progress(len(self._ready), len(self._ready) + len(self._waiting), self._waiting[0].path.name)
            incoming = self._waiting.popleft()
            try:
                document = incoming.open()
                if document.page_count > 1 or not document.page().is_crop:
                    progress(1, 1, "")  # heeds a Cancel pressed while a large page was decoded
                    return incoming, document
            except NeedsPassword as error:
                return incoming, error
            except SigDeskError as error:
                if self._all_or_nothing or isinstance(error, Cancelled):
                    raise
            self._ready.append(incoming)
        return None

    def _ask(self, question: _Question | None) -> None:
        if question is None:
            if self._ready:
                self._then(self._ready)
            return
        incoming, subject = question

        def unlocked(password: str) -> None:
            self._waiting.appendleft(replace(incoming, password=password))
            self._proceed()

        def picked(regions: list[Region]) -> None:
            self._ready += [replace(incoming, region=region) for region in regions]
            self._proceed()

        if isinstance(subject, NeedsPassword):
            ask_password(self._session, subject, unlocked)
        else:
            others = bool(self._ready or self._waiting)
            Picker(self._session, subject, picked, password=incoming.password, skippable=others)


def ask_password(session: Session, error: NeedsPassword, given: Callable[[str], object]) -> None:
    ask_text(session.window, "Password", f"{error} The password is never stored.", given, secret=True)


def _pasted(image: QImage) -> Incoming:
    # Not saved by Qt, which would tag it with the screen's resolution as if that were the scan's.
    content = BytesIO()
    Image.fromqimage(image).save(content, "PNG", compress_level=1)
    return Incoming(Path(f"Pasted {datetime.now():%Y-%m-%d %H.%M.%S}.png"), content.getvalue())
