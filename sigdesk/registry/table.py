"""What the stores of writers, cases and findings share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from math import isfinite
from typing import TYPE_CHECKING, Any, TypeVar

from sigdesk.errors import SigDeskError
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.records import Scan
from sigdesk.registry.refusals import Missing, Stale

if TYPE_CHECKING:
    from sigdesk.registry.store import Registry

T = TypeVar("T")


class Table:
    def __init__(self, registry: "Registry") -> None:
        self._registry = registry
        self._database = registry.database
        self._audit = registry.audit
        self._seals = registry.audit.seals

    def _records(
        self, kind: type[T], table: str, owner_id: int, condition: str = "", *values: object
    ) -> list[T]:
        """The verified records of one writer or case, oldest first."""
        return [decode(kind, row[-1]) for row in self._seals.rows(table, owner_id, condition, *values)]

    def _row(self, table: str, row_id: int, noun: str) -> Any:
        """One verified row of a table whose second column names its owner."""
        with self._database.reading():
            row = only(self._database.rows(f"SELECT * FROM {table} WHERE id = ?", row_id), noun)
            self._seals.verify(table, row[1], row)
        return row

    @contextmanager
    def _erasing(self) -> Iterator[None]:
        """A change that deletes records, after which no trace of their images stays in the file."""
        with self._database.writing():
            yield
            self._registry.originals.erase_unused()
        self._database.flush()

    def _next_number(self, table: str, owner_id: int) -> int:
        self._database.run(f"UPDATE {table} SET numbered = numbered + 1 WHERE id = ?", owner_id)
        numbers = self._database.column(f"SELECT numbered FROM {table} WHERE id = ?", owner_id)
        return int(only(numbers, table.removesuffix("s")))


def only(found: Sequence[T], noun: str) -> T:
    if not found:
        raise Missing(noun)
    return found[0]


def refuse_stale(subject: str, stored: object, seen: object, yours: object) -> None:
    """Refuses to replace a stored value that the user has not seen. None for `seen` means not to ask."""
    if seen is not None and stored not in (seen, yours):
        raise Stale(subject, *(str(getattr(value, "text", value)) for value in (stored, yours)))


def merged(stored: T, changes: Mapping[str, object], seen: T | None, whose: str) -> T:
    """The stored record with these fields changed. Its other fields may have changed since `seen`."""
    for name, value in changes.items():
        subject = f"{whose} “{name.removesuffix('_id').replace('_', ' ')}”"
        refuse_stale(subject, getattr(stored, name), seen and getattr(seen, name), value)
    return as_stored(replace(stored, **changes))  # type: ignore[type-var]


def as_stored(record: T) -> T:
    """As it will be read back, with tuples for lists and members for an enumeration's values."""
    return decode(type(record), encode(record))


def changed_fields(before: Any, after: Any) -> dict[str, object]:
    """The new values, by their names in words."""
    return {
        name.replace("_", " "): value
        for name, value in asdict(after).items()
        if value != getattr(before, name)
    }


def describe(scan: Scan) -> str:
    """A scan as the audit trail names it."""
    box, edits = scan.region, scan.edits
    place = f"page {box.page}, region {box.x},{box.y},{box.width},{box.height}"
    text = f"{scan.name}, SHA-256 {scan.sha256}, {place}"
    if edits.brushes:
        text += f", brush strokes: {len(edits.brushes)}"
    if edits.straightening and edits.straightening.description:
        text += f", {edits.straightening.description}"
    return text + (f", turned {edits.rotation:g}°" if edits.rotation else "")


def describe_scale(dpi: float | None) -> str:
    if dpi is not None and not (isfinite(dpi) and dpi > 0):
        raise SigDeskError("A scale must be greater than zero.")
    return "the file's own" if dpi is None else f"{dpi:.1f} dpi"
