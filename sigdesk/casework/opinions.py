"""The examiner's own work on an item and a writer: opinions, worksheets, and when results were shown."""

from collections.abc import Iterable

from sigdesk.casework.desk import Desk
from sigdesk.registry.procedure import Pair, Shown, Worksheet
from sigdesk.registry.records import Conclusion, Examination, Opinion


def record(desk: Desk, opinion: Opinion, seen: Opinion | None = None) -> Opinion:
    """Keeps it as a new version, and returns what now stands. Repeating a stale opinion renews it.

    Raises `Stale` if the stored one no longer says what `seen` does.
    """
    return desk.opinions.save(opinion, seen)


def record_for_all(
    desk: Desk,
    pairs: Iterable[Pair],
    conclusion: Conclusion | None,
    reasons: str | None,
    reviewer: str = "",
    seen: Iterable[Opinion] | None = None,
) -> list[Opinion]:
    """One opinion on several comparisons, such as a group's: on all of them or on none.

    With None for `reasons`, each keeps those it has, unless they were given for another conclusion.
    """
    as_seen = {(one.item_id, one.writer_id): one for one in seen or ()}
    recorded = []
    with desk.database.writing():
        for item_id, writer_id in pairs:
            before = desk.opinions.get(item_id, writer_id, reviewer)
            kept = before.reasons if conclusion and before.conclusion in (None, conclusion) else ""
            opinion = Opinion(item_id, writer_id, conclusion, kept if reasons is None else reasons, reviewer)
            recorded.append(record(desk, opinion, as_seen.get((item_id, writer_id))))
    return recorded


def save_worksheet(desk: Desk, worksheet: Worksheet, seen: Worksheet | None = None) -> Worksheet:
    """Replaces the whole sheet, so saving an earlier one undoes a change. Raises `Stale` as `record` does."""
    return desk.worksheets.save(worksheet, seen)


def reveal(desk: Desk, pairs: Iterable[Pair], how: Shown = Shown.WINDOW) -> None:
    """Call it before showing these pairs' results. It writes only if one has never been shown."""
    with desk.database.reading():
        unlogged = desk.reveals.unlogged(pairs)
    if unlogged:
        desk.reveals.add(unlogged, how)


def reveal_finding(desk: Desk, examination: Examination, how: Shown) -> None:
    """As `reveal`. A finding made outside any case counts for each item that is the same writing."""
    scan, ids = examination.basis.questioned, [examination.item_id]
    if not examination.item_id:
        ids = (
            []
            if desk.read_only
            else [one.id for one in desk.items.holding(scan.sha256) if one.scan.overlaps(scan)]
        )
    reveal(desk, [(item_id, examination.writer_id) for item_id in ids], how)
