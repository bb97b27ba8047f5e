"""Refits the shipped calibration: `python -m sigdesk.training.calibrate CORPORA [--method M]...`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from rich.progress import Progress as Bars

from sigdesk.evidence.calibration import SHIPPED_FILE, Calibration
from sigdesk.methods.verifier import METHODS
from sigdesk.package_data import data_path
from sigdesk.progress import Progress
from sigdesk.validation.corpora import Writer, load_corpora
from sigdesk.validation.examinations import Material, Plan, altered, examine_material, examine_writers
from sigdesk.validation.fitted import FITTED_FILE, describe_fitted
from sigdesk.validation.fitting import calibration_plan, fit_methods
from sigdesk.validation.letters import signers
from sigdesk.validation.overprint import Overprinter
from sigdesk.validation.panels import shuffled
from sigdesk.validation.trials import Kind, Trials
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
    tasks = [partial(_on_letters, folder / "letters", plan)]
    tasks += [partial(_overprinted, writer, folder / "letters", plan) for writer in writers]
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


def _on_letters(letters: Path, plan: Plan) -> list[Trials]:
    """Same-writer trials only: the letters hold no forgeries, and other signers would be too easy."""
    trials: list[Trials] = []
    for signer, found in signers(letters, "calibration").items():
        taken = found[: plan.images]
        trials += examine_material(
            Material("letters", signer, taken, (), {Kind.GENUINE_ON_LETTER: taken}), plan
        )
    return trials


@cache
def _overprinter(letters: Path) -> Overprinter:
    return Overprinter(letters, "calibration")


def _overprinted(writer: Writer, letters: Path, plan: Plan) -> list[Trials]:
    """Skilled forgeries against references, all degraded like the letters."""
    overprint = partial(_overprinter(letters), random=np.random.default_rng(int(writer.name)))
    genuine = [found for scan in shuffled(writer.genuine)[:14] if (found := altered(scan, overprint))]
    forged = [altered(scan, overprint) for scan in shuffled(writer.forged)[:6]]
    material = Material(writer.corpus, writer.name, genuine, (), {Kind.SKILLED_OVERPRINTED: forged})
    return list(examine_material(material, replace(plan, draws=1)))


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
