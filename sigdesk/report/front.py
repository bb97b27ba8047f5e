"""What opens a report: its particulars, any copy alarm, the request and the exhibits."""

from collections import Counter
from collections.abc import Iterator

from sigdesk.registry.records import Acquisition, Item, Medium
from sigdesk.report import wording
from sigdesk.report.blocks import Block, Text, block, heading, joined, muted, paragraph, strong, table
from sigdesk.report.glyphs import isolated
from sigdesk.report.record import CaseRecord
from sigdesk.words import counted, ranges

_ALARMS_NAMED = 10  # so that the alarm fits page one; the table of results marks them all


def front(record: CaseRecord, short: bool) -> Iterator[Block]:
    file, details = record.file, record.file.case.details
    replaced = file.amendment.replaces if file.amendment else ()
    yield block(
        "front",
        0.3,
        laboratory=details.laboratory,
        address=", ".join(filter(None, map(str.strip, details.laboratory_address.splitlines()))),
        number=details.number,
        title=details.title,
        short=short,
        draft=file.authorisation is None,
        replaces=[f"report {one.identifier}, issued {wording.moment(one.when)}" for one in replaced],
        alarms=_alarms(record),
        facts=[
            ("Customer", details.customer),
            ("Received", details.received_on),
            ("Submitted by", details.submitter),
            ("Examined", details.examined_on),
            ("Examiner", details.examiner),
            ("Issued", wording.moment(record.issued)),
            ("Reviewer", ", ".join(reviewers(record))),
            ("Authorised", authorised(record)),
        ],
    )
    yield from _amendment(record)
    yield heading("1 Request")
    yield paragraph(details.request or muted("The request is not recorded."))
    if details.notes:
        yield paragraph(strong("The examiner's notes on the case."), details.notes)
    yield from _exhibits(record)


def reviewers(record: CaseRecord) -> list[str]:
    """Those who recorded opinions, or else the one named in the case's details."""
    named = record.file.case.details.reviewer
    recorded = dict.fromkeys(each.reviewer for each in record.file.opinions if each.reviewer)
    return list(recorded) or ([named] if named else [])


def authorised(record: CaseRecord) -> str:
    event = record.file.authorisation
    return f"{isolated(event.name)}, {event.text}" if event else "not yet"


def _alarms(record: CaseRecord) -> list[str]:
    """A clause for each signature that superimposes on another. An earlier finding's alarm stands."""
    sources: dict[int, dict[str, None]] = {}
    for result in record.results.values():
        for each in (result.leading, *result.examinations):
            if (copied := each.copied_reference) and each.basis.questioned == result.leading.basis.questioned:
                sources.setdefault(result.item.id, {})[record.label(copied)] = None
    alarms = [
        f"{record.items[item_id].label} superimposes on known signature {', '.join(labels)}"
        for item_id, labels in sources.items()
    ]
    named: set[int] = set()
    for item in record.file.items:
        if twins := [twin for twin in item.twins if not {item.id, twin} <= named]:
            alarms.append(f"{item.label} superimposes on {record.item_labels(twins)}")
            named |= {item.id, *twins}
    if len(alarms) > _ALARMS_NAMED:
        alarms[_ALARMS_NAMED:] = [f"section 8 marks {len(alarms) - _ALARMS_NAMED} more"]
    return alarms


def _amendment(record: CaseRecord) -> Iterator[Block]:
    amendment = record.file.amendment
    if amendment is None:
        return
    yield heading("What has changed" if amendment.replaces else "The case was reopened")
    for reason in amendment.reasons:
        yield paragraph(strong("Reason for reopening:"), reason)
    if amendment.replaces:
        changes = amendment.changes or ["No opinion, result, exhibit or particular has changed."]
        yield from table({f"Since report {amendment.identifiers}": 1}, ([each] for each in changes))


def _exhibits(record: CaseRecord) -> Iterator[Block]:
    yield heading("2 Exhibits")
    columns = {"Item": 6, "Exhibit": 11, "Description and condition": 43, "Dated": 12, "Form": 11}
    yield from table(
        columns | {"Bears the name of": 19}, (_exhibit(record, item) for item in record.file.items), size=8
    )
    if removed := record.file.removed:
        yield paragraph(strong("Removed from the case:"), f"{', '.join(removed)}.")
    for writer_id in record.writer_ids:
        yield paragraph(
            strong(f"Known signatures of {record.writer(writer_id)}:"), _knowns(record, writer_id)
        )


def _exhibit(record: CaseRecord, item: Item) -> list[Text]:
    exhibit, page = item.exhibit, item.scan.region.page
    file = muted(f"({item.scan.name}{f', page {page}' if page > 1 else ''})")
    blank = muted("–")
    return [
        strong(item.label),
        exhibit.number or blank,
        joined(
            "\n",
            joined(" ", exhibit.description, file),
            exhibit.condition and f"Condition: {exhibit.condition}",
        ),
        exhibit.dated or blank,
        blank if exhibit.medium is Medium.UNKNOWN else exhibit.medium,
        record.name(exhibit.writer_id) if exhibit.writer_id in record.file.writers else blank,
    ]


def _knowns(record: CaseRecord, writer_id: int) -> str:
    known = record.file.references[writer_id]
    in_use = [each for each in known if each.in_use]
    prefix = f"{label}-" if (label := record.writer_label(writer_id)) else ""
    origins = Counter(
        part
        for each in in_use
        for part in (each.provenance.acquisition, each.provenance.medium)
        if part not in (Acquisition.UNKNOWN, Medium.UNKNOWN)
    )
    stated = ", ".join(f"{count} {part}" for part, count in origins.items()) or "origin not recorded"
    labels = ranges(f"{prefix}R", (each.number for each in in_use))
    sentences = [f"{labels} ({counted(len(in_use), 'signature')}: {stated})." if in_use else "none in use."]
    if forged := [each.number for each in known if each.forged and not each.set_aside]:
        sentences.append(f"Known forgeries: {ranges(f'{prefix}F', forged)}.")
    if aside := [f"{record.label(each)} ({each.set_aside})" for each in known if each.set_aside]:
        sentences.append(f"Set aside: {', '.join(aside)}.")
    return " ".join(sentences)
