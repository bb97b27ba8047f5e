"""What an evaluation found, as tables that the command line, the window and the report all show."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from sigdesk import __version__
from sigdesk.validation.study import Study
from sigdesk.validation.trials import Trials

Row = dict[str, Any]
"""Shares run from 0 to 1. A measure's 95% interval, if it has one, is under NAME_low and NAME_high."""

MEAN = "mean of corpora"
POOLED = "all pooled"

_SHARES = {
    "accuracy": "Accuracy",
    "far": "FAR",
    "frr": "FRR",
    "aer": "AER",
    "far_random": "FAR, random",
    "eer": "EER, one threshold",
    "eer_per_writer": "EER, threshold per writer",
    "eer_other_pen": "EER, rescanned",
    "eer_random": "EER, random",
    "right": "Right verdict",
    "same": "Genuine called same",
    "false_same": "Forgery called same",
    "false_different": "Genuine accused",
    "false_different_other_pen": "Likewise, rescanned",
    "false_same_random": "Random called same",
    "refused": "Refused or copy",
    "inconclusive": "Inconclusive",
    "design_hter": "HTER on design writers",
}
_NUMBERS = {
    "cllr": ("Cllr", ".3f"),
    "cllr_min": ("Min. Cllr", ".3f"),
    "width": ("Width", ".3g"),
    "threshold": ("Threshold", ".3g"),
    "enroll_ms": ("Training, ms", ".1f"),
    "verify_ms": ("Verification, ms", ".1f"),
    "references": ("Refs", "d"),
    "k": ("k", "d"),
    "least_lr": ("Least LR", ""),
    "greatest_lr": ("Greatest LR", ""),
}


@dataclass(frozen=True)
class Table:
    key: str
    """Its name in JSON and CSV. Tables that show different columns of the same rows share one."""
    title: str
    columns: tuple[str, ...]
    rows: Sequence[Row]

    @property
    def headings(self) -> list[str]:
        return [
            f"{_SHARES[name]} (%)"
            if name in _SHARES
            else _NUMBERS.get(name, [name.replace("_", " ").capitalize()])[0]
            for name in self.columns
        ]

    @property
    def cells(self) -> list[list[str]]:
        return [[_cell(row, name) for name in self.columns] for row in self.rows]


def _cell(row: Row, name: str) -> str:
    if name not in row:
        return "-"
    scale, style = (100, ".1f") if name in _SHARES else (1, _NUMBERS.get(name, ("", ""))[1])
    figure, *interval = (
        format(row[key] * scale, style) for key in (name, f"{name}_low", f"{name}_high") if key in row
    )
    return f"{figure} ({'-'.join(interval)})" if interval else figure


@dataclass(frozen=True, eq=False)
class Results:
    study: Study
    tables: Sequence[Table]
    stability: Sequence[Row]
    notes: Sequence[str]
    """How it was run, and anything that qualifies the figures: a sentence each."""
    trials: Sequence[Trials]
    made: datetime = field(default_factory=lambda: datetime.now().astimezone())

    def rows(self) -> dict[str, Sequence[Row]]:
        return {table.key: table.rows for table in self.tables} | {"stability": self.stability}

    def as_json(self) -> dict[str, Any]:
        study = asdict(self.study) | {"folders": [str(folder) for folder in self.study.folders]}
        made = self.made.isoformat(timespec="seconds")
        return {"program": __version__, "made": made, "study": study, "notes": self.notes, **self.rows()}

    def as_sheet(self) -> Iterator[list[object]]:
        """One header, and then every table's rows."""
        rows = [{"table": key, **row} for key, own in self.rows().items() for row in own]
        names = list(dict.fromkeys(name for row in rows for name in row))
        yield list(names)
        yield from ([row.get(name, "") for name in names] for row in rows)
