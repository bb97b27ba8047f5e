"""The case report: stored findings to PDF/A."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sigdesk import __version__
from sigdesk.checks.copies import COPY_CLOSENESS
from sigdesk.checks.suitability import LEAST_RADIUS, MOST_HIDDEN
from sigdesk.errors import SigDeskError
from sigdesk.findings.wording import format_lr
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.plots.pictures import DEVIATION_LEGEND, OVERLAY_LEGEND
from sigdesk.plots.texture import hot_templates
from sigdesk.progress import Progress, silent
from sigdesk.report import wording
from sigdesk.report.material import listed_item, writer_material
from sigdesk.report.record import CaseRecord
from sigdesk.report.results import Result, curve_of, described, results_of
from sigdesk.report.typeset import Pdf, typeset
from sigdesk.scans.signature import RADIUS

PAPERS = ("a4", "letter")
_REMOVAL = re.compile(r"(Q\d+) removed with its findings")


def case_report(record: CaseRecord, paper: str = "a4", progress: Progress = silent) -> Pdf:
    if paper not in PAPERS:
        raise SigDeskError(f"There is no paper size called {paper!r}; choose from {', '.join(PAPERS)}.")
    results = results_of(record)
    steps = len(results) + 2
    sections = []
    by_writer: dict[int, list[Result]] = {}
    for done, result in enumerate(results):
        progress(done, steps, f"Illustrating {result.item.label}")
        sections.append(described(record, result))
        by_writer.setdefault(result.principal.writer_id, []).append(result)
    progress(steps - 2, steps, "Listing the material")
    examined = {result.item.id for result in results}
    data = {
        **_particulars(record),
        "paper": paper,
        "results": sections,
        "tally": Counter(result.principal.finding.verdict for result in results),
        "unexamined": [item.label for item in record.items if item.id not in examined],
        "removed": [found[1] for each in record.audit if (found := _REMOVAL.match(each.what))],
        "items": [listed_item(record, item) for item in record.items],
        "writers": [writer_material(record, each) for each in by_writer.values()],
        "legends": {"map": DEVIATION_LEGEND, "overlay": OVERLAY_LEGEND, "hot": hot_templates().tolist()},
        "rates": _rates(record, results),
        **_versions(record),
    }
    progress(steps - 1, steps, "Typesetting")
    pdf = typeset("case.typ", data, record.issued)
    progress(steps, steps, "Typesetting")
    return pdf


def _particulars(record: CaseRecord) -> dict[str, Any]:
    return {
        "case": {**vars(record.case.details), "draft": record.case.draft},
        "identifier": record.identifier,
        "issued": wording.moment(record.issued),
        "audit": [
            (str(each.number), wording.moment(each.when), each.who, each.what) for each in record.audit
        ],
        "head": {"number": record.head.number, "hash": record.head.hash},
    }


def _rates(record: CaseRecord, results: Sequence[Result]) -> list[tuple[str, ...]]:
    """A row for each method and number of references that a reported figure rests on."""
    rows: dict[tuple[str, ...], tuple[bool, str, int]] = {}
    for examination in (each for result in results for each in result.latest.values()):
        finding, curve = examination.finding, curve_of(record, examination)
        if curve and (rates := curve.rates):
            row = (
                finding.method + " with known forgeries" * finding.used_forgeries,
                f"{finding.references}"
                + f"\n(tested with {rates.references})" * (rates.references != finding.references),
                f"{rates.false_same:.1%} of {rates.forged_trials:,}",
                f"{rates.false_different:.1%} of {rates.genuine_trials:,}",
                f"{rates.inconclusive:.0%}",
                f"{rates.eer:.1%}",
                f"{format_lr(curve.lower)} to {format_lr(curve.upper)}",
            )
            rows[row] = (finding.method != DEFAULT_METHOD, finding.method, finding.references)
    return sorted(rows, key=rows.__getitem__)


def _versions(record: CaseRecord) -> dict[str, Any]:
    made_with: dict[tuple[str, ...], list[int]] = {}
    for each in record.examinations:
        finding = each.finding
        key = (finding.method, finding.model_version, finding.calibration_id, each.finding.recipe.cleaning)
        made_with.setdefault((*key, each.finding.recipe.program), []).append(each.id)
    calibrations = {key[2]: record.calibration(key[2]) for key in made_with}
    return {
        "program": __version__,
        "settings": {
            "radius": f"{RADIUS:g}",
            "least_radius": f"{LEAST_RADIUS:g}",
            "most_hidden": f"{MOST_HIDDEN:.0%}",
            "copy": f"{COPY_CLOSENESS:g}",
        },
        "methods": list(dict.fromkeys(key[0] for key in made_with)),
        "versions": [(*key, ", ".join(map(str, numbers))) for key, numbers in made_with.items()],
        "populations": [
            (name, each.population if each else "Not held in this registry, so its figures are not shown.")
            for name, each in calibrations.items()
        ],
    }
