"""The commands for writers and their references."""

from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.console import (
    JsonOption,
    RegistryOption,
    WriterArgument,
    YesOption,
    confirm,
    find_writer,
    open_desk,
    print_json,
    print_table,
    say,
)
from sigdesk.errors import SigDeskError
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.registry.records import Reference

LabelArgument = Annotated[str, typer.Argument(metavar="LABEL", help="Such as R3; see `sigdesk references`.")]


def writers(as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List the writers."""
    with open_desk(registry) as desk:
        rows = [(writer.name, writer.references, writer.forgeries) for writer in desk.writers.all()]
    if as_json:
        print_json([dict(zip(("name", "references", "forgeries"), row, strict=True)) for row in rows])
    elif rows:
        print_table(("Writer", "References", "Known forgeries"), rows)
    else:
        say("There are no writers yet. Add one with: sigdesk enroll WRITER FILE_OR_FOLDER...")


def references(writer: WriterArgument, as_json: JsonOption = False, registry: RegistryOption = None) -> None:
    """List a writer's references and their error rates."""
    with open_desk(registry) as desk:
        writer_id = find_writer(desk, writer).id
        rows = [
            {"label": one.label, "file": one.scan.name, **vars(one.provenance), "set_aside": one.set_aside}
            | {"forged": one.forged, "sha256": one.scan.sha256, **vars(one.scan.region)}
            for one in desk.references.of(writer_id)
        ]
        if as_json:
            return print_json(rows)
        from sigdesk.casework.enrollment import standing

        headers = ("Label", "File", "Signed", "Obtained", "Scanned from", "Set aside because")
        print_table(headers, [list(row.values())[: len(headers)] for row in rows])
        quality = standing(desk, writer_id)
    for sentence in (*quality.notes, quality.rates):
        say(sentence)
    return None


def set_aside(
    writer: WriterArgument,
    label: LabelArgument,
    reason: Annotated[str, typer.Option(help="Why; the report prints it.")],
    registry: RegistryOption = None,
) -> None:
    """Stop using a reference, and record why."""
    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        desk.references.set_aside(reference.id, reason)
    say(f"{reference.label} ({reference.scan.name}) is set aside.")


def reinstate(writer: WriterArgument, label: LabelArgument, registry: RegistryOption = None) -> None:
    """Use a reference that was set aside."""
    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        desk.references.reinstate(reference.id)
    say(f"{reference.label} ({reference.scan.name}) is in use.")


def remove_reference(
    writer: WriterArgument, label: LabelArgument, yes: YesOption = False, registry: RegistryOption = None
) -> None:
    """Erase a reference that no finding used."""
    with open_desk(registry) as desk:
        reference = _find_reference(desk, writer, label)
        confirm(f"Erase {reference.label} ({reference.scan.name})?", yes)
        desk.references.remove(reference.id)
    say(f"Removed {reference.label}.")


def rename_writer(
    writer: WriterArgument,
    name: Annotated[str, typer.Argument(metavar="NEW_NAME")],
    registry: RegistryOption = None,
) -> None:
    """Change a writer's name."""
    with open_desk(registry) as desk:
        desk.writers.rename(find_writer(desk, writer).id, name)
    say(f"Renamed {writer} to {name}.")


def delete_writer(writer: WriterArgument, yes: YesOption = False, registry: RegistryOption = None) -> None:
    """Erase a writer that no case relies on."""
    with open_desk(registry) as desk:
        found = find_writer(desk, writer)
        confirm(f"Erase {found.name} and {counted(len(desk.references.of(found.id)), 'signature')}?", yes)
        desk.writers.delete(found.id)
    say(f"Deleted {found.name}.")


def _find_reference(desk: "Desk", writer: str, label: str) -> "Reference":
    for reference in desk.references.of(find_writer(desk, writer).id):
        if reference.label == label.upper():
            return reference
    raise SigDeskError(f"{writer} has no reference {label}; `sigdesk references` lists them.")
