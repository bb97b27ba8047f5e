"""The words in which a deletion says what it would erase."""

from collections.abc import Iterable

from sigdesk.casework.desk import Desk
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.migrations import old_copy
from sigdesk.registry.records import Item
from sigdesk.registry.schema import FORMAT_VERSION
from sigdesk.words import counted

_MOST_NAMED = 20


def warning(desk: Desk, *sentences: str) -> str:
    """Those that are not empty, and a word on any copy that a migration kept."""
    copies = (old_copy(desk.folder, version) for version in range(1, FORMAT_VERSION))
    kept = (f"{copy}, from before the update, keeps whatever it holds." for copy in copies if copy.exists())
    return " ".join(filter(None, (*sentences, *kept)))


def lost_opinions(file: CaseFile, items: Iterable[Item]) -> str:
    """A sentence naming the opinions on these items, or an empty string if there are none."""
    ids = {item.id for item in items}
    named = [
        f"{file.name(one.item_id, one.writer_id)} ({one.conclusion or 'reasons only'}"
        + (f", by reviewer {one.reviewer})" if one.reviewer else ")")
        for one in file.opinions
        if one.item_id in ids
    ]
    more = f"; and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    return (
        f"This erases {counted(len(named), 'opinion')}: {'; '.join(named[:_MOST_NAMED])}{more}."
        if named
        else ""
    )
