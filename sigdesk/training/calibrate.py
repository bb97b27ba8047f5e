"""Refits the shipped calibration: `python -m sigdesk.training.calibrate CORPORA [--method M]...`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.progress import Progress as Bars

from sigdesk.evidence.calibration import SHIPPED_FILE, Calibration
from sigdesk.methods.verifier import METHODS
from sigdesk.package_data import data_path
from sigdesk.progress import Progress
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.degraded import on_letters, overprinted
from sigdesk.validation.examinations import examine_writers
from sigdesk.validation.fitted import FITTED_FILE, describe_fitted
from sigdesk.validation.fitting import calibration_plan, fit_methods
from sigdesk.validation.workers import across_cores

POPULATION = (
    "Genuine signatures and skilled forgeries of {writers} writers from public research corpora (CEDAR, "
    "SigComp2011 Dutch, BHSig260 Bengali and Hindi, and UTSig Persian), as scanned and with simulated "
    "changes of pen and scanner, with a small share of signatures from photocopied business letters "
    "(Tobacco800) set against forgeries overprinted to match."
)


def refit(folder: Path, methods: Sequence[str], progress: Progress) -> Calibration:
    """Fits these methods on the calibration writers, measures them on the test writers, keeps the rest."""
    corpora = load_corpora([folder], progress)
    writers = [writer for corpus in corpora for writer in corpus.split("calibration")]
    plan = calibration_plan(methods)
    tasks = [partial(on_letters, folder / "letters", plan)]
    tasks += [partial(overprinted, writer, folder / "letters", plan) for writer in writers]
    fitting = [each for part in across_cores(tasks, progress, "Examining letters") for each in part]
    fitting += examine_writers(writers, plan, progress)
    held_out = examine_writers([w for corpus in corpora for w in corpus.split("test")], plan, progress)
    curves = fit_methods(fitting, held_out)
    if set(methods) != set(METHODS):
        curves += tuple(entry for entry in Calibration.shipped().methods if entry.method not in methods)
    ordered = sorted(curves, key=lambda entry: (METHODS.index(entry.method), entry.used_forgeries))
    calibration = Calibration(POPULATION.format(writers=len(writers)), tuple(ordered))
    data_path(SHIPPED_FILE).write_text(calibration.to_json() + "\n", encoding="utf-8")
    trained = [writer for corpus in corpora for writer in corpus.split("training")]
    data_path(FITTED_FILE).write_text(describe_fitted(trained + writers), encoding="utf-8")
    return calibration


def main() -> None:
    parser = ArgumentParser(description="Refit the calibration that ships in the package.")
    parser.add_argument("corpora", type=Path, help="the folder that holds the five corpora and letters")
    parser.add_argument("--method", action="append", choices=METHODS, help="refit only this; may be repeated")
    arguments = parser.parse_args()
    with Bars(transient=True) as bars:
        bar = bars.add_task("")
        calibration = refit(
            arguments.corpora,
            arguments.method or METHODS,
            lambda done, total, what: bars.update(bar, completed=done, total=total, description=what),
        )
    for entry in calibration.methods:
        for curve in entry.curves if entry.method in (arguments.method or METHODS) else ():
            case = f"{entry.method}{' with forgeries' * entry.used_forgeries}"
            print(f"{case}: log10 LR {curve.lower} to {curve.upper}. {curve.rates and curve.rates.sentence}")


if __name__ == "__main__":
    main()
