"""What the commands share: options, opening the registry, and printing users' text as text."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.registry.records import Case, Writer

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

# Control characters would drive the terminal, and direction overrides would reorder the line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def registry_folder(option: Path | None) -> Path:
    if chosen := option or os.environ.get("SIGDESK_REGISTRY"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("SigDesk", appauthor=False) / "registry"


def open_desk(option: Path | None, password: str | None = None) -> "Desk":
    from sigdesk.casework.desk import Desk

    return Desk(registry_folder(option), password)


def find_writer(desk: "Desk", name: str) -> "Writer":
    if writer := desk.writers.named(name):
        return writer
    raise SigDeskError(f"There is no writer called {name}; `sigdesk writers` lists those in {desk.folder}.")


def find_case(desk: "Desk", number: str) -> "Case":
    if case := desk.cases.numbered(number):
        return case
    raise SigDeskError(f"There is no case numbered {number}; `sigdesk cases` lists those in {desk.folder}.")


def confirm(question: str, yes: bool) -> None:
    if yes:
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


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.cells import cell_len

    lines = [[_literal(str(cell)) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(
            "  ".join(
                cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )


def _literal(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], text)
