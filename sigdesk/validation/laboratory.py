"""Calibrates every method on a laboratory's own corpus."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.rates import Condition
from sigdesk.findings.wording import format_lr
from sigdesk.methods.verifier import METHODS
from sigdesk.progress import Progress, silent
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.examinations import examine_writers
from sigdesk.validation.fitted import fingerprints, split_for
from sigdesk.validation.fitting import calibration_plan, fit_methods
from sigdesk.validation.rates import with_rates
from sigdesk.validation.results import Table

LEAST_WRITERS = 20
LEAST_GENUINE = 6
LEAST_FORGED = 4


def calibrate(folders: Iterable[Path], progress: Progress = silent) -> Calibration:
    """Three writers in four are fitted on; the error rates come from the fourth."""
    corpora = load_corpora(folders, progress)
    # The network finds its own training writers too easy, and they would make every LR overconfident.
    untrained = [w for corpus in corpora for w in corpus.writers if split_for(corpus, w) != "training"]
    writers = [w for w in untrained if len(w.genuine) >= LEAST_GENUINE and len(w.forged) >= LEAST_FORGED]
    names = ", ".join(corpus.name for corpus in corpora)
    if len(writers) < LEAST_WRITERS:
        trained = sum(len(corpus.writers) for corpus in corpora) - len(untrained)
        raise SigDeskError(
            f"Calibrating needs at least {LEAST_WRITERS} writers, each with {LEAST_GENUINE} genuine "
            f"signatures and {LEAST_FORGED} skilled forgeries; found {len(writers)} in {names}"
            + (f", besides {trained} that the model was trained on." if trained else ".")
        )
    fitted = [writer for n, writer in enumerate(writers) if n % 4 != 3]
    plan = calibration_plan(METHODS)
    trials = examine_writers(fitted, plan, progress)
    progress(0, 0, "Fitting likelihood ratios")
    population = (
        f"Genuine signatures and skilled forgeries of {len(fitted)} writers from the laboratory's own "
        f"choice of corpus ({names}), as scanned and with simulated changes of pen and scanner."
    )
    marks = tuple(mark for writer in fitted for mark in fingerprints(writer))
    calibration = Calibration(population, fit_methods(trials), marks)
    tests = examine_writers(writers[3::4], replace(plan, calibration=calibration), progress)
    return with_rates(calibration, [replace(each, condition=Condition.LABORATORY) for each in tests])


def rates_table(calibration: Calibration) -> Table:
    rows = [
        {
            "method": entry.method + " with forgeries" * entry.used_forgeries,
            "condition": rates.condition.words,
            "references": rates.references,
            "least_lr": format_lr(entry.curve(rates.references).lower),
            "greatest_lr": format_lr(entry.curve(rates.references).upper),
            "writers": rates.writers,
            "right": rates.right,
            "false_different": rates.accused,
        }
        | ({} if rates.accepted is None else {"false_same": rates.accepted})
        for entry in calibration.methods
        for rates in entry.rates
    ]
    columns = ("references", "least_lr", "greatest_lr", "writers", "right", "false_same", "false_different")
    return Table("curves", f"Calibration {calibration.id}", ("method", "condition", *columns), rows)
