"""One result for each questioned item and writer, with every finding behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sigdesk.evidence.calibration import Curve
from sigdesk.findings.finding import Verdict
from sigdesk.methods.strokes.verifier import Strokes
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.plots.score import score_chart
from sigdesk.registry.records import Examination, Item, Opinion
from sigdesk.report import wording
from sigdesk.report.drawing import drawn
from sigdesk.report.glyphs import isolated
from sigdesk.report.illustrations import annotated, comparison, copy_overlay
from sigdesk.report.record import CaseRecord
from sigdesk.scans.clean.cleaning import CLEANING_VERSION
from sigdesk.words import counted

_RECLEANED = "The illustrations use this version's cleaning, which is not the one that the finding used."
_REMODELLED = (
    "Another version of the method made this finding. The deviation map and the account under Method are "
    "this version's; the score, the LR and the error rates are the finding's own."
)


@dataclass(frozen=True)
class Result:
    item: Item
    examinations: Sequence[Examination]
    """Against one writer, oldest first."""

    @property
    def latest(self) -> dict[str, Examination]:
        """By method."""
        return {each.finding.method: each for each in self.examinations}

    @property
    def principal(self) -> Examination:
        """The one that page one gives. The rule is fixed, so that nobody picks the best of several."""
        return self.latest.get(DEFAULT_METHOD, self.examinations[-1])


def results_of(record: CaseRecord) -> list[Result]:
    grouped: dict[int, dict[int, list[Examination]]] = {item.id: {} for item in record.items}
    for each in record.examinations:
        grouped[each.item_id].setdefault(each.writer_id, []).append(each)
    return [Result(item, found) for item in record.items for found in grouped[item.id].values()]


def curve_of(record: CaseRecord, examination: Examination) -> Curve | None:
    finding = examination.finding
    calibration = record.calibration(finding.calibration_id)
    if calibration is None:
        return None
    return calibration.curve(finding.method, finding.references, finding.used_forgeries)


def described(record: CaseRecord, result: Result) -> dict[str, Any]:
    item, principal = result.item, result.principal
    scan, copied = principal.basis.questioned, principal.copied_reference
    twins = [other for other in record.items if other.id in item.twins]
    opinions = (o for o in record.opinions if (o.item_id, o.writer_id) == (item.id, principal.writer_id))
    opinion = next(opinions, Opinion(item.id, principal.writer_id))
    return {
        "item": item.label,
        "file": scan.name,
        "writer": isolated(principal.writer_name),
        "finding": _charted(record, principal),
        "cautions": _cautions(result, twins),
        "notes": _notes(principal),
        "opinion": wording.conclusion(opinion.conclusion, principal.writer_name),
        "reasons": opinion.reasons,
        **annotated(record, scan, item.annotations),
        "copies": [
            copy_overlay(record, scan, other.scan, other.label) for other in (copied, *twins[:1]) if other
        ],
        # Plots of material that cannot be compared would invite the reading that the finding refuses.
        "comparison": None if principal.finding.reason else comparison(record, item, principal),
        "second": [_charted(record, each) for each in result.latest.values() if each is not principal],
        "all": [_listed(each) for each in result.examinations],
    }


def _notes(examination: Examination) -> list[str]:
    finding, notes = examination.finding, list(examination.notes)
    if examination.finding.recipe.cleaning != CLEANING_VERSION:
        notes.append(_RECLEANED)
    if finding.method == DEFAULT_METHOD and finding.model_version != Strokes.version:
        notes.append(_REMODELLED)
    return notes


def _cautions(result: Result, twins: Sequence[Item]) -> list[str]:
    """What a reader of page one alone must not miss."""
    principal = result.principal
    method, verdict = principal.finding.method, principal.finding.verdict
    earlier = [each for each in result.examinations if each.finding.method == method][:-1]
    differing = sum(each.finding.verdict != verdict for each in earlier)
    verdicts = {each.finding.verdict for each in result.latest.values()}
    opposed = {Verdict.SAME_WRITER, Verdict.DIFFERENT_WRITER}
    cautions = (
        twins
        and f"It superimposes on {', '.join(twin.label for twin in twins)} more closely than a person can "
        "repeat: one may be a tracing or copy of another.",
        principal.outdated,
        method != DEFAULT_METHOD and f"Made with the {method} method, not the default one.",
        earlier
        and f"Examined {len(earlier) + 1} times by this method; "
        + (f"{differing} of the earlier verdicts differed." if differing else "the verdicts agree."),
        verdict in opposed and opposed <= verdicts and "A second opinion points the other way.",
    )
    return [str(caution) for caution in cautions if caution]


def _listed(examination: Examination) -> dict[str, Any]:
    finding, basis = examination.finding, examination.basis
    scan = basis.questioned
    return {
        "number": str(examination.id),
        "made": wording.moment(examination.made),
        "by": examination.made_by,
        "method": finding.method,
        "verdict": finding.verdict,
        "headline": examination.headline,
        "statement": wording.statement(examination),
        "score": "" if finding.reason else wording.score(finding),
        "used": ", ".join(each.label for each in (*basis.references, *basis.forgeries)),
        "aside": ", ".join(each.label for each in basis.set_aside),
        "reading": "; ".join(filter(None, (wording.place(scan), wording.edits(scan)))),
        "outdated": examination.outdated,
    }


def _charted(record: CaseRecord, examination: Examination) -> dict[str, Any]:
    finding, curve = examination.finding, curve_of(record, examination)
    chart = None if finding.reason or not curve else score_chart(finding, curve, examination.reference_scores)
    return {
        **_listed(examination),
        "meaning": wording.meaning(examination, curve),
        "references": counted(finding.references, "reference"),
        "rates": curve.rates.sentence if curve and curve.rates else "",
        "chart": chart and drawn(chart),
    }
