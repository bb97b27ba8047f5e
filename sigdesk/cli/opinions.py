"""The commands for worksheets, opinions and their review."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from sigdesk.cli.console import (
    CaseArgument,
    FileArgument,
    ItemsArgument,
    JsonOption,
    RegistryOption,
    WriterArgument,
    complain,
    find_items,
    find_writer,
    given,
    open_desk,
    print_json,
    print_table,
    progress_bar,
    read_case,
    say,
)
from sigdesk.cli.custody import passphrase_of
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.records import CaseFile, Opinion

Choice = TypeVar("Choice")

ItemArgument = Annotated[str, typer.Argument(metavar="ITEM", help="Such as Q2; see `sigdesk items`.")]


def opinion(
    case: CaseArgument,
    item: ItemsArgument,
    writer: WriterArgument,
    conclusion: Annotated[
        str, typer.Argument(help='On the SWGDOC scale, such as "probably did not", or "not comparable".')
    ],
    reasons: Annotated[
        str | None, typer.Option(help="Otherwise those given for the same conclusion are kept.")
    ] = None,
    whole_group: Annotated[bool, typer.Option("--group", help="For every item in its group.")] = False,
    as_reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Record it beside the examiner's, under this name.")
    ] = None,
    registry: RegistryOption = None,
) -> None:
    """Record your own opinion on a questioned item."""
    from sigdesk.casework.opinions import record_for_all
    from sigdesk.casework.records import Conclusion

    chosen = _choice(conclusion, Conclusion, "CONCLUSION")
    if as_reviewer is not None and not as_reviewer.strip():
        raise typer.BadParameter("give the reviewer's name.", param_hint="--as-reviewer")
    with open_desk(registry) as desk:
        file, writer_id = read_case(desk, case), find_writer(desk, writer).id
        ids = [one.id for one in find_items(file, item)]
        if whole_group:
            if not file.groups:
                raise SigDeskError(f"The items of case {case} have not been grouped; see `sigdesk group`.")
            ids = [item_id for group in file.groups if set(group) & set(ids) for item_id in group]
        saved = record_for_all(desk, [(one, writer_id) for one in ids], chosen, reasons, as_reviewer or "")
    say(f"Saved your opinion on {', '.join(file.item(item_id).label for item_id in ids)}.")
    for one in saved:
        if reasons is None and not one.reasons and file.opinion(one.item_id, writer_id, one.reviewer).reasons:
            complain(
                f"{file.item(one.item_id).label} now has no reasons: the earlier ones stay with the earlier "
                "conclusion. Give new ones with --reasons."
            )
    if file.case.for_review and not as_reviewer:
        complain("This case came for review, and only opinions given --as-reviewer NAME go back.")


def opinions(
    case: CaseArgument,
    every_version: Annotated[bool, typer.Option("--all", help="With the versions since replaced.")] = False,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """List everyone's opinions, and any disagreements."""
    with open_desk(registry) as desk:
        file = read_case(desk, case)
    rows = [_row(file, one) for one in (file.versions if every_version else file.opinions)]
    if as_json:
        print_json(rows)
        return
    columns = ("item", "writer", "reviewer", "conclusion", "made", "timing", "reasons", "stale")
    headers = (
        "Item",
        "Writer",
        "Reviewer",
        "Conclusion",
        "Made",
        "Before or after the result",
        "Reasons",
        "Stale",
    )
    print_table(headers, [[row[name] for name in columns] for row in rows])
    _print_disagreements(file)


