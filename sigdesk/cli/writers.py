"""The commands for writers and their references."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sigdesk.cli.console import (
    JsonOption,
    MediumOption,
    RegistryOption,
    WriterArgument,
    YesOption,
    confirm,
    find_writer,
    given,
    open_desk,
    print_json,
    print_table,
    refuse_damaged,
    say,
)
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.casework.records import Reference

LabelArgument = Annotated[str, typer.Argument(metavar="LABEL", help="Such as R3; see `sigdesk references`.")]
SignedOnOption = Annotated[str | None, typer.Option(metavar="DATE", help="When they were signed.")]
AcquisitionOption = Annotated[
    Literal["collected", "requested"] | None, typer.Option(help="How they were obtained.")
]


def writers(as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List the writers."""
    from sigdesk.casework.writers import all_writers

    with open_desk(registry) as desk:
        found = all_writers(desk)
    rows = [(writer.name, writer.references, writer.forgeries) for writer in found if not writer.damage]
    if as_json:
        print_json([dict(zip(("name", "references", "forgeries"), row, strict=True)) for row in rows])
    elif found:
        print_table(("Writer", "References", "Known forgeries"), rows)
    else:
        say("There are no writers yet. Add one with: sigdesk enroll WRITER FILE_OR_FOLDER...")
    refuse_damaged(found)


def references(writer: WriterArgument, as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List a writer's references and their error rates."""
    from sigdesk.casework.writers import references

    with open_desk(registry) as desk:
        writer_id = find_writer(desk, writer).id
        rows = [
            {"label": one.label, "file": one.scan.name, **asdict(one.provenance), "set_aside": one.set_aside}
            | {"forged": one.forged, "sha256": one.scan.sha256, **asdict(one.scan.region)}
            for one in references(desk, writer_id)
        ]
        if as_json:
            return print_json(rows)
        from sigdesk.casework.enrollment import standing
        from sigdesk.findings.rates import rate_sentences

        headers = ("Label", "File", "Signed", "Obtained", "Scanned from", "Set aside because")
        print_table(headers, [list(row.values())[: len(headers)] for row in rows])
        quality = standing(desk, writer_id)
    for note in quality.notes:
        say(note)
    if sentences := rate_sentences(quality.rates, quality.unmeasured):
        say("Measured error rates for references like these:")
    for sentence in sentences:
        say(f"  {sentence}")
    return None


def edit_references(
    writer: WriterArgument,
    labels: Annotated[
        list[str] | None, typer.Argument(metavar="[LABEL]...", help="Otherwise all of the writer's.")
    ] = None,
    signed_on: SignedOnOption = None,
    acquisition: AcquisitionOption = None,
    medium: MediumOption = None,
    registry: RegistryOption = None,
) -> None:
    """Record where known signatures came from."""
    from sigdesk.casework.writers import describe, references

    changes = given(signed_on=signed_on, acquisition=acquisition, medium=medium)
    if not changes:
        raise typer.BadParameter("give --signed-on, --acquisition or --medium.")
    with open_desk(registry) as desk:
        chosen = [_find_reference(desk, writer, label) for text in labels or () for label in text.split(",")]
        chosen = chosen or references(desk, find_writer(desk, writer).id)
        describe(desk, [one.id for one in chosen], changes)
    say(f"Described {counted(len(chosen), 'signature')}.")


def set_aside(
    writer: WriterArgument,
    label: LabelArgument,
    reason: Annotated[str, typer.Option(help="Why; the report prints it.")],
    registry: RegistryOption = None,
) -> None:
    """Stop using a reference, and record why."""
    from sigdesk.casework.writers import set_aside

    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        set_aside(desk, reference.id, reason)
    say(f"{reference.label} ({reference.scan.name}) is set aside.")


def reinstate(writer: WriterArgument, label: LabelArgument, registry: RegistryOption = None) -> None:
    """Use a reference that was set aside."""
    from sigdesk.casework.writers import reinstate

    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        reinstate(desk, reference.id)
    say(f"{reference.label} ({reference.scan.name}) is in use.")


def remove_reference(
    writer: WriterArgument, label: LabelArgument, yes: YesOption = False, registry: RegistryOption = None
) -> None:
    """Erase a reference that no finding used."""
    from sigdesk.casework.writers import removal_warning, remove_reference

    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        confirm(removal_warning(desk, reference.id), yes)
        remove_reference(desk, reference.id)
    say(f"Removed {reference.label}.")


def rename_writer(
    writer: WriterArgument,
    name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
    registry: RegistryOption = None,
) -> None:
    """Change a writer's name."""
    from sigdesk.casework.writers import rename

    with open_desk(registry) as desk:
        rename(desk, find_writer(desk, writer).id, name)
    say(f"Renamed {writer} to {name}.")


def delete_writer(writer: WriterArgument, yes: YesOption = False, registry: RegistryOption = None) -> None:
    """Erase a writer that no case relies on."""
    from sigdesk.casework.writers import delete, deletion_warning

    with open_desk(registry) as desk:
        found = find_writer(desk, writer)
        confirm(deletion_warning(desk, found.id), yes)
        delete(desk, found.id)
    say(f"Deleted {found.name}.")


def _find_reference(desk: "Desk", writer: str, label: str) -> "Reference":
    from sigdesk.casework.writers import references

    for reference in references(desk, find_writer(desk, writer).id):
        if reference.label == label.upper():
            return reference
    raise SigDeskError(f"{writer} has no reference {label}; `sigdesk references` lists them.")
