"""The commands for a case's questioned items."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.batches import (
    AllOption,
    FilesArgument,
    PageOption,
    RegionOption,
    RotateOption,
    case_to_fill,
    incoming_files,
    print_finding,
    print_rates,
    print_twins,
    telling_stored,
)
from sigdesk.cli.console import (
    CaseArgument,
    ItemsArgument,
    JsonOption,
    MediumOption,
    PasswordOption,
    RegistryOption,
    YesOption,
    complain,
    confirm,
    explained,
    find_case,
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
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.casework.records import CaseFile

ExhibitOption = Annotated[str | None, typer.Option(metavar="NUMBER", help="The exhibit number.")]
DatedOption = Annotated[str | None, typer.Option(metavar="DATE", help="The date on the document.")]
NameOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The writer whose name it bears, and is compared with.")
]


def add_items(
    case: CaseArgument,
    files: FilesArgument,
    exhibit: ExhibitOption = None,
    description: str | None = None,
    dated: DatedOption = None,
    medium: MediumOption = None,
    condition: str | None = None,
    writer: NameOption = None,
    take_all: AllOption = False,
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = None,
    password: PasswordOption = None,
    registry: RegistryOption = None,
) -> None:
    """Add questioned items to a case, created if new."""
    from sigdesk.casework.items import add_items
    from sigdesk.casework.records import Exhibit

    incoming, failed = incoming_files(files, page, region, rotate, password, take_all), False
    with (
        open_desk(registry, password, create=True) as desk,
        progress_bar() as progress,
        telling_stored(desk, case),
    ):
        fields = _exhibit_fields(desk, exhibit, description, dated, medium, condition, writer)
        described = Exhibit(**fields)  # type: ignore[arg-type]
        for outcome in add_items(desk, case_to_fill(desk, case), incoming, described, progress=progress):
            if outcome.item:
                say(f"{outcome.item.label}: {outcome.incoming.path}")
            else:
                complain(explained(outcome.error))
                failed = True
    raise typer.Exit(int(failed))


def items(case: CaseArgument, as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List a case's questioned items as exhibits."""
    with open_desk(registry) as desk:
        file = read_case(desk, case)
    names = {key: writer.name for key, writer in file.writers.items()}
    rows = [
        {"label": one.label, "file": one.scan.name, "exhibit": one.exhibit.number}
        | {name: getattr(one.exhibit, name) for name in ("description", "dated", "medium", "condition")}
        | {"writer": names.get(one.exhibit.writer_id), "sha256": one.scan.sha256, **asdict(one.scan.region)}
        for one in file.items
    ]
    if as_json:
        print_json(rows)
    else:
        headers = (
            "Item",
            "File",
            "Exhibit",
            "Description",
            "Dated",
            "Scanned from",
            "Condition",
            "In the name of",
        )
        print_table(headers, [list(row.values())[: len(headers)] for row in rows])


def edit_item(
    case: CaseArgument,
    item: ItemsArgument,
    exhibit: ExhibitOption = None,
    description: str | None = None,
    dated: DatedOption = None,
    medium: MediumOption = None,
    condition: str | None = None,
    writer: NameOption = None,
    registry: RegistryOption = None,
) -> None:
    """Describe questioned items as exhibits."""
    from sigdesk.casework.items import describe

    with open_desk(registry) as desk:
        changes = _exhibit_fields(desk, exhibit, description, dated, medium, condition, writer)
        if not changes:
            raise typer.BadParameter("give at least one detail to set.")
        described = describe(desk, [one.id for one in find_items(read_case(desk, case), item)], changes)
    say(f"Described {', '.join(one.label for one in described)}.")


def examine(
    case: CaseArgument,
    writer: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also compare every item with this writer.")
    ] = None,
    password: PasswordOption = None,
    registry: RegistryOption = None,
) -> None:
    """Examine each item against the writer it names."""
    from sigdesk.casework.examination import examine_case
    from sigdesk.casework.items import compare_with
    from sigdesk.casework.leads import find_twins
    from sigdesk.casework.opinions import reveal_finding
    from sigdesk.casework.records import Shown

    made, shown = 0, []
    with open_desk(registry, password) as desk, progress_bar() as progress:
        file = read_case(desk, case)
        for found in [find_writer(desk, name) for name in writer or ()]:
            compare_with(desk, [item.id for item in file.items], found.id)
        for one in examine_case(desk, file.case.id, progress=progress):
            subject, made = f"{file.item(one.item_id).label} against {one.writer_name}", made + 1
            if file.hidden(one.item_id, one.writer_id):
                say(f"{subject}: examined. The result is hidden until your opinion is recorded.")
                continue
            reveal_finding(desk, one, Shown.COMMAND_LINE)
            print_finding(subject, one)
            shown.append(one)
        find_twins(desk, file.case.id, progress=progress)
        file = read_case(desk, case)
    print_rates(shown)
    examined = {item_id for item_id, _ in file.examined}
    for item in file.items:
        if item.id not in examined:
            complain(f"{item.label} was not examined: it bears the name of no writer with references.")
        if item.twins and not file.case.details.opinion_first:
            print_twins(item.label, ", ".join(file.item(twin).label for twin in item.twins))
    say(f"Made {counted(made, 'finding')}.")


def group(
    case: CaseArgument,
    afresh: Annotated[bool, typer.Option("--afresh", help="In place of your own regrouping.")] = False,
    password: PasswordOption = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Show which items look like one hand, as a lead."""
    from sigdesk.casework import grouping

    with open_desk(registry, password) as desk, progress_bar() as progress:
        groups = grouping.group(desk, find_case(desk, case).id, afresh, progress=progress)
        file = read_case(desk, case)
    if as_json:
        print_json(_labels(file, groups))
    else:
        say("As you regrouped them." if file.regrouped else grouping.CAUTION)
        _print_groups(file, groups)


def regroup(
    case: CaseArgument,
    groups: Annotated[list[str], typer.Argument(metavar="GROUP...", help="Each such as Q1,Q3.")],
    registry: RegistryOption = None,
) -> None:
    """Record your own grouping. An item that you do not name stands alone."""
    from sigdesk.casework.grouping import regroup

    with open_desk(registry) as desk:
        file = read_case(desk, case)
        chosen = [[item.id for item in find_items(file, labels)] for labels in groups]
        _print_groups(file, regroup(desk, file.case.id, chosen))


def remove_item(
    case: CaseArgument, item: ItemsArgument, yes: YesOption = False, registry: RegistryOption = None
) -> None:
    """Erase a questioned item from a case."""
    from sigdesk.casework.items import removal_warning, remove

    with open_desk(registry) as desk:
        for found in find_items(read_case(desk, case), item):
            confirm(removal_warning(desk, found.id), yes)
            remove(desk, found.id)
            say(f"Removed {found.label}.")


def _exhibit_fields(
    desk: "Desk",
    number: str | None,
    description: str | None,
    dated: str | None,
    medium: str | None,
    condition: str | None,
    writer: str | None,
) -> dict[str, object]:
    """An empty name takes the writer away."""
    writer_id = None if writer is None else find_writer(desk, writer).id if writer else 0
    return given(
        number=number,
        description=description,
        dated=dated,
        medium=medium,
        condition=condition,
        writer_id=writer_id,
    )


def _labels(file: "CaseFile", groups: tuple[tuple[int, ...], ...]) -> list[list[str]]:
    return [[file.item(item_id).label for item_id in one] for one in groups]


def _print_groups(file: "CaseFile", groups: tuple[tuple[int, ...], ...]) -> None:
    print_table(("Group", "Items"), enumerate(_labels(file, groups), 1))
