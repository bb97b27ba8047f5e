"""What the commands share: options, opening the registry, and printing users' text as text."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.casework.records import Case, CaseFile, Item, Writer

RegistryOption = Annotated[
    Path | None,
    typer.Option(
        "--registry",
        metavar="FOLDER",
        readable=False,
        help="The registry; otherwise SIGDESK_REGISTRY, otherwise your user data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")]
YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
PasswordOption = Annotated[
    str | None, typer.Option(envvar="SIGDESK_PASSWORD", help="Opens encrypted PDFs. It is never stored.")
]
WriterArgument = Annotated[str, typer.Argument(metavar="WRITER", help="The writer's name.")]
CaseArgument = Annotated[str, typer.Argument(metavar="CASE", help="The case number.")]
ItemsArgument = Annotated[
    str, typer.Argument(metavar="ITEM", help="Such as Q2, or Q1,Q3; see `sigdesk items`.")
]
FileArgument = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]
MediumOption = Annotated[Literal["original", "copy"] | None, typer.Option(help="What was scanned.")]

# Control characters would drive the terminal, and direction overrides would reorder the line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def registry_folder(option: Path | None) -> Path:
    if chosen := option or os.environ.get("SIGDESK_REGISTRY"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("SigDesk", appauthor=False) / "registry"


@contextmanager
def open_desk(
    option: Path | None, password: str | None = None, *, create: bool = False, seeking: str = ""
) -> Iterator["Desk"]:
    """Only a command that adds data creates a registry. The default one, until then, reads as empty."""
    from sigdesk.casework.desk import Desk, holds_registry

    folder = registry_folder(option)
    is_unmade = not (create or option or os.environ.get("SIGDESK_REGISTRY") or os.path.lexists(folder))
    if seeking and not (is_unmade or holds_registry(folder)):
        raise SigDeskError(f"{folder}: there is no registry here, so {seeking} cannot be found.")
    with Desk.unmade(folder) if is_unmade else Desk(folder, password, create=create) as desk:
        before = desk.revision()
        try:
            yield desk
        except KeyboardInterrupt as interruption:
            kept = "What was already stored stays; `sigdesk audit` lists it."
            stored = "Nothing was stored." if desk.revision() == before else kept
            complain(f"Interrupted. {str(interruption) or stored}")
            raise typer.Exit(130) from None


def find_writer(desk: "Desk", name: str) -> "Writer":
    from sigdesk.casework.writers import named

    if writer := named(desk, name):
        return writer
    raise SigDeskError(f"There is no writer called {name}; `sigdesk writers` lists those in {desk.folder}.")


def find_case(desk: "Desk", number: str) -> "Case":
    from sigdesk.casework.cases import numbered

    if case := numbered(desk, number):
        return case
    raise SigDeskError(f"There is no case numbered {number}; `sigdesk cases` lists those in {desk.folder}.")


def read_case(desk: "Desk", number: str) -> "CaseFile":
    from sigdesk.casework.cases import read

    return read(desk, find_case(desk, number).id)


def find_items(file: "CaseFile", labels: str) -> list["Item"]:
    """From labels parted by commas, such as "Q1,Q3"."""
    items = {item.label: item for item in file.items}
    wanted = dict.fromkeys(label.strip().upper() for label in labels.split(","))
    for label in wanted.keys() - items.keys():
        raise SigDeskError(
            f"Case {file.case.details.number} has no item {label}; `sigdesk items` lists them."
        )
    return [items[label] for label in wanted]


def given(**options: object) -> dict[str, object]:
    """The options that were on the command line."""
    return {name: value for name, value in options.items() if value is not None}


def passphrase(prompt: str, *, new: bool = False) -> str:
    """From the environment or the terminal, never from an argument, which other programs could read."""
    if phrase := os.environ.get("SIGDESK_PASSPHRASE"):
        return phrase
    if not (sys.stdin and sys.stdin.isatty()):
        raise SigDeskError("A passphrase is needed: run this in a terminal, or set SIGDESK_PASSPHRASE.")
    return str(typer.prompt(_literal(prompt), hide_input=True, confirmation_prompt=new, err=True))


def refuse_damaged(records: Iterable["Case | Writer"]) -> None:
    """After a list of the sound ones."""
    faults = [record.damage for record in records if record.damage]
    for fault in faults:
        complain(fault)
    if faults:
        raise typer.Exit(1)


def confirm(question: str, yes: bool) -> None:
    if yes:
        say(f"{question} Yes.")  # a script's log then shows what went
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise SigDeskError(f"{question} Add --yes to confirm.")
    typer.confirm(_literal(question), abort=True, err=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, and only if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn("{task.description}", markup=False), rich.BarColumn(), rich.MofNCompleteColumn()
    shared = sys.stdout.isatty()  # rich then prints results above the bar; a pipe must keep them
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=shared) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, what: bar.update(
            task, completed=done, total=total, description=_literal(what)
        )


def say(text: str) -> None:
    print(_literal(text), flush=True)


def complain(text: str) -> None:
    print(_literal(text), file=sys.stderr, flush=True)


def explained(error: SigDeskError | None) -> str:
    """The error's sentence, with the option that answers it."""
    from sigdesk.casework.files import AlreadyExists
    from sigdesk.scans.refusals import NeedsPassword

    advice = {AlreadyExists: "add --overwrite to replace it", NeedsPassword: "give it with --password"}
    return next(
        (f"{str(error).rstrip('.')}; {text}." for kind, text in advice.items() if isinstance(error, kind)),
        str(error),
    )


def print_fields(fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        say(f"{name.replace('_', ' ').capitalize()}: {_words(value)}")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


def print_table(headers: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    from rich.cells import cell_len

    lines = [[_literal(_words(cell)) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(
            "  ".join(
                cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )


def _words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return ("no", "yes")[value] if isinstance(value, bool) else "" if value is None else str(value)


def _literal(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], text)
