"""The item and writer last looked at in each case, kept with this user's settings."""

from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QSettings

from sigdesk.gui.session.state import Focus


def remember(folder: Path, focus: Focus) -> None:
    if focus.case_id:
        QSettings().setValue(_key(folder, focus.case_id), f"{focus.item_id} {focus.writer_id}")


def recall(folder: Path, case_id: int) -> tuple[int, int]:
    """The ids of the item and the writer, or 0 for a case not seen before."""
    item_id, writer_id = str(QSettings().value(_key(folder, case_id), "0 0")).split()
    return int(item_id), int(writer_id)


def _key(folder: Path, case_id: int) -> str:
    return f"bookmarks/{sha256(bytes(folder)).hexdigest()[:16]}-{case_id}"
