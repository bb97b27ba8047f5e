"""The commands that guard the evidence."""

from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.console import (
    CaseArgument,
    JsonOption,
    OverwriteOption,
    PasswordOption,
    RegistryOption,
    complain,
    find_case,
    open_desk,
    print_json,
    print_table,
    progress_bar,
    registry_folder,
    say,
)
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


def check(registry: RegistryOption = None) -> None:
    """Verify the database, originals and audit trail."""
    from sigdesk.casework import custody

    with open_desk(registry) as desk, progress_bar() as progress, desk.database.reading():
        faults = custody.check(desk, progress=progress)
        head = None if faults else desk.audit.head()
    for fault in faults:
        complain(fault)
    if faults:
        raise typer.Exit(1)
    chain = f"The audit trail ends at entry {head.number}, {head.hash}." if head else "It is empty."
    say(f"The registry in {desk.folder} is sound. {chain}")


def backup(file: FileArgument, overwrite: OverwriteOption = False, registry: RegistryOption = None) -> None:
    """Copy the whole registry to one file."""
    from sigdesk.casework import custody

    with open_desk(registry) as desk, progress_bar() as progress:
        if desk.is_empty():  # most likely a mistyped folder, which must not replace a real backup
            raise SigDeskError(f"{desk.folder}: the registry is empty, so there is nothing to back up.")
        custody.backup(desk, file, overwrite, progress=progress)
    say(f"Backed up {desk.folder} to {file}")


def restore(file: FileArgument, registry: RegistryOption = None) -> None:
    """Fill an empty registry from a backup or bundle."""
    from sigdesk.casework import custody

    with progress_bar() as progress:
        custody.restore(registry_folder(registry), file, progress=progress)
    say(f"Restored {file} into {registry_folder(registry)}")


def bundle(
    case: CaseArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", readable=False)],
    overwrite: OverwriteOption = False,
    registry: RegistryOption = None,
) -> None:
    """Write one case to a file for a reviewer."""
    from sigdesk.casework import custody

    with open_desk(registry) as desk, progress_bar() as progress:
        custody.export_bundle(desk, find_case(desk, case).id, output, overwrite, progress=progress)
    say(f"Wrote {output}. Open it with: sigdesk restore {output.name} --registry NEW_FOLDER")


def reproduce(case: CaseArgument, password: PasswordOption = None, registry: RegistryOption = None) -> None:
    """Recompute a case's findings from the originals."""
    from sigdesk.casework.reproduction import reproduce_case

    unconfirmed = 0
    with open_desk(registry, password) as desk, progress_bar() as progress:
        for examination, outcome in reproduce_case(desk, find_case(desk, case).id, progress=progress):
            subject = f"{examination.basis.questioned.name} against {examination.writer_name}"
            say(f"Finding {examination.id}, {subject} by {examination.finding.method}: {outcome.message}")
            unconfirmed += not outcome.agrees
    if unconfirmed:
        raise SigDeskError(f"Case {case}: {counted(unconfirmed, 'finding')} could not be reproduced.")


def audit(
    case: Annotated[
        str | None, typer.Argument(metavar="[CASE]", help="Only this case and its writers.")
    ] = None,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Print the audit trail."""
    with open_desk(registry) as desk:
        entries = desk.audit.entries(None if case is None else find_case(desk, case).id)
    if as_json:
        print_json([vars(entry) for entry in entries])
    else:
        rows = [(entry.number, entry.when, entry.who, entry.hash[:12], entry.what) for entry in entries]
        print_table(("Entry", "When", "Who", "Hash", "What"), rows)
