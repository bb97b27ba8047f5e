"""What a case says, subject by subject. An authorisation covers it, and an amended report compares two."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from sigdesk.registry.encoding import digest, encode
from sigdesk.registry.procedure import Amendment, EventKind, IssuedReport, Statement
from sigdesk.registry.records import Item, Medium, Reference
from sigdesk.registry.table import describe
from sigdesk.words import ranges

if TYPE_CHECKING:
    from sigdesk.registry.case_file import CaseFile

Summary = tuple[Statement, ...]

_NAME = "The name of"
_NAME_BORNE = "The name borne by"


def summarise(file: "CaseFile") -> Summary:
    """Second opinions and reveals are left out, since making a report adds them."""
    return tuple(one for one in (*_on_the_case(file), *_on_the_comparisons(file)) if one.text)


def fingerprint(summary: Summary) -> str:
    return digest(encode(summary))


def amendment(file: "CaseFile") -> Amendment | None:
    """What a report made now would replace: those last issued before the case was reopened or changed.

    If none was issued, it is the last draft that left before a reopening. Further copies of an amended
    report say the same as the first.
    """
    reasons = [event.text for event in file.events if event.kind is EventKind.REOPENED]

    def is_replaced(report: IssuedReport) -> bool:
        return report.reopenings < len(reasons) or (not report.draft and report.summary != file.summary)

    last = max(filter(is_replaced, file.reports), key=lambda one: (not one.draft, one.id), default=None)
    if last is None:
        return Amendment((), tuple(reasons), ()) if reasons else None
    alike = tuple(
        one
        for one in file.reports
        if not one.draft and (one.summary, one.reopenings) == (last.summary, last.reopenings)
    )
    return Amendment(
        alike or (last,), tuple(reasons[last.reopenings :]), _changes(last.summary, file.summary)
    )


def _changes(then: Summary, today: Summary) -> tuple[str, ...]:
    """A sentence for each, with items that changed alike in one."""
    old, new = (
        {(one.subject, one.item_number, one.writer_id): one.text for one in summary}
        for summary in (then, today)
    )
    names = {one.writer_id: one.text for one in (*then, *today) if one.subject == _NAME}
    renamings = {(old.get(key), new[key]) for key in new if key[0] == _NAME}
    alike = defaultdict(list)
    for key in new | old:
        subject, item_number, writer_id = key
        before, after = old.get(key), new.get(key)
        if before != after and not (subject == _NAME_BORNE and before and (before, after) in renamings):
            alike[subject, writer_id, before, after].append(item_number)
    changes = []
    for (subject, writer_id, before, after), numbers in alike.items():
        about = " against ".join(filter(None, (ranges("Q", filter(None, numbers)), names.get(writer_id))))
        words = f"{subject} {about}".strip()
        if subject == _NAME:
            changes += [f"The writer “{before}” was renamed “{after}”."] if before and after else []
        elif before and after:
            changes.append(f"{words} changed from “{before}” to “{after}”.")
        else:
            changes.append(
                f"{words} was added: “{after}”." if after else f"{words} was removed. It was “{before}”."
            )
    return tuple(changes)


def _on_the_case(file: "CaseFile") -> Iterator[Statement]:
    for name, text in (asdict(file.case.details) | {"opinion_first": ""}).items():
        yield Statement(f"The case's “{name.replace('_', ' ')}”", text)
    for writer_id, writer in file.writers.items():
        yield Statement(_NAME, writer.name, writer_id=writer_id)
        for subject, text in _knowns(file.references[writer_id]).items():
            yield Statement(subject, text, 0, writer_id)
    for item in file.items:
        for subject, text in _particulars(file, item).items():
            yield Statement(subject, text, item.number)
    if file.regrouped:
        groups = (", ".join(file.item(one).label for one in group) for group in file.groups)
        yield Statement("The examiner's grouping", "; ".join(groups))


def _knowns(known: Sequence[Reference]) -> dict[str, str]:
    origins = defaultdict(list)
    for one in known:
        if one.in_use and one.provenance.text:
            origins[one.provenance.text].append(one.number)
    return {
        "The set of known signatures of": ranges("R", (one.number for one in known if one.in_use)),
        "The origin of the known signatures of": "; ".join(
            f"{ranges('R', numbers)} {origin}" for origin, numbers in origins.items()
        ),
    }


def _particulars(file: "CaseFile", item: Item) -> dict[str, str]:
    exhibit = item.exhibit
    return {
        "The scan of": describe(item.scan),
        "The exhibit number of": exhibit.number,
        "The description of": exhibit.description,
        "The date of": exhibit.dated,
        "The medium of": "" if exhibit.medium is Medium.UNKNOWN else exhibit.medium.value,
        "The condition of": exhibit.condition,
        _NAME_BORNE: file.writers[exhibit.writer_id].name if exhibit.writer_id else "",
        "The list of arrows on": "; ".join(one.note or "no note" for one in item.annotations),
    }


def _on_the_comparisons(file: "CaseFile") -> Iterator[Statement]:
    def on(item_id: int, writer_id: int, subject: str, text: str) -> Statement:
        return Statement(subject, text, file.item(item_id).number, writer_id)

    for one in file.opinions:
        whose = f"Reviewer {one.reviewer}'s" if one.reviewer else "The examiner's"
        yield on(one.item_id, one.writer_id, f"{whose} opinion on", one.text + " (stale)" * bool(one.stale))
    for pair, settled in {(one.item_id, one.writer_id): one for one in file.resolutions}.items():
        yield on(*pair, "The resolution on", settled.text)
    for sheet in file.worksheets:
        yield on(sheet.item_id, sheet.writer_id, "The worksheet on", sheet.text)
    for pair in file.pairs:
        if found := file.leading(*pair):
            yield on(
                *pair, "The program's result for", found.finding.figure + " (outdated)" * bool(found.outdated)
            )
