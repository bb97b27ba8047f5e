"""Findings as flat rows, for CSV and JSON."""

from collections.abc import Mapping
from pathlib import Path

from sigdesk.casework.custody import exported
from sigdesk.casework.desk import Desk
from sigdesk.casework.files import check_target, csv_bytes
from sigdesk.casework.opinions import reveal
from sigdesk.errors import SigDeskError
from sigdesk.registry.procedure import Shown
from sigdesk.registry.records import Examination, Item


def twin_labels(examination: Examination, items: Mapping[int, Item]) -> str:
    item = items.get(examination.item_id)
    return " ".join(items[twin].label for twin in item.twins if twin in items) if item else ""


def result(examination: Examination, items: Mapping[int, Item]) -> dict[str, object]:
    """`items` are those of its case, by id."""
    return _outcome(examination, items) | _grounds(examination)


def results(desk: Desk, case_id: int, how: Shown = Shown.COMMAND_LINE) -> list[dict[str, object]]:
    """Every finding of a case, oldest first. They count as shown from now on."""
    file = desk.case_file(case_id)
    reveal(desk, file.examined, how)
    items = {item.id: item for item in file.items}
    return [
        {
            "case": file.case.details.number,
            "finding": one.id,
            **_outcome(one, items),
            "made": one.made,
            "outdated": one.outdated,
            "opinion": opinion.conclusion,
            "opinion_stale": opinion.stale if opinion.given else "",
            "leads": one is file.leading(one.item_id, one.writer_id),
            **_grounds(one),
        }
        for one in file.examinations
        for opinion in [file.opinion(one.item_id, one.writer_id)]
    ]


def export_table(desk: Desk, case_id: int, path: Path, overwrite: bool = False) -> None:
    """Every finding of the case, as CSV."""
    check_target(path, overwrite, replaces=())  # before anything counts as shown
    rows = results(desk, case_id, Shown.REPORT)
    if not rows:
        raise SigDeskError(f"Case {desk.cases.get(case_id).details.number} has no findings yet.")
    with exported(desk, "the results table", case_id, path, overwrite) as file:
        file.write_bytes(csv_bytes([rows[0].keys(), *(map(_cell, row.values()) for row in rows)]))


def _outcome(examination: Examination, items: Mapping[int, Item]) -> dict[str, object]:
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


def _grounds(examination: Examination) -> dict[str, object]:
    finding, labels = examination.finding, [one.label for one in examination.basis.references]
    return {
        "used": [labels[position] for position in finding.used],
        "unused": {labels[one.position]: one.why.words for one in finding.unused},
        "error_rates": finding.error_rates,
        "superseded": finding.superseded,
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text}" for key, text in value.items())
    return " ".join(value) if isinstance(value, list) else value
