"""The annexes on the known signatures: each as received, and the charts that set them beside the items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sigdesk.plots.measurements import one_scale
from sigdesk.plots.pictures import ink_picture
from sigdesk.registry.records import Item, Reference
from sigdesk.report import wording
from sigdesk.report.blocks import Block, heading
from sigdesk.report.drawing import pictured
from sigdesk.report.illustrations import as_received, scaled
from sigdesk.report.record import CaseRecord

_LISTED_AT_ONCE = 12
_CELLS = 24  # on one page of a chart
_MOST_CHARTED = 16  # knowns, so that every page has room for questioned items
_CELL_MM = (54, 26)


def known_signatures(record: CaseRecord) -> Iterator[Block]:
    for writer_id in record.writer_ids:
        findings = [each for each in record.file.examinations if each.writer_id == writer_id]
        bases = {(each.basis.references, each.basis.forgeries) for each in findings}
        # A reference whose region or edits changed between findings is listed as it was each time.
        used = {(each.id, each.scan): each for basis in bases for known in basis for each in known}
        held = {(each.id, each.scan): each for each in record.file.references[writer_id]}
        known = sorted((used | held).items(), key=lambda entry: (entry[1].forged, entry[1].number))
        entries = [(reference, key in used, key in held) for key, reference in known]
        if entries:
            yield heading(record.writer(writer_id), 2)
        for start in range(0, len(entries), _LISTED_AT_ONCE):
            some = entries[start : start + _LISTED_AT_ONCE]
            yield Block("knowns", partial(_listed, record, some), len(some) / _LISTED_AT_ONCE)


def charts(record: CaseRecord) -> Iterator[Block]:
    """Pages that each show a writer's knowns with some of the items that were compared with them."""
    for writer_id in record.writer_ids:
        items = [record.items[item_id] for item_id, other in record.pairs if other == writer_id]
        in_use = [each for each in record.file.references[writer_id] if each.in_use]
        if not (items and in_use):
            continue
        uses = Counter(
            result.leading.basis.references[position].id
            for (_, other), result in record.results.items()
            if other == writer_id
            for position in result.leading.finding.used
        )
        charted = sorted(in_use, key=lambda each: -uses[each.id])[:_MOST_CHARTED]
        charted.sort(key=lambda each: each.number)
        room = _CELLS - 3 * -(-len(charted) // 3)
        for start in range(0, len(items), room):
            content = partial(_chart, record, items[start : start + room], charted, len(in_use))
            yield Block("comparison-chart", content, 1)


def _listed(record: CaseRecord, entries: Sequence[tuple[Reference, bool, bool]]) -> dict[str, Any]:
    return {"entries": [_entry(record, *entry) for entry in entries]}


def _entry(record: CaseRecord, reference: Reference, used: bool, held: bool) -> dict[str, Any]:
    now, scan = record.references.get(reference.id, reference), reference.scan
    status = (
        reference.forged and "Known forgery.",
        not held and "As read for an earlier finding.",
        now.set_aside and f"Set aside{' after use' if used else ''}.",
        not used and not now.set_aside and "Not used in any finding of this case.",
    )
    return {
        **as_received(record, scan, now.set_dpi, (39, 14), (14, 16)),
        "label": record.label(reference),
        "origin": wording.provenance(now.provenance),
        "status": " ".join(str(part) for part in status if part),
    }


def _chart(
    record: CaseRecord, items: Sequence[Item], known: Sequence[Reference], total: int
) -> dict[str, Any]:
    labels = [*(item.label for item in items), *map(record.label, known)]
    shown: list[Item | Reference] = [*items, *known]
    signatures = [scaled(record, each.scan, each.set_dpi) for each in shown]
    steps, in_mm = one_scale(signatures)
    cells = [
        {"label": label, "picture": pictured(ink_picture(signature)[..., 0], *_CELL_MM), "step": step}
        for label, signature, step in zip(labels, signatures, steps, strict=True)
    ]
    return {
        "title": f"{record.item_labels(item.id for item in items)} and {record.writer(known[0].writer_id)}",
        "questioned": cells[: len(items)],
        "references": cells[len(items) :],
        "in_mm": in_mm,
        "total": total,
    }
