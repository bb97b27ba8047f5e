"""Findings as flat rows, for CSV and JSON."""

from collections.abc import Mapping
from pathlib import Path

from sigdesk.casework.custody import exported
from sigdesk.casework.desk import Desk
from sigdesk.casework.files import csv_bytes
from sigdesk.errors import SigDeskError
from sigdesk.registry.records import Examination, Item


def twin_labels(examination: Examination, items: Mapping[int, Item]) -> str:
    item = items.get(examination.item_id)
    return " ".join(items[twin].label for twin in item.twins if twin in items) if item else ""


def result(examination: Examination, items: Mapping[int, Item]) -> dict[str, object]:
    """`items` are those of its case, by id."""
    item = items.get(examination.item_id)
    finding, scan, copied = examination.finding, examination.basis.questioned, examination.copied_reference
    return {
        "item": item and item.label,
        "file": scan.name,
        "writer": examination.writer_name,
        "method": finding.method,
        "verdict": str(finding.verdict),
        "log10_lr": finding.log10_lr,
        "statement": finding.statement,
        "reason": finding.reason,
        "copy_of": copied and f"{copied.label} {copied.scan.name}",
        "superimposes_on": twin_labels(examination, items),
        "score": finding.score,
        "threshold": finding.threshold,
        "references": finding.references,
        "sha256": scan.sha256,
        **{name: getattr(scan.region, name) for name in ("page", "x", "y", "width", "height")},
        "model": finding.model_version,
        "calibration": finding.calibration_id,
        "program": examination.finding.recipe.program,
    }


def results(desk: Desk, case_id: int) -> list[dict[str, object]]:
    """Every finding of a case, oldest first."""
    with desk.database.reading():
        number = desk.cases.get(case_id).details.number
        items = {item.id: item for item in desk.items.of(case_id)}
        opinions = {(one.item_id, one.writer_id): one.conclusion for one in desk.opinions.of(case_id)}
        examinations = desk.findings.of(case_id)
    return [
        {
            "case": number,
            "finding": one.id,
            **result(one, items),
            "made": one.made,
            "outdated": one.outdated,
            "opinion": opinions.get((one.item_id, one.writer_id)),
        }
        for one in examinations
    ]


def export_table(desk: Desk, case_id: int, path: Path, overwrite: bool = False) -> None:
    """Every finding of the case, as CSV."""
    rows = results(desk, case_id)
    if not rows:
        raise SigDeskError(f"Case {desk.cases.get(case_id).details.number} has no findings yet.")
    with exported(desk, "the results table", case_id, path, overwrite) as file:
        file.write_bytes(csv_bytes([rows[0].keys(), *(row.values() for row in rows)]))
