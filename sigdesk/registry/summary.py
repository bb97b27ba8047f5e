"""What a case says, subject by subject. An authorisation covers it, and an amended report compares two."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from sigdesk.registry.encoding import digest, encode
from sigdesk.registry.procedure import Amendment, EventKind, IssuedReport
from sigdesk.registry.records import Exhibit, Item
from sigdesk.registry.table import changed_fields, describe

if TYPE_CHECKING:
    from sigdesk.registry.case_file import CaseFile


def summarise(file: "CaseFile") -> dict[str, str]:
    """Second opinions and reveals are left out, since making a report adds them."""
    details = asdict(file.case.details) | {"opinion_first": ""}
    said = {f"The case's “{name.replace('_', ' ')}”": text for name, text in details.items()}
    for item in file.items:
        said[f"Item {item.label}"] = _described(file, item)
        said[f"The arrows on {item.label}"] = "; ".join(one.note or "no note" for one in item.annotations)
    for pair in file.pairs:
        if found := file.leading(*pair):
            said[f"The program's result for {file.name(*pair)}"] = found.finding.figure
    for one in file.opinions:
        whose = f"Reviewer {one.reviewer}'s" if one.reviewer else "The examiner's"
        said[f"{whose} opinion on {file.name(one.item_id, one.writer_id)}"] = one.text
    for sheet in file.worksheets:
        said[f"The worksheet on {file.name(sheet.item_id, sheet.writer_id)}"] = sheet.text
    for settled in file.resolutions:
        said[f"The resolution on {file.name(settled.item_id, settled.writer_id)}"] = settled.text
    if file.regrouped:
        groups = (", ".join(file.item(one).label for one in group) for group in file.groups)
        said["The examiner's grouping"] = "; ".join(groups)
    return {subject: text for subject, text in said.items() if text}


def fingerprint(summary: dict[str, str]) -> str:
    return digest(encode(summary))


def amendment(file: "CaseFile") -> Amendment | None:
    """What a report made now would replace: the last one issued before the case was reopened or changed.

    If none was issued, it is the last draft that left before a reopening. Further copies of an amended
    report say the same as the first.
    """
    reasons = [event.text for event in file.events if event.kind is EventKind.REOPENED]

    def is_replaced(report: IssuedReport) -> bool:
        return report.reopenings < len(reasons) or (not report.draft and report.summary != file.summary)

    replaced = max(filter(is_replaced, file.reports), key=lambda one: (not one.draft, one.id), default=None)
    if replaced is None:
        return Amendment(None, tuple(reasons), ()) if reasons else None
    return Amendment(
        replaced, tuple(reasons[replaced.reopenings :]), _changes(replaced.summary, file.summary)
    )


def _changes(then: dict[str, str], today: dict[str, str]) -> tuple[str, ...]:
    changes = []
    for subject in today | then:
        if subject not in then:
            changes.append(f"{subject} was added: “{today[subject]}”.")
        elif subject not in today:
            changes.append(f"{subject} was removed. It was “{then[subject]}”.")
        elif then[subject] != today[subject]:
            changes.append(f"{subject} changed from “{then[subject]}” to “{today[subject]}”.")
    return tuple(changes)


def _described(file: "CaseFile", item: Item) -> str:
    fields = changed_fields(Exhibit(), item.exhibit)
    if fields.pop("writer id", None):
        fields["in the name of"] = file.writers[item.exhibit.writer_id].name
    return "; ".join([describe(item.scan), *(f"{name}: {value}" for name, value in fields.items())])
