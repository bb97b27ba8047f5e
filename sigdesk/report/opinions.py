"""The examiner's opinions and their review, with the limits, the scale and the signatures."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from sigdesk.registry.procedure import ConcernKind, Disagreement, EventKind
from sigdesk.registry.records import Opinion
from sigdesk.report import wording
from sigdesk.report.blocks import (
    Block,
    Text,
    block,
    heading,
    introduction,
    joined,
    muted,
    paragraph,
    strong,
    table,
    warning,
)
from sigdesk.report.front import authorised, reviewers
from sigdesk.report.glyphs import isolated
from sigdesk.report.record import CaseRecord
from sigdesk.words import counted

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def opinions(record: CaseRecord) -> Iterator[Block]:
    yield heading("3 The examiner's opinions")
    own = _given(record, "")
    if not own:
        yield paragraph(strong("No opinion has been recorded."))
        return
    timings = {wording.timing(each) for each in own}
    alike = len(own) > 1 and len(timings) == 1
    yield introduction(
        "They are the examiner's alone, on the scale of section 6. The program fills in none of them.",
        f"Each was {timings.pop()}." if alike else "",
    )
    yield from _by_writer(record, own, timed=not alike)
    given = {(each.item_id, each.writer_id) for each in own}
    if silent := [pair for pair in record.pairs if pair not in given]:
        yield paragraph(strong("No opinion has been recorded on"), f"{record.pair_labels(silent)}.")


def review(record: CaseRecord) -> Iterator[Block]:
    yield heading("4 Review")
    names = list(dict.fromkeys(each.reviewer for each in record.file.opinions if each.reviewer))
    if not names:
        yield paragraph("No reviewer's opinion has been recorded.")
    disputed = {each.reviewer for each in record.file.disagreements}
    for name in names:
        theirs = _given(record, name)
        yield paragraph(strong(isolated(name)), *_review_summary(record, theirs, disputed))
        # Where the examiner has no conclusion, or the reviewer gave reasons alone, nothing else says it.
        alone = [each for each in theirs if each not in disputed and not _agrees(record, each)]
        yield from _by_writer(record, alone, f"{isolated(name)} on")
    alike = _grouped(record.file.disagreements, _gist)
    yield from table(
        {"Disagreement": 15, "Examiner": 20, "Reviewer": 35, "Resolution": 30},
        (_disagreement(record, group) for group in alike.values()),
    )


def limits(record: CaseRecord) -> Iterator[Block]:
    file = record.file
    yield heading("5 Limits")
    yield block("limits", 0.2)
    yield paragraph(strong("Deviations from the method:"), file.case.details.deviations or "none recorded.")
    # The other kinds of concern are marked beside the opinions.
    unsettled = (ConcernKind.TWO_WRITERS, ConcernKind.IMPOSSIBLE_DATE)
    if texts := [each.text for each in file.concerns if each.kind in unsettled]:
        yield paragraph(warning("Unsettled."), *texts)
    closings = [each for each in file.events if each.kind is EventKind.CLOSED]
    if file.case.closed and closings and (overridden := len(closings[-1].overridden)):
        yield paragraph(
            f"The case was closed over {counted(overridden, 'warning')}, which the audit trail records."
        )


def scale() -> Iterator[Block]:
    yield heading("6 The scale of opinions")
    yield introduction("The nine steps are those of the SWGDOC terminology for conclusions.")
    yield from table(
        {"Conclusion": 24, "Meaning": 76},
        ([name.capitalize(), meaning] for name, (_, meaning) in wording.CONCLUSIONS.items()),
        size=8,
    )


def signatures(record: CaseRecord) -> Iterator[Block]:
    signers = [("Examiner", record.file.case.details.examiner)]
    signers += [("Reviewer", name) for name in reviewers(record) or [""]]
    yield heading("7 Signatures")
    yield block(
        "signatures",
        0.15,
        signers=signers,
        authorised=authorised(record) if record.file.authorisation else "",
    )


def history(record: CaseRecord) -> Iterator[Block]:
    """For the full report: the reviewers' reasons, and every version of an opinion that was replaced."""
    file = record.file
    if not file.versions:
        return
    for name in dict.fromkeys(each.reviewer for each in file.opinions if each.reviewer):
        yield from _by_writer(record, _given(record, name), f"{isolated(name)} on")
    # An opinion that was withdrawn no longer stands, but it has a history.
    latest = {(each.item_id, each.writer_id, each.reviewer): each for each in file.versions}
    replaced = [earlier for _, each in sorted(latest.items()) for earlier in file.earlier(each)]
    yield heading("Earlier versions of the opinions", 3)
    if not replaced:
        yield paragraph("No opinion was changed after it was first recorded.")
    versions = _grouped(replaced, lambda each: (each.writer_id, each.reviewer, each.made, _substance(each)))
    yield from table(
        {"Item": 14, "Recorded": 24, "Opinion, since replaced": 62},
        (_version(record, group) for group in versions.values()),
        size=8,
    )


