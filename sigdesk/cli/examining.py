"""The commands that take scans: enroll, verify and who-else."""

from pathlib import Path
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
    JsonOption,
    MediumOption,
    PasswordOption,
    RegistryOption,
    WriterArgument,
    YesOption,
    complain,
    confirm,
    explained,
    find_case,
    find_writer,
    open_desk,
    print_json,
    print_table,
    progress_bar,
    read_case,
    say,
)
from sigdesk.cli.writers import AcquisitionOption, SignedOnOption
from sigdesk.errors import SigDeskError
from sigdesk.methods.verifier import DEFAULT_METHOD, METHODS
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.records import Examination


def enroll(
    writer: WriterArgument,
    files: FilesArgument,
    forged: Annotated[bool, typer.Option("--forged", help="These are known forgeries.")] = False,
    take_all: AllOption = False,
    signed_on: SignedOnOption = None,
    acquisition: AcquisitionOption = None,
    medium: MediumOption = None,
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = None,
    password: PasswordOption = None,
    yes: YesOption = False,
    registry: RegistryOption = None,
) -> None:
    """Add known signatures to a writer, created if new."""
    from sigdesk.casework import enrollment
    from sigdesk.casework.records import Acquisition, Medium, Provenance
    from sigdesk.scans.refusals import ChooseRegion

    incoming = incoming_files(files, page, region, rotate, password, take_all)
    provenance = Provenance(
        signed_on or "", Acquisition(acquisition or Acquisition.UNKNOWN), Medium(medium or Medium.UNKNOWN)
    )

    def attempt(confirmed: bool) -> enrollment.Enrollment:
        with progress_bar() as progress:
            return enrollment.enroll(
                desk, writer, incoming, forged, confirmed, provenance=provenance, progress=progress
            )

    with open_desk(registry, password, create=True) as desk:
        try:
            done = attempt(yes)
        except enrollment.AlreadyQuestioned as doubt:
            confirm(f"{doubt} Enroll it all the same?", yes=False)
            done = attempt(True)
        except ChooseRegion as doubt:
            raise SigDeskError(
                f"{doubt}{' Or enroll them all with --all.' * (len(doubt.candidates) > 1)}"
            ) from None
    say(
        f"Enrolled {counted(len(done.added), 'signature')}{' as forged' * forged}. "
        f"{done.writer.name} has {counted(done.writer.references, 'reference')}."
    )
    for name in done.duplicates:
        say(f"{name} is already enrolled, so it was not added again.")
    for note in done.notes:
        say(note)


def verify(
    writer: WriterArgument,
    files: FilesArgument,
    case: Annotated[
        str | None,
        typer.Option("--case", metavar="CASE", help="Store the findings in this case, created if new."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help=f"One of {', '.join(METHODS)}.")
    ] = DEFAULT_METHOD,
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = None,
    password: PasswordOption = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Examine questioned signatures against a writer."""
    if method not in METHODS:
        raise typer.BadParameter(f"choose from {', '.join(METHODS)}.", param_hint="--method")
    from sigdesk.casework.examination import examine
    from sigdesk.casework.leads import find_twins
    from sigdesk.casework.opinions import reveal_finding
    from sigdesk.casework.records import Item, Shown
    from sigdesk.casework.results import result, twin_labels

    incoming = incoming_files(files, page, region, rotate, password)
    done: list[tuple[Path, Examination]] = []
    items: dict[int, Item] = {}
    failed = False
    with (
        open_desk(registry, password, seeking=writer) as desk,
        progress_bar() as progress,
        telling_stored(desk, case),
    ):
        writer_id, target = find_writer(desk, writer).id, None if case is None else case_to_fill(desk, case)
        for outcome in examine(desk, writer_id, incoming, target, method, progress=progress):
            path, examination = outcome.incoming.path, outcome.examination
            if examination is None:
                complain(explained(outcome.error))
                failed = True
                continue
            reveal_finding(desk, examination, Shown.COMMAND_LINE)
            done.append((path, examination))
            if not as_json:
                print_finding(str(path), examination)
        if case and done:
            find_twins(desk, find_case(desk, case).id, progress=progress)
            items = {item.id: item for item in read_case(desk, case).items}
    if as_json:
        print_json([result(one, items) | {"file": str(path)} for path, one in done])
    elif done:
        for path, one in done:
            if twins := twin_labels(one, items):
                print_twins(str(path), twins)
        for note in done[0][1].notes:
            say(f"References: {note}")
        print_rates([one for _, one in done])
    raise typer.Exit(int(failed))


def who_else(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="An image or PDF.")],
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = None,
    password: PasswordOption = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Rank writers by likeness to a signature, as a lead."""
    from sigdesk.casework import leads

    incoming = incoming_files([file], page, region, rotate, password)[0]
    with open_desk(registry, password) as desk, progress_bar() as progress:
        found = leads.who_else_in_file(desk, incoming, progress=progress)
    if as_json:
        print_json([{"writer": lead.writer.name, "likeness": lead.likeness} for lead in found])
    else:
        say(leads.CAUTION)
        print_table(("Writer", "Likeness"), [(lead.writer.name, f"{lead.likeness:.2f}") for lead in found])