def worksheet(
    case: CaseArgument,
    item: ItemArgument,
    writer: Annotated[
        str | None, typer.Argument(metavar="[WRITER]", help="Otherwise the sheet on the item alone.")
    ] = None,
    feature: Annotated[str | None, typer.Option(help='The line to fill in, such as "pen lifts".')] = None,
    assessment: Annotated[str | None, typer.Option(help='Such as "similar" or "not assessable".')] = None,
    note: str | None = None,
    registry: RegistryOption = None,
) -> None:
    """Print a worksheet, or fill in one line of it."""
    from sigdesk.casework.opinions import save_worksheet
    from sigdesk.casework.records import CHOICES, ITEM_FEATURES, PAIR_FEATURES

    features = PAIR_FEATURES if writer else ITEM_FEATURES
    line = (
        None if (feature, assessment, note) == (None,) * 3 else _choice(feature or "", features, "--feature")
    )
    changes = given(
        assessment=line and assessment and _choice(assessment, CHOICES[line], "--assessment"), note=note
    )
    with open_desk(registry) as desk:
        file = read_case(desk, case)
        sheet = file.worksheet(_find_item(file, item), find_writer(desk, writer).id if writer else 0)
        if line:
            filled = replace(sheet.observation(line), **changes)  # type: ignore[arg-type]
            lines = (filled if one is line else sheet.observation(one) for one in features)
            kept = tuple(one for one in lines if one.assessment or one.note)
            sheet = save_worksheet(desk, replace(sheet, observations=kept), seen=sheet)
    rows: list[Iterable[object]] = [asdict(sheet.observation(one)).values() for one in features]
    rows += [(f"arrow {number}", one.feature, one.note) for number, one in enumerate(sheet.arrows, 1)]
    rows += [(one.kind, one.reading, one.note) for one in sheet.measurements]
    print_table(("Feature", "Assessment", "Note"), rows)


def import_review(file: FileArgument, registry: RegistryOption = None) -> None:
    """Bring in the opinions from a reviewer's bundle."""
    from sigdesk.casework.cases import read
    from sigdesk.casework.review import import_review

    with open_desk(registry) as desk:
        phrase = passphrase_of(file)
        with progress_bar() as progress:
            imported = import_review(desk, file, phrase, progress=progress)
        reviewed = read(desk, imported.case.id)
    for sentence in imported.left_out:
        complain(sentence)
    say(f"Imported {counted(len(imported.added), 'new opinion')} into case {imported.case.details.number}.")
    _print_disagreements(reviewed)


def resolve(
    case: CaseArgument,
    item: ItemsArgument,
    writer: WriterArgument,
    how: Annotated[str, typer.Option(metavar="TEXT", help="How it was settled; the report prints it.")],
    registry: RegistryOption = None,
) -> None:
    """Record how a disagreement with a reviewer was resolved."""
    from sigdesk.casework.review import resolve

    with open_desk(registry) as desk:
        file, writer_id = read_case(desk, case), find_writer(desk, writer).id
        resolve(desk, file.case.id, [(one.id, writer_id) for one in find_items(file, item)], how)
    say(f"Recorded the resolution on {item.upper()}.")


def _choice(text: str, choices: Iterable[Choice], option: str) -> Choice:
    by_words = {str(choice): choice for choice in choices}
    if (chosen := by_words.get(text.lower())) is None:
        raise typer.BadParameter(f"choose from: {', '.join(by_words)}.", param_hint=option)
    return chosen


def _find_item(file: "CaseFile", label: str) -> int:
    if "," in label:
        raise typer.BadParameter("name one item.", param_hint="ITEM")
    return find_items(file, label)[0].id


def _row(file: "CaseFile", opinion: "Opinion") -> dict[str, object]:
    names = (
        "reviewer",
        "conclusion",
        "reasons",
        "made",
        "made_by",
        "timing",
        "reasons_timing",
        "blind",
        "stale",
    )
    subject = {"item": file.item(opinion.item_id).label, "writer": file.writers[opinion.writer_id].name}
    return subject | {name: getattr(opinion, name) for name in names}


def _print_disagreements(file: "CaseFile") -> None:
    for each in file.disagreements:
        own, review = each.examiner, each.reviewer
        say(
            f"Disagreement on {file.name(own.item_id, own.writer_id)}: the examiner says “{own.conclusion}” "
            f"and {review.reviewer} “{review.conclusion}”. "
            + (f"Resolved: {each.resolution.text}" if each.resolution else "See `sigdesk resolve`.")
        )
