"""Ties input fields to the fields of one record, or of several at once."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from sigdesk.gui.controls.fields import Field, Options
from sigdesk.gui.session.autosave import Edit
from sigdesk.gui.session.session import Session

Write = Callable[[dict[str, Any], Any], Any]
"""Takes the changed fields and the records as last seen; returns them as stored."""


class Binding:
    def __init__(self, session: Session, fields: Mapping[str, Field]) -> None:
        self.fields = fields
        self._autosave = session.autosave
        self._target: tuple[Hashable, object, Write] | None = None
        for name, field in fields.items():
            field.edited.connect(partial(self._edited, name))

    def present(
        self, key: Hashable, values: Sequence[object], seen: object, write: Write, locked: bool
    ) -> None:
        """Shows what the `values` have in common. `key` identifies the records."""
        if self._target and self._target[0] != key:
            self._autosave.flush(paused=True)  # the next edit may be of some of the same records
        self._target = key, seen, write
        for name, field in self.fields.items():
            stored = {getattr(each, name) for each in values}
            field.display(self._autosave.current((key, name), stored.pop() if len(stored) == 1 else None))
            field.setEnabled(not locked)

    def empty(self) -> None:
        self._target = None
        for field in self.fields.values():
            field.display("")  # type: ignore[arg-type]
            field.setEnabled(False)

    def _edited(self, name: str, value: object) -> None:
        if self._target:
            key, seen, write = self._target
            text = f"{self.fields[name].accessibleName()}: {value}"
            self._autosave.later(
                (key, name), Edit(value, seen, lambda new, last: write({name: new}, last), text)
            )
            if isinstance(self.fields[name], Options):  # a choice is complete as soon as it is made
                self._autosave.flush(paused=True)
