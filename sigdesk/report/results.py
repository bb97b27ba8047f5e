"""The program's results in one table, with each note once and the error rates that fit them."""

from collections import Counter
from collections.abc import Iterator

from sigdesk.findings.finding import Verdict
from sigdesk.findings.rates import NOT_HELD_OUT, MeasuredRates, in_order
from sigdesk.findings.recipe import DEFAULT_METHOD
from sigdesk.findings.wording import Reservation, format_lr, grade, superimposed
from sigdesk.registry.procedure import Pair
from sigdesk.registry.records import Examination
from sigdesk.report.blocks import (
    Block,
    Text,
    block,
    heading,
    joined,
    muted,
    paragraph,
    strong,
    table,
    warning,
)
from sigdesk.report.record import CaseRecord, Result
from sigdesk.words import ranges

_OPPOSED = {Verdict.SAME_WRITER, Verdict.DIFFERENT_WRITER}


def results(record: CaseRecord) -> Iterator[Block]:
    yield heading("8 The program's results")
    if unexamined := [pair for pair in record.pairs if pair not in record.results]:
        yield paragraph(strong("Not examined by the program:"), f"{record.pair_labels(unexamined)}.")
    if unpaired := record.items.keys() - {item_id for item_id, _ in record.pairs}:
        yield paragraph(strong("Compared with no writer:"), f"{record.item_labels(unpaired)}.")
    if not record.results:
        return
    yield block("propositions", 0.15)
    tally = Counter(result.leading.finding.verdict for result in record.results.values())
    numbers: dict[str, int] = {}
    yield from table(
        {"Item": 6, "Against": 16, "Verdict": 45, "Likelihood ratio": 25, "Notes": 8},
        [_row(record, result, numbers) for result in record.results.values()],
        size=7.8,
    )
    if len(record.results) > 1:
        yield paragraph(*(f"{each.words}: {tally[each]}." for each in Verdict if tally[each]), small=True)
    for sentence, number in numbers.items():
        yield paragraph(strong(f"Note {number}."), sentence, small=True)
    yield from _usage(record)
    yield from _reference_notes(record)
    recipes = (result.leading.finding.recipe for result in record.results.values())
    made_with = (
        f"SigDesk {one.program}, {one.method} method, calibration {one.calibration}" for one in recipes
    )
    yield paragraph(strong("Made with"), f"{'; '.join(dict.fromkeys(made_with))}.", small=True)
    yield from _error_rates(record)


def headline(record: CaseRecord, examination: Examination) -> Text:
    """In its verdict's colour, with a copied reference called by this report's label."""
    verdict, copied = examination.finding.verdict, examination.copied_reference
    words = f"{verdict.words} of reference {record.label(copied)}" if copied else examination.finding.headline
    return {"style": verdict, "text": words}


def marked_headline(record: CaseRecord, result: Result) -> Text:
    marks = (warning(f"{note.mark}.") for note in _notes(record, result) if note.mark)
    return joined("\n", headline(record, result.leading), *marks)


def _notes(record: CaseRecord, result: Result) -> list[Reservation]:
    """What a reader of the table alone must not miss."""
    leading, finding = result.leading, result.leading.finding
    same_method = [each for each in result.examinations if each.finding.method == finding.method]
    differing = sum(each.finding.verdict != finding.verdict for each in same_method)
    seconds = {each.finding.verdict for each in result.second_opinions if each.outdated == leading.outdated}
    repeated = f"Examined {len(same_method)} times by this method; " + (
        f"{differing} of the other verdicts differed." if differing else "the verdicts agree."
    )
    remarks = (
        (finding.reason, finding.reason),
        (finding.method != DEFAULT_METHOD, f"Made with the {finding.method} method, not the default one."),
        (len(same_method) > 1, repeated),
        (
            finding.verdict in _OPPOSED and seconds | {finding.verdict} >= _OPPOSED,
            "A second opinion, by another of the program's methods, points the other way.",
        ),
        *((finding.has_ratio, trait.sentence) for trait in finding.unmeasured),
    )
    return [
        *finding.reservations,
        *leading.drawbacks,
        *([superimposed(record.item_labels(result.item.twins))] if result.item.twins else []),
        *(Reservation("", sentence) for applies, sentence in remarks if applies),
    ]


def _row(record: CaseRecord, result: Result, numbers: dict[str, int]) -> list[Text]:
    """Gives each of its notes that is new the next number."""
    leading, finding = result.leading, result.leading.finding
    cited = sorted({numbers.setdefault(note.sentence, len(numbers) + 1) for note in _notes(record, result)})
    ratio = [strong(f"LR {format_lr(finding.log10_lr)}"), f": {grade(finding.log10_lr)} support"]
    return [
        strong(result.item.label),
        record.name(leading.writer_id),
        marked_headline(record, result),
        ratio if finding.has_ratio else muted("none given"),
        ranges("", cited),
    ]


def _usage(record: CaseRecord) -> Iterator[Block]:
    """The references behind the ratios, once for all the results that share them."""
    sharing: dict[str, list[Pair]] = {}
    for pair, result in record.results.items():
        if result.leading.finding.has_ratio:
            sharing.setdefault(" ".join(record.usage(result.leading)), []).append(pair)
    for usage, pairs in sharing.items():
        yield paragraph(strong(f"{record.pair_labels(pairs)}."), usage, small=True)


def _reference_notes(record: CaseRecord) -> Iterator[Block]:
    """What is poor about each writer's references, which bears on every result against them."""
    noted: dict[int, dict[str, None]] = {}
    for (_, writer_id), result in record.results.items():
        noted.setdefault(writer_id, {}).update(dict.fromkeys(result.leading.notes))
    for writer_id, sentences in noted.items():
        if sentences:
            yield paragraph(
                strong(f"On the references of {record.writer(writer_id)}."), *sentences, small=True
            )


def _error_rates(record: CaseRecord) -> Iterator[Block]:
    fitting: dict[MeasuredRates, list[Pair]] = {}
    lacking = []
    for pair, result in record.results.items():
        finding = result.leading.finding
        if finding.has_ratio:
            lacking += [] if finding.rates else [pair]
            for rates in finding.rates:
                fitting.setdefault(rates, []).append(pair)
    rated = sum(result.leading.finding.has_ratio for result in record.results.values())
    if fitting or lacking:
        yield heading("How often the program gave each verdict on material like this", 3)
    columns = {
        "Measured on": 19,
        "Writers": 8,
        "References": 11,
        "Own signature called not the usual one": 17,
    }
    yield from table(
        columns | {"Imitation called the same writer": 16, "Right verdict": 8, "Applies to": 21},
        (
            [*rates.cells, "every LR" if len(fitting[rates]) == rated else record.pair_labels(fitting[rates])]
            for rates in in_order(fitting)
        ),
        size=7.5,
    )
    if fitting:
        yield paragraph(
            "A trial that was neither right nor wrong was inconclusive.",
            "No network or calibration curve was fitted on the writers of an unmarked row."
            if any(rates.held_out for rates in fitting)
            else "",
            f"* {NOT_HELD_OUT}" if not all(rates.held_out for rates in fitting) else "",
            small=True,
        )
    if lacking:
        yield paragraph(f"No error rates are stored with the findings on {record.pair_labels(lacking)}.")
