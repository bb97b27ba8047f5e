"""The case report: a case's records to one PDF/A, typeset a few pages at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from sigdesk.errors import SigDeskError
from sigdesk.plots.pictures import DEVIATION_LEGEND, OVERLAY_LEGEND
from sigdesk.plots.texture import hot_templates
from sigdesk.progress import Progress, silent
from sigdesk.report import opinions
from sigdesk.report.binding import bind
from sigdesk.report.blocks import Block, block, contents, heading, in_parts
from sigdesk.report.front import front
from sigdesk.report.items import items
from sigdesk.report.knowns import charts, known_signatures
from sigdesk.report.method import audit_trail, method
from sigdesk.report.record import CaseRecord
from sigdesk.report.results import results
from sigdesk.report.typeset import Pdf, typeset

PAPERS = ("a4", "letter")
PART_PAGES = 12
"""The typesetter holds a part's pages in memory at once, and cannot be stopped within one."""

Part = Sequence[Block]
Runner = Callable[[Callable[[Part, Progress], Pdf], Sequence[Part], str, Progress], Iterable[Pdf]]
"""Does some work on each part, perhaps on several at once, and gives the outcomes in order."""


def _in_turn(
    work: Callable[[Part, Progress], Pdf], parts: Sequence[Part], what: str, progress: Progress
) -> Iterator[Pdf]:
    return (work(part, progress) for part in parts)


def check_paper(paper: str) -> None:
    if paper not in PAPERS:
        raise SigDeskError(f"There is no paper size called {paper!r}; choose from {', '.join(PAPERS)}.")


def case_report(
    record: CaseRecord,
    paper: str = "a4",
    *,
    short: bool = False,
    run: Runner = _in_turn,
    progress: Progress = silent,
) -> Pdf:
    """A `short` report is the full one without its annexes."""
    check_paper(paper)
    page = {
        "paper": paper,
        "identifier": record.identifier,
        "case": record.file.case.details.number,
        "draft": record.file.authorisation is None,
    }
    legends = {"map": DEVIATION_LEGEND, "overlay": OVERLAY_LEGEND, "hot": hot_templates().tolist()}
    missing: set[str] = set()

    def set_part(part: Part, progress: Progress, missing_before: Iterable[str] = ()) -> Pdf:
        data = {**page, "legends": legends, "blocks": contents(part, progress)}
        return typeset("part.typ", data, record.issued, frozenset(missing_before))

    def set_parts() -> Iterator[bytes]:
        blocks = []
        for each in _blocks(record, short):
            progress(0, 1, "Laying out the report")
            blocks.append(each)
        *parts, last = in_parts(blocks, PART_PAGES)
        for pdf in run(set_part, parts, "Typesetting", progress):
            missing.update(pdf.missing)
            yield pdf.data
        # The last part lists the characters that any of them could not show.
        pdf = set_part(last, progress, missing)
        missing.update(pdf.missing)
        yield pdf.data

    def margins(numbers: range, total: int) -> bytes:
        return typeset("margins.typ", {**page, "numbers": list(numbers), "total": total}, record.issued).data

    return Pdf(bind(set_parts(), margins, progress), frozenset(missing))


def _blocks(record: CaseRecord, short: bool) -> Iterator[Block]:
    yield from front(record, short)
    yield from opinions.opinions(record)
    yield from opinions.review(record)
    yield from opinions.limits(record)
    yield from opinions.scale()
    yield from opinions.signatures(record)
    yield from results(record)
    annexes = {} if short else _annexes(record)
    if annexes:
        yield block("annexes", 0.1, titles=list(annexes))
    for title, blocks in annexes.items():
        yield heading(title)
        yield from blocks
    yield block("end", 0, number=record.head.number, hash=record.head.hash)


def _annexes(record: CaseRecord) -> dict[str, Iterator[Block]]:
    """By title. Those with nothing to show are left out."""
    annexes = {
        "The questioned items, one by one": items(record),
        "The known signatures": known_signatures(record),
        "Comparison charts": charts(record),
        "The opinions' history": opinions.history(record),
        "Method": method(record),
        "Audit trail": audit_trail(record),
    }
    filled = [(title, chain([first], rest)) for title, rest in annexes.items() if (first := next(rest, None))]
    return {
        f"Annex {letter}: {title}": blocks for letter, (title, blocks) in zip("ABCDEF", filled, strict=False)
    }