def _given(record: CaseRecord, reviewer: str) -> list[Opinion]:
    given = [each for each in record.file.opinions if each.reviewer == reviewer]
    return sorted(
        given,
        key=lambda each: (each.writer_id, record.items[each.item_id].number),
    )


def _grouped(members: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for each in members:
        groups.setdefault(key(each), []).append(each)
    return groups


def _substance(opinion: Opinion) -> tuple[str | None, str]:
    return opinion.conclusion, opinion.reasons.strip()


def _pairs(record: CaseRecord, group: Iterable[Opinion]) -> str:
    return record.pair_labels((each.item_id, each.writer_id) for each in group)


def _by_writer(
    record: CaseRecord, given: Sequence[Opinion], title: str = "On", timed: bool = True
) -> Iterator[Block]:
    """A table for each writer, with one row for all the items that share a conclusion and reasons."""
    for writer_id, theirs in _grouped(given, lambda each: each.writer_id).items():
        yield heading(f"{title} the comparison with {record.writer(writer_id)}", 3)
        rows = (
            [strong(record.item_labels(each.item_id for each in group)), _opinion(record, group, timed)]
            for group in _grouped(theirs, _substance).values()
        )
        yield from table({"Item": 12, "Opinion and reasons": 88}, rows)


def _opinion(record: CaseRecord, group: Sequence[Opinion], timed: bool = True) -> Text:
    """Of opinions with one conclusion and reasons. `timed` adds when each came, against the result."""

    def qualified(phrase: str, members: Sequence[Opinion]) -> str:
        if len(members) == len(group):
            return phrase[0].upper() + phrase[1:]
        return f"{record.item_labels(each.item_id for each in members)}: {phrase}"

    first = group[0]
    stale = _grouped((each for each in group if each.stale), lambda each: each.stale)
    timings = _grouped(group, wording.timing) if timed else {}
    return joined(
        " ",
        strong(wording.conclusion(first.conclusion, record.name(first.writer_id), len(group) > 1)),
        *(warning(qualified(f"stale. {why}", members)) for why, members in stale.items()),
        first.reasons.strip() or muted("No reasons are recorded."),
        *(muted(f"{qualified(phrase, members)}.") for phrase, members in timings.items()),
    )


def _agrees(record: CaseRecord, theirs: Opinion) -> bool:
    own = record.file.opinion(theirs.item_id, theirs.writer_id)
    return theirs.conclusion is not None and theirs.conclusion == own.conclusion


def _review_summary(record: CaseRecord, theirs: Sequence[Opinion], disputed: set[Opinion]) -> list[Text]:
    reviewed = {(each.item_id, each.writer_id) for each in theirs}
    subjects = {
        "Reviewed blind, without sight of the examiner's opinions or findings": [
            each for each in theirs if each.blind
        ],
        "Reviewed, but not blind": [each for each in theirs if not each.blind],
        "Reached the examiner's conclusion on": [each for each in theirs if _agrees(record, each)],
        "Disagreed on": [each for each in theirs if each in disputed],
        "Stale, since the material has changed": [each for each in theirs if each.stale],
        "Not reviewed": [
            each for each in _given(record, "") if (each.item_id, each.writer_id) not in reviewed
        ],
    }
    return [f"\n{words}: {_pairs(record, group)}." for words, group in subjects.items() if group]


def _gist(disagreement: Disagreement) -> Hashable:
    """All that its row says but the item."""
    own, theirs, resolution = disagreement.examiner, disagreement.reviewer, disagreement.resolution
    settled = resolution and (resolution.text, resolution.when, resolution.who)
    return own.writer_id, own.conclusion, theirs.reviewer, _substance(theirs), settled


def _disagreement(record: CaseRecord, alike: Sequence[Disagreement]) -> list[Text]:
    own, theirs, resolution = alike[0].examiner, alike[0].reviewer, alike[0].resolution
    writer, several = record.name(own.writer_id), len(alike) > 1
    return [
        strong(_pairs(record, (each.examiner for each in alike))),
        wording.conclusion(own.conclusion, writer, several),
        joined(
            " ",
            f"{isolated(theirs.reviewer)}:",
            strong(wording.conclusion(theirs.conclusion, writer, several)),
            theirs.reasons,
        ),
        joined("\n", resolution.text, muted(f"{wording.moment(resolution.when)}, {resolution.who}"))
        if resolution
        else warning("Unresolved."),
    ]


def _version(record: CaseRecord, group: Sequence[Opinion]) -> list[Text]:
    first = group[0]
    by = f"reviewer {isolated(first.reviewer)}" if first.reviewer else "the examiner"
    return [
        _pairs(record, group),
        joined("\n", wording.moment(first.made), muted(f"by {by}")),
        _opinion(record, group),
    ]
