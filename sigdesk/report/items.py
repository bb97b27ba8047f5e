"""The annex on each questioned item: the exhibit, the examiner's worksheets and the program's findings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sigdesk.evidence.calibration import Curve
from sigdesk.findings.wording import SUPERSEDED, format_lr
from sigdesk.plots.score import score_chart
from sigdesk.registry.procedure import Worksheet
from sigdesk.registry.records import Annotation, Examination, Item, Reference
from sigdesk.report import wording
from sigdesk.report.blocks import Block, Text, block, heading, joined, muted, paragraph, strong
from sigdesk.report.drawing import drawn
from sigdesk.report.glyphs import isolated
from sigdesk.report.illustrations import Arrow, annotated, as_received, comparison, copy_overlay, textures
from sigdesk.report.record import CaseRecord, Result
from sigdesk.report.results import headline, marked_headline

MOST_WITH_HISTOGRAMS = 6
"""Beyond this many results, the second opinions' plots would double the report, so only figures print."""
_ARROWED_MM = (52, 22)


def items(record: CaseRecord) -> Iterator[Block]:
    yield block("legends", 0.1)
    if record.file.regrouped:
        groups = "; ".join(map(record.item_labels, record.file.groups))
        yield paragraph(strong("The examiner's working groups, by apparent hand:"), f"{groups}.", small=True)
    writers_of: dict[int, list[int]] = {}
    for item_id, writer_id in record.pairs:
        writers_of.setdefault(item_id, []).append(writer_id)
    for item in record.file.items:
        yield heading(
            f"{item.label}: exhibit {item.exhibit.number}" if item.exhibit.number else item.label, 2
        )
        yield Block("exhibit", partial(_exhibit, record, item), 0.2)
        yield from _arrow_notes(item.annotations)
        yield from _worksheet(record, item, record.file.worksheet(item.id, 0))
        for twin in item.twins[:1]:
            other = record.items[twin]
            yield Block("copy", partial(_copy, record, item, other), 0.15)
        for writer_id in writers_of.get(item.id, []):
            yield heading(f"{item.label} against {record.writer(writer_id)}", 3)
            yield from _worksheet(record, item, record.file.worksheet(item.id, writer_id))
            if result := record.results.get((item.id, writer_id)):
                yield from _findings(record, result)
            else:
                yield paragraph("The program has not examined it against this writer.", small=True)


def _exhibit(record: CaseRecord, item: Item) -> dict[str, Any]:
    arrows = [Arrow(number, each.tail, each.tip) for number, each in enumerate(item.annotations, 1)]
    return as_received(record, item.scan, item.set_dpi, (100, 24), (56, 56), arrows)


def _copy(record: CaseRecord, item: Item, other: Item) -> dict[str, Any]:
    return {"item": item.label, **copy_overlay(record, item.scan, other.scan, other.label)}


def _arrow_notes(arrows: Sequence[Annotation]) -> Iterator[Block]:
    noted = [
        joined(" ", strong(f"Arrow {number}{f' ({each.feature})' if each.feature else ''}:"), each.note)
        for number, each in enumerate(arrows, 1)
        if each.note or each.feature
    ]
    if noted:
        yield paragraph(*noted, small=True)


def _worksheet(record: CaseRecord, item: Item, sheet: Worksheet) -> Iterator[Block]:
    def known(reference_id: int) -> str:
        reference = record.references.get(reference_id)
        return record.label(reference) if reference else "a known signature since removed"

    observed = [
        f"{each.feature.capitalize()}: {each.assessment or 'not assessed'}" + (_aside(each.note))
        for each in sheet.observations
        if each.assessment or each.note
    ]
    measured = [
        f"{each.kind.capitalize()} on {known(each.reference_id) if each.reference_id else item.label}: "
        + each.reading
        + (_aside(each.note))
        for each in sheet.measurements
    ]
    if observed or measured:
        yield paragraph(strong("The examiner's worksheet."), *observed, *measured, small=True)
    if sheet.arrows:
        yield Block("arrows", partial(_arrows, record, item, sheet.arrows), 0.15)
        yield from _arrow_notes(sheet.arrows)


def _aside(note: str) -> str:
    """The end of a sentence, with the examiner's note in brackets if there is one."""
    return f" ({note.strip().removesuffix('.')})." if note.strip() else "."


