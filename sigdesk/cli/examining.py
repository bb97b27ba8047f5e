"""The commands that take scans: enroll, verify and who-else."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sigdesk.cli.console import (
    JsonOption,
    PasswordOption,
    RegistryOption,
    WriterArgument,
    YesOption,
    complain,
    confirm,
    explained,
    find_writer,
    open_desk,
    print_json,
    print_table,
    progress_bar,
    say,
)
from sigdesk.methods.verifier import DEFAULT_METHOD, METHODS
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.intake import Incoming

FilesArgument = Annotated[
    list[Path], typer.Argument(metavar="FILE_OR_FOLDER", readable=False, help="Images or PDFs.")
]
PageOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="The page, counting from 1.")]
RegionOption = Annotated[
    str | None, typer.Option(metavar="X,Y,WIDTH,HEIGHT", help="The signature's box, in the page's pixels.")
]
RotateOption = Annotated[float, typer.Option(metavar="DEGREES", help="Turn the signature clockwise.")]


def enroll(
    writer: WriterArgument,
    files: FilesArgument,
    forged: Annotated[bool, typer.Option("--forged", help="These are known forgeries.")] = False,
    signed_on: Annotated[str, typer.Option(metavar="DATE", help="When they were signed.")] = "",
    acquisition: Annotated[
        Literal["collected", "requested"] | None, typer.Option(help="How they were obtained.")
    ] = None,
    medium: Annotated[Literal["original", "copy"] | None, typer.Option(help="What was scanned.")] = None,
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = 0,
    password: PasswordOption = None,
    yes: YesOption = False,
    registry: RegistryOption = None,
) -> None:
    """Add known signatures to a writer, created if new."""
    from sigdesk.casework import enrollment
    from sigdesk.registry.records import Acquisition, Medium, Provenance

    incoming = _incoming(files, page, region, rotate, password)
    provenance = Provenance(
        signed_on, Acquisition(acquisition or Acquisition.UNKNOWN), Medium(medium or Medium.UNKNOWN)
    )

    def attempt(confirmed: bool) -> enrollment.Enrollment:
        with progress_bar() as progress:
            return enrollment.enroll(
                desk, writer, incoming, forged, confirmed, provenance=provenance, progress=progress
            )

    with open_desk(registry, password) as desk:
        try:
            done = attempt(yes)
        except enrollment.AlreadyQuestioned as doubt:
            confirm(f"{doubt} Enroll it all the same?", yes=False)
            done = attempt(True)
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
    rotate: RotateOption = 0,
    password: PasswordOption = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Examine questioned signatures against a writer."""
    if method not in METHODS:
        raise typer.BadParameter(f"choose from {', '.join(METHODS)}.", param_hint="--method")
    from sigdesk.casework.examination import examine
    from sigdesk.casework.leads import find_twins
    from sigdesk.casework.results import result, twin_labels
    from sigdesk.registry.records import CaseDetails, Examination, Item

    incoming = _incoming(files, page, region, rotate, password)
    done: list[tuple[Path, Examination]] = []
    items: dict[int, Item] = {}
    failed = False
    with open_desk(registry, password) as desk, progress_bar() as progress:
        writer_id = find_writer(desk, writer).id
        existing = None if case is None else desk.cases.numbered(case)

        def open_case() -> int:
            return (desk.cases.numbered(case or "") or desk.cases.add(CaseDetails(case or ""))).id

        target = None if case is None else existing.id if existing else open_case
        for outcome in examine(desk, writer_id, incoming, target, method, progress=progress):
            path, examination = outcome.incoming.path, outcome.examination
            if examination is None:
                complain(explained(outcome.error))
                failed = True
                continue
            done.append((path, examination))
            if not as_json:
                say(f"{path}: {examination.headline}. {examination.finding.statement.rstrip('.')}.")
        if case and done:
            find_twins(desk, open_case(), progress=progress)
            items = {item.id: item for item in desk.items.of(open_case())}
    if as_json:
        print_json([result(one, items) | {"file": str(path)} for path, one in done])
    elif done:
        for path, one in done:
            if twins := twin_labels(one, items):
                say(f"{path} superimposes on {twins} of this case: one may be a copy of the other.")
        for note in done[0][1].notes:
            say(f"References: {note}")
    raise typer.Exit(int(failed))


def who_else(
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False, help="An image or PDF.")],
    page: PageOption = None,
    region: RegionOption = None,
    rotate: RotateOption = 0,
    password: PasswordOption = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Rank writers by likeness to a signature, as a lead."""
    from sigdesk.casework import intake, leads

    incoming = _incoming([file], page, region, rotate, password)[0]
    with open_desk(registry, password) as desk, progress_bar() as progress:
        reading = intake.read(desk, incoming.open(), incoming, progress)
        desk.signatures.put(reading.scan, reading.signature)
        found = leads.who_else(desk, reading.scan, progress=progress)
    if as_json:
        print_json([{"writer": lead.writer.name, "likeness": lead.likeness} for lead in found])
    else:
        say(leads.CAUTION)
        print_table(("Writer", "Likeness"), [(lead.writer.name, f"{lead.likeness:.2f}") for lead in found])


def _incoming(
    files: list[Path], page: int | None, region: str | None, rotate: float, password: str | None
) -> list["Incoming"]:
    from sigdesk.casework.intake import Incoming
    from sigdesk.scans.signature import Edits

    box = None
    if region is not None:
        if not re.fullmatch(r"-?\d{1,9}(?: *[, ] *-?\d{1,9}){3}", region.strip()):
            raise typer.BadParameter(
                "give four whole numbers, such as 120,840,600,200.", param_hint="--region"
            )
        x, y, width, height = map(int, re.findall(r"-?\d+", region))
        box = x, y, width, height
    if not math.isfinite(rotate):
        raise typer.BadParameter("give a number of degrees.", param_hint="--rotate")
    if os.name == "nt":
        files = [match for file in files for match in _matching(file)]
    return [Incoming(file, None, page, box, Edits(rotation=float(rotate)), password) for file in files]


def _matching(file: Path) -> list[Path]:
    """Windows leaves * and ? to the program. Brackets are ordinary there, as in scan[1].png."""
    from sigdesk.scans.folders import natural_order

    wild = "*" in file.name or "?" in file.name
    return (wild and sorted(file.parent.glob(file.name.replace("[", "[[]")), key=natural_order)) or [file]
