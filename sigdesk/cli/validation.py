"""The validation lab's commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.console import (
    JsonOption,
    OverwriteOption,
    RegistryOption,
    complain,
    print_json,
    print_table,
    progress_bar,
    registry_folder,
    say,
)
from sigdesk.methods.verifier import METHODS
from sigdesk.validation.study import DESCRIPTOR_NAMES, Protocol, Study, Writers

if TYPE_CHECKING:
    from sigdesk.validation.results import Table

_CORPUS = typer.Argument(metavar="CORPUS...", help="A corpus folder, or a folder of them.", readable=False)


def evaluate(
    corpora: Annotated[list[Path], _CORPUS],
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Repeatable: {', '.join(METHODS)}.")
    ] = None,
    references: Annotated[
        list[int] | None, typer.Option(metavar="N", min=1, help="Repeatable; otherwise the protocol's own.")
    ] = None,
    protocol: Annotated[
        Protocol | None, typer.Option(help="Otherwise casework, or thesis if a descriptor is named.")
    ] = None,
    descriptor: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Repeatable: {', '.join(DESCRIPTOR_NAMES)}.")
    ] = None,
    forgeries: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Known forgeries to give the HOT methods.")
    ] = None,
    writers: Annotated[
        Writers, typer.Option(help="Unseen are those that no model or calibration was fitted on.")
    ] = Writers.UNSEEN,
    output: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Repeatable: also save as .json, .csv or .pdf.")
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Measure error rates on a corpus of known signatures."""
    from sigdesk.casework import validation

    protocol = protocol or (Protocol.THESIS if descriptor else Protocol.CASEWORK)
    methods, descriptors, counts = tuple(method or ()), tuple(descriptor or ()), tuple(references or ())
    study = Study(tuple(corpora), protocol, methods, descriptors, counts, forgeries, writers)
    for path in output or ():
        validation.check_export(path, overwrite)
    with progress_bar() as progress:
        results = validation.evaluate(registry_folder(registry), study, progress)
    for path in output or ():
        for warning in validation.export_results(results, path, overwrite):
            complain(warning)
    if as_json:
        print_json(results.as_json())
    else:
        for table in results.tables:
            _print(table)
        for note in results.notes:
            say(note)


def calibrate(
    corpora: Annotated[list[Path] | None, _CORPUS] = None,
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Go back to the calibration that ships with SigDesk.")
    ] = False,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """Refit new findings' ratios on your own corpus."""
    if bool(corpora) == shipped:
        raise typer.BadParameter("give either a corpus folder or --shipped.")
    from sigdesk.casework import validation
    from sigdesk.validation.laboratory import rates_table

    folder = registry_folder(registry)
    with progress_bar() as progress:
        calibration = (
            validation.calibrate(folder, corpora, progress)
            if corpora
            else validation.use_shipped_calibration(folder)
        )
    table = rates_table(calibration)
    if as_json:
        print_json({"id": calibration.id, "population": calibration.population, table.key: table.rows})
    else:
        _print(table)
        say(calibration.population)
        say(f"New findings in {folder} will use this calibration.")


def _print(table: "Table") -> None:
    say(table.title)
    print_table(table.headings, table.cells)
    say("")