def _arrows(record: CaseRecord, item: Item, arrows: Sequence[Annotation]) -> dict[str, Any]:
    """The item with all its arrows, then each known that bears their partners under the same numbers."""
    marked: dict[Item | Reference, list[Arrow]] = {item: []}
    for number, each in enumerate(arrows, 1):
        marked[item].append(Arrow(number, each.tail, each.tip))
        if (known := record.references.get(each.reference_id)) and each.known_tail and each.known_tip:
            marked.setdefault(known, []).append(Arrow(number, each.known_tail, each.known_tip))
    return {
        "pictures": [
            (
                shown.label if isinstance(shown, Item) else record.label(shown),
                annotated(record.picture(shown.scan), shown.scan.region, own, _ARROWED_MM),
            )
            for shown, own in marked.items()
        ]
    }


def _findings(record: CaseRecord, result: Result) -> Iterator[Block]:
    yield Block("finding", partial(_finding, record, result), 0.3)
    if others := [each for each in result.examinations if each is not result.leading]:
        before = (result.leading, *others)
        lines = (_other_finding(record, result, *pair) for pair in zip(others, before, strict=False))
        yield paragraph(strong("Other findings, never combined with it."), *lines, small=True)
    if len(record.results) <= MOST_WITH_HISTOGRAMS and result.leading.finding.has_ratio:
        yield Block("textures", partial(_textures, record, result), 0.5)


def _finding(record: CaseRecord, result: Result) -> dict[str, Any]:
    item, leading = result.item, result.leading
    finding, basis, copied = leading.finding, leading.basis, leading.copied_reference
    curve, name = _curve(record, leading), record.name(leading.writer_id)
    details = (
        f"Finding {leading.id}, {wording.moment(leading.made)}, by {isolated(leading.made_by)}.",
        f"The writer was then called {isolated(leading.former_name)}." if leading.former_name else "",
        f"{wording.score(finding)}." if finding.has_ratio else "",
        f"Read from {wording.reading(basis.questioned)}." if basis.questioned != item.scan else "",
        *(record.usage(leading) if finding.has_ratio else ()),
    )
    return {
        "item": item.label,
        "verdict": finding.verdict,
        "headline": marked_headline(record, result),
        "figure": finding.figure,
        "meaning": wording.meaning(finding, name, curve),
        "details": " ".join(filter(None, details)),
        "copy": copied and copy_overlay(record, basis.questioned, copied.scan, record.label(copied)),
        # Plots of material that cannot be compared would invite the reading that the finding refuses.
        "comparison": comparison(record, item, leading) if finding.has_ratio else None,
        "chart": _score_chart(leading, curve),
    }


def _other_finding(record: CaseRecord, result: Result, examination: Examination, before: Examination) -> Text:
    """`before` is the finding printed just ahead of it."""
    finding, basis, leading = examination.finding, examination.basis, result.leading.basis
    material = (
        "" if basis.references == leading.references else ", ".join(map(record.label, basis.references)),
        "" if basis.questioned == leading.questioned else wording.reading(basis.questioned),
    )
    on = f" (on {'; '.join(filter(None, material))})" if any(material) else ""
    outcome: Text = f"no LR. {finding.reason}"
    if finding.has_ratio:
        outcome = f"LR {format_lr(finding.log10_lr)}."
    elif examination.copied_reference:
        outcome = [headline(record, examination), "."]
    elif finding.reason == before.finding.reason:
        outcome = "no LR, for the same reason."
    return joined(
        " ",
        f"No. {examination.id}, {finding.method}{on}:",
        outcome,
        muted(f"{SUPERSEDED.mark}." if finding.superseded else ""),
    )


def _textures(record: CaseRecord, result: Result) -> dict[str, Any]:
    charts = ((each, _score_chart(each, _curve(record, each))) for each in result.second_opinions)
    return {
        **textures(record, result.leading),
        "seconds": [
            {"method": each.finding.method, "figure": each.finding.figure, "chart": chart}
            for each, chart in charts
            if chart
        ],
    }


def _curve(record: CaseRecord, examination: Examination) -> Curve | None:
    finding = examination.finding
    calibration = record.calibration(finding.calibration_id)
    if calibration is None:
        return None
    return calibration.curve_of(finding)


def _score_chart(examination: Examination, curve: Curve | None) -> dict[str, Any] | None:
    if curve is None or not examination.finding.has_ratio:
        return None
    return drawn(score_chart(examination.finding, curve, examination.reference_scores))
