"""What should be settled before a case's report is issued."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sigdesk.registry.dates import impossibility, is_after
from sigdesk.registry.procedure import Concern, ConcernKind
from sigdesk.registry.records import Conclusion

if TYPE_CHECKING:
    from sigdesk.registry.case_file import CaseFile

_NAMES_THE_WRITER = (Conclusion.IDENTIFICATION, Conclusion.STRONG_PROBABILITY, Conclusion.PROBABLE)


def concerns(file: "CaseFile") -> list[Concern]:
    searches = {
        ConcernKind.TWO_WRITERS: _two_writers,
        ConcernKind.NO_REASONS: _no_reasons,
        ConcernKind.IMPOSSIBLE_DATE: _impossible_dates,
        ConcernKind.STALE_OPINION: _stale_opinions,
        ConcernKind.DISAGREEMENT: _unresolved,
    }
    return [Concern(kind, text) for kind, search in searches.items() for text in search(file)]


def _two_writers(file: "CaseFile") -> Iterator[str]:
    named = defaultdict(list)
    for one in file.opinions:
        if not one.reviewer and one.conclusion in _NAMES_THE_WRITER:
            named[one.item_id].append(f"{file.writers[one.writer_id].name} ({one.conclusion})")
    for item_id, writers in named.items():
        if len(writers) > 1:
            count = "two" if len(writers) == 2 else len(writers)
            yield f"{file.item(item_id).label} is identified to {count} writers: {' and '.join(writers)}."


def _no_reasons(file: "CaseFile") -> Iterator[str]:
    for one in file.opinions:
        if not one.reviewer and not one.reasons.strip():
            yield f"The conclusion on {file.name(one.item_id, one.writer_id)} has no reasons."


def _stale_opinions(file: "CaseFile") -> Iterator[str]:
    for one in file.opinions:
        if not one.reviewer and one.stale:
            yield f"The opinion on {file.name(one.item_id, one.writer_id)} is stale. {one.stale}"


def _unresolved(file: "CaseFile") -> Iterator[str]:
    for each in file.disagreements:
        own, review = each.examiner, each.reviewer
        if not each.resolution:
            yield (
                f"The disagreement on {file.name(own.item_id, own.writer_id)} is unresolved: the examiner "
                f"says “{own.conclusion}” and reviewer {review.reviewer} “{review.conclusion}”."
            )


def _impossible_dates(file: "CaseFile") -> Iterator[str]:
    details = file.case.details
    received, examined = (
        ("the case was received", details.received_on),
        ("it was examined", details.examined_on),
    )
    dates = [
        ("The date of receipt", details.received_on, [examined]),
        ("The date of examination", details.examined_on, []),
        *((f"The date of {item.label}", item.exhibit.dated, [received, examined]) for item in file.items),
        *(
            (
                f"The date of {one.label} of {file.writers[writer_id].name}",
                one.provenance.signed_on,
                [examined],
            )
            for writer_id, known in file.references.items()
            for one in known
            if not one.set_aside
        ),
    ]
    for subject, text, limits in dates:
        late = (f"that is after {event}, on {day}" for event, day in limits if is_after(text, day))
        if text and (why := impossibility(text) or next(late, "")):
            yield f"{subject}, {text}, is impossible: {why}."
