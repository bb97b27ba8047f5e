"""The table of commands, and the two that open the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from sigdesk import __version__
from sigdesk.cli import cases, custody, examining, items, opinions, reports, validation, writers
from sigdesk.cli.console import RegistryOption, registry_folder, say
from sigdesk.errors import SigDeskError

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    registry: RegistryOption = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Signature comparison for forensic document examiners. With no command, opens the window."""
    if version:
        say(f"SigDesk {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        raise typer.Exit(_window()(registry_folder(registry)))
    if registry:  # so that the option may stand before the command as well as after it
        context.default_map = {context.invoked_subcommand: {"registry": registry}}


def demo() -> None:
    """Open the window on a throwaway sample case."""
    from tempfile import TemporaryDirectory

    from sigdesk.casework.demo import create_demo

    with TemporaryDirectory(prefix="sigdesk-demo-", ignore_cleanup_errors=True) as folder:
        raise typer.Exit(_window()(Path(folder), case=create_demo(Path(folder)), throwaway=True))


def _window() -> Callable[..., int]:
    try:
        from sigdesk.gui.launch import open_window
    except ImportError as error:  # on a server, usually one of Qt's system libraries
        raise SigDeskError(
            f"The window cannot be loaded ({error}); `sigdesk --help` lists the commands."
        ) from error
    return open_window


for command in (
    *(demo, examining.enroll, examining.verify, reports.report),
    *(cases.cases, cases.edit_case, cases.bench_notes, cases.laboratory, cases.overview, cases.results),
    *(items.add_items, items.items, items.edit_item, items.examine, items.group, items.regroup),
    *(opinions.worksheet, opinions.opinion, opinions.opinions, opinions.import_review, opinions.resolve),
    *(reports.authorise, reports.reports, reports.close, reports.reopen),
    *(writers.writers, writers.references, writers.edit_references, writers.set_aside, writers.reinstate),
    *(writers.rename_writer, examining.who_else, validation.evaluate, validation.calibrate),
    *(custody.check, custody.backup, custody.restore, custody.bundle, custody.reproduce, custody.audit),
    *(items.remove_item, cases.delete_case, writers.remove_reference, writers.delete_writer),
):
    app.command()(command)
