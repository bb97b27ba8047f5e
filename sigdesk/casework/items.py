"""What is recorded about a questioned item: its exhibit, its arrows, and whom it is compared with."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from sigdesk.casework.desk import Desk
from sigdesk.casework.erasure import lost_opinions, warning
from sigdesk.progress import Progress, silent
from sigdesk.registry.procedure import Worksheet
from sigdesk.registry.records import Annotation, Exhibit, Item, Reference
from sigdesk.registry.table import as_stored, merged, refuse_stale

if TYPE_CHECKING:
    from sigdesk.casework.intake import Files
    from sigdesk.casework.questioned import CaseId, FileResult

_UNDESCRIBED = Exhibit()


def add_items(
    desk: Desk,
    case_id: "CaseId",
    files: "Files",
    exhibit: Exhibit = _UNDESCRIBED,
    *,
    progress: Progress = silent,
) -> Iterator["FileResult"]:
    """Yields each file's outcome in order, once it is stored. Each gets what `exhibit` fills in."""
    from sigdesk.casework.questioned import take_in  # the rest of this module needs no numpy

    given = {name: value for name, value in vars(exhibit).items() if value != getattr(_UNDESCRIBED, name)}
    return take_in(desk, files, case_id, "Adding", progress, exhibit=given)


def describe(
    desk: Desk, item_ids: Iterable[int], changes: Mapping[str, object], seen: Iterable[Item] | None = None
) -> list[Item]:
    """Sets these fields of `Exhibit` on all of them, or on none if one is no longer as `seen`."""
    as_seen = {one.id: one.exhibit for one in seen or ()}
    described = []
    with desk.database.writing():
        for one in map(desk.items.get, item_ids):
            desk.items.describe(one.id, merged(one.exhibit, changes, as_seen.get(one.id), f"{one.label}'s"))
            described.append(desk.items.get(one.id))
    return described


def compare_with(desk: Desk, item_ids: Iterable[int], writer_id: int) -> None:
    """Asks for these comparisons, beside that with the writer whose name each item bears."""
    with desk.database.writing():
        for item_id in item_ids:
            desk.items.compare_with(item_id, writer_id)


def annotate(
    desk: Desk, item_id: int, arrows: Iterable[Annotation], seen: Iterable[Annotation] | None = None
) -> Item:
    """Replaces the arrows that are about the item alone."""

    def listed(annotations: Iterable[Annotation]) -> Worksheet:
        return as_stored(Worksheet(item_id, arrows=tuple(annotations)))

    with desk.database.writing():
        item, yours = desk.items.get(item_id), listed(arrows)
        subject = f"The list of arrows on {item.label}"
        refuse_stale(subject, listed(item.annotations), None if seen is None else listed(seen), yours)
        desk.items.annotate(item_id, yours.arrows)
        return desk.items.get(item_id)


def set_scale(desk: Desk, measured: Item | Reference, dpi: float | None) -> None:
    """For measurements only. None goes back to the file's own."""
    (desk.items if isinstance(measured, Item) else desk.references).set_scale(measured.id, dpi)


def removal_warning(desk: Desk, item_id: int) -> str:
    """The question to ask first, naming the opinions that would go."""
    item = desk.items.get(item_id)
    question = f"Erase {item.label} ({item.scan.name})?"
    opinions = lost_opinions(desk.case_file(item.case_id), [item])
    return warning(desk, question, opinions, "Its results stay in the audit trail.")


def remove(desk: Desk, item_id: int) -> None:
    desk.items.remove(item_id)
