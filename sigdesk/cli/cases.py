"""The commands for cases and their reports."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sigdesk.cli.console import (
    CaseArgument,
    JsonOption,
    OverwriteOption,
    PasswordOption,
    RegistryOption,
    WriterArgument,
    YesOption,
    complain,
    confirm,
    find_case,
    find_writer,
    open_desk,
    print_json,
    print_table,
    progress_bar,
    say,
)
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.registry.records import Item

ItemArgument = Annotated[str, typer.Argument(metavar="ITEM", help="Such as Q2; see `sigdesk results`.")]


def cases(as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List the cases."""
    with open_desk(registry) as desk:
        found = desk.cases.all()
    if as_json:
        print_json(
            [
                {**vars(one.details), "opened": one.opened, "draft": one.draft, "items": one.items}
                for one in found
            ]
        )
    elif found:
        rows = [(one.details.number, one.details.title, one.opened[:10], one.items) for one in found]
        print_table(("Case", "Title", "Opened", "Items"), rows)
    else:
        say("There are no cases yet. Start one with: sigdesk verify WRITER FILE --case CASE")


def report(
    case: CaseArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", readable=False)],
    paper: Literal["a4", "letter"] = "a4",
    overwrite: OverwriteOption = False,
    password: PasswordOption = None,
    registry: RegistryOption = None,
) -> None:
    """Write a case's PDF report."""
    from sigdesk.casework.export import export_report, prepare_report
    from sigdesk.casework.files import check_target

    check_target(output, overwrite)
    with open_desk(registry, password) as desk, progress_bar() as progress:
        prepared = prepare_report(desk, find_case(desk, case).id, paper, progress=progress)
        export_report(desk, prepared, output, overwrite)
    for warning in prepared.warnings:
        complain(warning)
    say(f"Wrote report {prepared.identifier} to {output}")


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

    with open_desk(registry) as desk:
        case_id = find_case(desk, case).id
        if output:
            export_table(desk, case_id, output, overwrite)
            say(f"Wrote {output}")
        elif as_json:
            print_json(results(desk, case_id))
        else:
            columns = ("item", "file", "writer", "method", "verdict", "statement", "outdated")
            rows = [[row[column] for column in columns] for row in results(desk, case_id)]
            print_table([column.capitalize() for column in columns], rows)


def edit_case(
    case: CaseArgument,
    number: str | None = None,
    title: str | None = None,
    laboratory: str | None = None,
    examiner: str | None = None,
    reviewer: str | None = None,
    submitter: str | None = None,
    received_on: str | None = None,
    examined_on: str | None = None,
    notes: str | None = None,
    registry: RegistryOption = None,
) -> None:
    """Set the details that a case's report prints."""
    given = dict(locals())
    with open_desk(registry) as desk, desk.database.writing():
        found = find_case(desk, case)
        changes = {field: given[field] for field in vars(found.details) if given[field] is not None}
        details = desk.cases.update(found.id, replace(found.details, **changes)).details
    for field, value in vars(details).items():
        say(f"{field.replace('_', ' ').capitalize()}: {value}")


def opinion(
    case: CaseArgument,
    item: ItemArgument,
    writer: WriterArgument,
    conclusion: Annotated[str, typer.Argument(help='On the SWGDOC scale, such as "probably did not".')],
    reasons: Annotated[str | None, typer.Option(help="Otherwise those already given are kept.")] = None,
    registry: RegistryOption = None,
) -> None:
    """Record your own opinion on a questioned item."""
    from sigdesk.registry.records import Conclusion

    if conclusion.lower() not in tuple(Conclusion):
        raise typer.BadParameter(f"choose from: {', '.join(Conclusion)}.", param_hint="CONCLUSION")
    with open_desk(registry) as desk, desk.database.writing():
        before = desk.opinions.get(_find_item(desk, case, item).id, find_writer(desk, writer).id)
        reasons = before.reasons if reasons is None else reasons
        desk.opinions.save(replace(before, conclusion=Conclusion(conclusion.lower()), reasons=reasons))
    say(f"Saved your opinion on {item.upper()}.")


def remove_item(
    case: CaseArgument, item: ItemArgument, yes: YesOption = False, registry: RegistryOption = None
) -> None:
    """Erase a questioned item from a case."""
    with open_desk(registry) as desk:
        found = _find_item(desk, case, item)
        confirm(f"Erase {found.label} ({found.scan.name})? Its results stay in the audit trail.", yes)
        desk.items.remove(found.id)
    say(f"Removed {found.label}.")


def delete_case(case: CaseArgument, yes: YesOption = False, registry: RegistryOption = None) -> None:
    """Erase a case with its items and findings."""
    with open_desk(registry) as desk:
        found = find_case(desk, case)
        confirm(f"Erase case {found.details.number} and {counted(found.items, 'questioned item')}?", yes)
        desk.cases.delete(found.id)
    say(f"Deleted case {found.details.number}.")


def _find_item(desk: "Desk", case: str, label: str) -> "Item":
    for item in desk.items.of(find_case(desk, case).id):
        if item.label == label.upper():
            return item
    raise SigDeskError(f"Case {case} has no item {label}; `sigdesk results` lists them.")
