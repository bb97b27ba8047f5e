"""What the stores of writers, cases and findings share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import isfinite
from typing import TypeVar

from sigdesk.errors import SigDeskError
from sigdesk.registry.audit import Audit
from sigdesk.registry.database import Database
from sigdesk.registry.originals import Originals
from sigdesk.registry.records import Scan

T = TypeVar("T")


class Table:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._audit = Audit(database)

    @contextmanager
    def _erasing(self) -> Iterator[None]:
        """A change that deletes records, after which no trace of their images stays in the file."""
        with self._database.writing():
            yield
            Originals(self._database).erase_unused()
        self._database.flush()

    def _next_number(self, table: str, owner_id: int) -> int:
        self._database.run(f"UPDATE {table} SET numbered = numbered + 1 WHERE id = ?", owner_id)
        numbers = self._database.column(f"SELECT numbered FROM {table} WHERE id = ?", owner_id)
        return int(only(numbers, table.removesuffix("s")))


def only(found: Sequence[T], noun: str) -> T:
    if not found:
        raise SigDeskError(f"That {noun} is no longer in the registry.")
    return found[0]


def describe(scan: Scan) -> str:
    """A scan as the audit trail names it."""
    box, edits = scan.region, scan.edits
    place = f"page {box.page}, region {box.x},{box.y},{box.width},{box.height}"
    text = f"{scan.name}, SHA-256 {scan.sha256}, {place}"
    if edits.brushes:
        text += f", brush strokes: {len(edits.brushes)}"
    return text + (f", turned {edits.rotation:g}°" if edits.rotation else "")


def describe_scale(dpi: float | None) -> str:
    if dpi is not None and not (isfinite(dpi) and dpi > 0):
        raise SigDeskError("A scale must be greater than zero.")
    return "the file's own" if dpi is None else f"{dpi:.1f} dpi"
