"""Evaluating on a corpus, exporting what was found, and calibrating a registry."""

import json
from collections.abc import Iterable
from pathlib import Path

from sigdesk.casework.desk import Desk, holds_registry
from sigdesk.casework.files import check_target, csv_bytes, write_file
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.progress import Progress, silent
from sigdesk.report.validation import validation_report
from sigdesk.validation import evaluation, laboratory
from sigdesk.validation.results import Results
from sigdesk.validation.study import Study


def evaluate(registry_folder: Path, study: Study, progress: Progress = silent) -> Results:
    """Under the calibration that this registry's findings get. It creates and changes nothing."""
    calibration = None
    if holds_registry(registry_folder):
        with Desk(registry_folder) as desk:
            calibration = desk.calibrations.current()
    return evaluation.evaluate(study, None if calibration is Calibration.shipped() else calibration, progress)


def calibrate(registry_folder: Path, folders: Iterable[Path], progress: Progress = silent) -> Calibration:
    """New findings use the result; earlier ones keep the calibration they were made with."""
    with Desk(registry_folder) as desk:
        calibration = laboratory.calibrate(folders, progress)
        progress(1, 1, "Storing the calibration")  # the last chance to cancel
        desk.calibrations.adopt(calibration)
    return calibration


def use_shipped_calibration(registry_folder: Path) -> Calibration:
    if holds_registry(registry_folder):
        with Desk(registry_folder) as desk:
            desk.calibrations.adopt(None)
    return Calibration.shipped()


def check_export(path: Path, overwrite: bool) -> None:
    """Lets an evaluation fail before it starts."""
    if path.suffix.lower() not in (".json", ".csv", ".pdf"):
        raise SigDeskError(f"{path}: name a .json, .csv or .pdf file.")
    check_target(path, overwrite)


def export_results(results: Results, path: Path, overwrite: bool = False) -> list[str]:
    """In the format that the name's ending says. Returns any warnings for the user."""
    check_export(path, overwrite)
    warnings: list[str] = []
    if path.suffix.lower() == ".pdf":
        pdf = validation_report(results)
        data, warnings = pdf.data, pdf.warnings
    elif path.suffix.lower() == ".csv":
        data = csv_bytes(results.as_sheet())
    else:
        data = json.dumps(results.as_json(), indent=2).encode()
    write_file(path, data, overwrite)
    return warnings
