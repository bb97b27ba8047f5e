"""The items and references as received, and the chart that sets them side by side."""

from collections.abc import Sequence
from typing import Any

from sigdesk.plots.measurements import one_scale
from sigdesk.plots.pictures import ink_picture
from sigdesk.registry.records import Item, Reference, Scan
from sigdesk.report import wording
from sigdesk.report.drawing import pictured
from sigdesk.report.glyphs import isolated
from sigdesk.report.illustrations import current, scaled
from sigdesk.report.record import CaseRecord
from sigdesk.report.results import Result

_THUMBNAIL = 480


def listed_item(record: CaseRecord, item: Item) -> dict[str, Any]:
    return {**_listed(record, item.label, item.scan, item.set_dpi), "origin": "", "status": "", "aside": ""}


def writer_material(record: CaseRecord, results: Sequence[Result]) -> dict[str, Any]:
    """From all the results against one writer."""
    principal = results[-1].principal
    bases = [each.basis for result in results for each in result.examinations]
    used = {(each.id, each.scan): each for basis in bases for each in (*basis.references, *basis.forgeries)}
    # A reference whose region or edits changed between findings is listed as it was each time.
    held = {(each.id, each.scan): each for each in record.references if each.writer_id == principal.writer_id}
    known = sorted((used | held).values(), key=lambda each: (each.forged, each.number))
    charted = {each.id: each for result in results for each in result.principal.basis.references}
    return {
        "name": isolated(principal.writer_name),
        "references": [
            _listed_reference(record, each, (each.id, each.scan) in used, (each.id, each.scan) in held)
            for each in known
        ],
        "chart": _chart(record, results, sorted(charted.values(), key=lambda each: each.number)),
    }


def _listed(record: CaseRecord, label: str, scan: Scan, set_dpi: float | None) -> dict[str, Any]:
    edits = wording.edits(scan)
    details = (wording.place(scan), wording.resolution(scan, set_dpi), edits and f"edited: {edits}")
    return {
        "label": label,
        "file": scan.name,
        "sha256": scan.sha256,
        "details": "; ".join(filter(None, details)),
        "picture": pictured(record.picture(scan), photograph=True, longest=_THUMBNAIL),
    }


def _listed_reference(record: CaseRecord, reference: Reference, used: bool, held: bool) -> dict[str, Any]:
    now = current(record, reference)
    status = (
        reference.forged and "Known forgery.",
        not held and "As read for an earlier finding.",
        now.set_aside and f"Set aside{' after use' if used else ''}.",
        not used and not now.set_aside and "Not used in any finding of this case.",
    )
    return {
        **_listed(record, reference.label, reference.scan, now.set_dpi),
        "aside": now.set_aside,
        "origin": wording.provenance(now.provenance),
        "status": " ".join(str(part) for part in status if part),
    }


def _chart(record: CaseRecord, results: Sequence[Result], references: Sequence[Reference]) -> dict[str, Any]:
    labels = [*(result.item.label for result in results), *(each.label for each in references)]
    signatures = [
        *(scaled(record, result.principal.basis.questioned, result.item.set_dpi) for result in results),
        *(scaled(record, each.scan, current(record, each).set_dpi) for each in references),
    ]
    steps, in_mm = one_scale(signatures)
    cells = [
        {"label": label, "picture": pictured(ink_picture(signature)[..., 0]), "step": step}
        for label, signature, step in zip(labels, signatures, steps, strict=True)
    ]
    return {"questioned": cells[: len(results)], "references": cells[len(results) :], "in_mm": in_mm}
