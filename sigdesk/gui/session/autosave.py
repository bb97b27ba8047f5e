"""Holds what was typed until the registry has it. It drops and overwrites nothing unasked."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from sigdesk.casework.records import Stale
from sigdesk.errors import SigDeskError
from sigdesk.gui.session.jobs import Jobs, Lane

T = TypeVar("T")
_PAUSE_MS = 900  # each save is an entry in the audit trail, so not one for every key


@dataclass(eq=False)
class Edit:
    value: Any
    seen: Any
    """The record as it stood when the edit began, and after each save as it was stored."""
    write: Callable[[Any, Any], Any]
    """Takes the value and `seen`, or None for that to overwrite; returns the stored record."""
    text: str
    """The value in words, for the examiner to copy should it never be saved."""
    deliberate: bool = False
    """Whether a pause in typing is too little to save it, as for an opinion that would unveil a result."""
    waiting: bool = True
    """Whether this value has yet to be handed to a worker."""
    stored: bool = False
    failure: SigDeskError | None = None


class Autosave(QObject):
    changed = Signal()
    saved = Signal()
    clashed = Signal(Edit, Stale)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._edits: dict[Hashable, Edit] = {}
        self.drafts: dict[object, str] = {}
        """By view, a sentence on text there that only the examiner can decide to record."""
        self._timer = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._timer.timeout.connect(lambda: self.flush(paused=True))

    @property
    def unsaved(self) -> list[Edit]:
        return [edit for edit in self._edits.values() if not edit.stored]

    def current(self, key: Hashable, stored: T) -> T:
        """What to show for this key: the edit in hand, if there is one."""
        return self._edits[key].value if key in self._edits else stored

    def later(self, key: Hashable, edit: Edit) -> None:
        """Saves after a pause. It carries on from any edit in hand under the same key."""
        held = self._edits.setdefault(key, edit)
        held.value, held.text, held.waiting, held.stored = edit.value, edit.text, True, False
        self._timer.start()
        self.changed.emit()

    def flush(self, paused: bool = False) -> None:
        for edit in self._edits.values():
            if edit.waiting and not (paused and edit.deliberate):
                self._save(edit)

    def holds(self, key: Hashable) -> bool:
        return key in self._edits and self._edits[key].waiting

    def insist(self, edit: Edit) -> None:
        edit.seen = None
        self._save(edit)

    def discard(self, *edits: Edit) -> None:
        self._edits = {key: edit for key, edit in self._edits.items() if edit not in edits}
        self.changed.emit()
        self.saved.emit()

    def forget_stored(self) -> None:
        """For when the registry has been read again, and so holds them."""
        self._edits = {key: edit for key, edit in self._edits.items() if not edit.stored}

    def _save(self, edit: Edit) -> None:
        value, edit.waiting = edit.value, False

        def write(_: object) -> None:
            edit.seen = edit.write(value, edit.seen)  # here, as the next save may already be queued

        def saved(_: None) -> None:
            edit.stored, edit.failure = edit.value is value and not edit.waiting, None
            self.changed.emit()
            self.saved.emit()

        def failed(error: SigDeskError) -> None:
            edit.waiting, edit.failure = True, error  # tried again at the next pause, and on closing
            self.changed.emit()
            if isinstance(error, Stale):
                self.clashed.emit(edit, error)
            else:
                self._jobs.refused.emit(str(error))

        self._jobs.run("", write, saved, failed, Lane.SAVE)
