"""The commands that guard the evidence."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.console import (
    CaseArgument,
    FileArgument,
    JsonOption,
    OverwriteOption,
    PasswordOption,
    RegistryOption,
    complain,
    find_case,
    open_desk,
    passphrase,
    print_json,
    print_table,
    progress_bar,
    registry_folder,
    say,
)
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

EncryptOption = Annotated[
    bool, typer.Option("--encrypt", help="With a passphrase, from a prompt or SIGDESK_PASSPHRASE.")
]


def check(registry: RegistryOption = None) -> None:
    """Verify the database, originals and audit trail."""
    from sigdesk.casework import cases, custody

    # By name, so that not even the default registry is "sound" before it has been made.
    with open_desk(registry_folder(registry)) as desk, progress_bar() as progress:
        faults = custody.check(desk, progress=progress)
        head = None if faults else cases.head(desk)
    for fault in faults:
        complain(fault)
    if faults:
        raise typer.Exit(1)
    chain = f"The audit trail ends at entry {head.number}, {head.hash}." if head else "It is empty."
    say(f"The registry in {desk.folder} is sound. {chain}")


def backup(
    file: FileArgument,
    encrypt: EncryptOption = False,
    overwrite: OverwriteOption = False,
    registry: RegistryOption = None,
) -> None:
    """Copy the whole registry to one file."""
    from sigdesk.casework import custody

    with open_desk(registry) as desk:
        phrase = passphrase("Passphrase for the backup", new=True) if encrypt else None
        with progress_bar() as progress:
            custody.backup(desk, file, overwrite, passphrase=phrase, progress=progress)
    say(f"Backed up {desk.folder} to {file}")


def restore(file: FileArgument, registry: RegistryOption = None) -> None:
    """Fill an empty registry from a backup or bundle."""
    from sigdesk.casework import custody

    phrase = passphrase_of(file)
    with progress_bar() as progress:
        custody.restore(registry_folder(registry), file, phrase, progress=progress)
    say(f"Restored {file} into {registry_folder(registry)}")


def bundle(
    case: CaseArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", readable=False, help="Otherwise only list the contents."
        ),
    ] = None,
    blind: Annotated[bool, typer.Option("--blind", help="Leave out all of the examiner's work.")] = False,
    encrypt: EncryptOption = False,
    overwrite: OverwriteOption = False,
    registry: RegistryOption = None,
) -> None:
    """Write one case to a file for a reviewer."""
    from sigdesk.casework import custody

    with open_desk(registry) as desk:
        case_id = find_case(desk, case).id
        for sentence in custody.bundle_contents(desk, case_id, blind):
            say(sentence)
        if output is None:
            say("Nothing was written; add --output FILE to write it.")
            return
        phrase = passphrase("Passphrase for the bundle", new=True) if encrypt else None
        with progress_bar() as progress:
            custody.export_bundle(
                desk, case_id, output, overwrite, blind=blind, passphrase=phrase, progress=progress
            )
    say(f"Wrote {output}. Open it with: sigdesk restore {output.name} --registry NEW_FOLDER")


def passphrase_of(archive: Path) -> str | None:
    from sigdesk.casework.custody import needs_passphrase

    return passphrase(f"Passphrase of {archive.name}") if needs_passphrase(archive) else None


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
    from sigdesk.casework.cases import trail

    with open_desk(registry) as desk:
        entries = trail(desk, None if case is None else find_case(desk, case).id)
    if as_json:
        print_json([asdict(entry) for entry in entries])
    else:
        rows = [(entry.number, entry.when, entry.who, entry.hash[:12], entry.what) for entry in entries]
        print_table(("Entry", "When", "Who", "Hash", "What"), rows)
