"""The commands for a case as a whole."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.console import (
    CaseArgument,
    JsonOption,
    OverwriteOption,
    RegistryOption,
    YesOption,
    confirm,
    find_case,
    given,
    open_desk,
    print_fields,
    print_json,
    print_table,
    read_case,
    refuse_damaged,
    say,
)

OpinionFirstOption = Annotated[
    bool | None,
    typer.Option("--opinion-first/--no-opinion-first", help="Hide each result until its opinion is given."),
]


def cases(as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List the cases."""
    from sigdesk.casework.cases import all_cases

    with open_desk(registry) as desk:
        found = all_cases(desk)
    sound = [one for one in found if not one.damage]
    if as_json:
        state = ("opened", "draft", "items", "closed")
        print_json([asdict(one.details) | {name: getattr(one, name) for name in state} for one in sound])
    elif found:
        rows = [
            (
                one.details.number,
                one.details.title,
                one.opened[:10],
                one.items,
                "closed" if one.closed else "open",
            )
            for one in sound
        ]
        print_table(("Case", "Title", "Opened", "Items", "State"), rows)
    else:
        say("There are no cases yet. Start one with: sigdesk verify WRITER FILE --case CASE")
    refuse_damaged(found)


def edit_case(
    case: CaseArgument,
    number: str | None = None,
    title: str | None = None,
    request: str | None = None,
    customer: str | None = None,
    submitter: str | None = None,
    laboratory: str | None = None,
    laboratory_address: str | None = None,
    examiner: str | None = None,
    reviewer: str | None = None,
    received_on: str | None = None,
    examined_on: str | None = None,
    deviations: str | None = None,
    notes: str | None = None,
    opinion_first: OpinionFirstOption = None,
    registry: RegistryOption = None,
) -> None:
    """Set the details that a case's report prints."""
    changes = given(**locals() | {"case": None, "registry": None})
    from sigdesk.casework.cases import edit_details

    with open_desk(registry) as desk:
        print_fields(asdict(edit_details(desk, find_case(desk, case).id, changes).details))


def bench_notes(
    case: CaseArgument,
    add: Annotated[str | None, typer.Option(metavar="TEXT", help="Add this as a line.")] = None,
    registry: RegistryOption = None,
) -> None:
    """Print or add to a case's private notes."""
    from sigdesk.casework.cases import bench_notes, save_bench_notes

    with open_desk(registry) as desk:
        case_id = find_case(desk, case).id
        text = bench_notes(desk, case_id)
        if add:
            text = save_bench_notes(desk, case_id, f"{text}\n{add}" if text else add, seen=text)
    for line in text.splitlines():
        say(line)


def laboratory(
    name: str | None = None,
    address: str | None = None,
    examiner: str | None = None,
    opinion_first: OpinionFirstOption = None,
    registry: RegistryOption = None,
) -> None:
    """Set the details that each new case starts with."""
    from sigdesk.casework.cases import edit_laboratory, laboratory

    changes = given(name=name, address=address, examiner=examiner, opinion_first=opinion_first)
    with open_desk(registry, create=bool(changes)) as desk:
        print_fields(asdict(edit_laboratory(desk, changes) if changes else laboratory(desk)))


def overview(case: CaseArgument, as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """Show what is left to do on each item and writer. It shows no results."""
    from sigdesk.casework.overview import overview

    with open_desk(registry) as desk:
        file = read_case(desk, case)
    cells = overview(file, file.reviewer)
    rows: list[dict[str, object]] = [
        {"item": file.item(item_id).label, "writer": file.writers[writer_id].name}
        | {"opinion": cell.opinion.conclusion, "wanting": cell.wanting}
        for (item_id, writer_id), cell in cells.items()
    ]
    paired = {item_id for item_id, _ in cells}
    alone = (item.label for item in file.items if item.id not in paired)
    rows += [{"item": label, "writer": None, "opinion": None, "wanting": ["unexamined"]} for label in alone]
    if as_json:
        print_json(rows)
    else:
        print_table(("Item", "Writer", "Opinion", "Still"), [row.values() for row in rows])


def results(
    case: CaseArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.csv", readable=False, help="Write CSV.")
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """List a case's findings, or write them as CSV."""
    from sigdesk.casework.results import export_table, results
    from sigdesk.findings.wording import SUPERSEDED

    with open_desk(registry) as desk:
        case_id = find_case(desk, case).id
        if output:
            export_table(desk, case_id, output, overwrite)
            say(f"Wrote {output}")
            return
        rows = results(desk, case_id)
    if as_json:
        print_json(rows)
        return
    columns = ("item", "file", "writer", "method", "leads", "verdict", "statement", "outdated", "superseded")
    print_table([name.capitalize() for name in columns], [[row[name] for name in columns] for row in rows])
    if any(row["superseded"] for row in rows):
        say(SUPERSEDED.sentence)


def delete_case(case: CaseArgument, yes: YesOption = False, registry: RegistryOption = None) -> None:
    """Erase a case with all that it holds."""
    from sigdesk.casework.cases import delete, deletion_warning

    with open_desk(registry) as desk:
        found = find_case(desk, case)
        confirm(deletion_warning(desk, found.id), yes)
        delete(desk, found.id)
    say(f"Deleted case {found.details.number}.")
