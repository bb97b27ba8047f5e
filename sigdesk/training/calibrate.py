"""Fits and measures a calibration: `python -m sigdesk.training.calibrate CORPORA CONDITIONS FOLDER`.

It is for the stroke network in FOLDER, or the shipped one if there is none, and is written to FOLDER.
Copying that folder's files into `sigdesk/data` ships them.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rich.progress import Progress as Bars

from sigdesk.evidence.calibration import SHIPPED_FILE, Calibration
from sigdesk.findings.rates import Condition
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.methods.verifier import METHODS
from sigdesk.progress import Progress
from sigdesk.validation.conditions import Subject, examine_subjects, find_sets, subjects
from sigdesk.validation.corpora import Corpus, Split, load_corpora
from sigdesk.validation.degraded import overprinted
from sigdesk.validation.examinations import Plan, examine_writers
from sigdesk.validation.fitted import FITTED_FILE, describe_fitted
from sigdesk.validation.fitting import calibration_plan, fit_methods
from sigdesk.validation.rates import recalibrated, with_rates
from sigdesk.validation.trials import Trials, grouped

POPULATION = (
    "Genuine signatures and skilled forgeries from public research sets, weighted toward another occasion "
    "than the references': other real pens (SSBI), a later day (SUSIG and SVC2004 pen paths, drawn in "
    "simulated pens), short names (ChiSig), screens (Luo et al.), photocopied business letters (Tobacco800), "
    "and one sitting (CEDAR, SigComp2011 Dutch, BHSig260 and UTSig)."
)


def examine_split(
    corpora: Sequence[Corpus], others: Sequence[Subject], split: Split, plan: Plan, progress: Progress
) -> list[Trials]:
    writers = [writer for corpus in corpora for writer in corpus.split(split)]
    chosen = [subject for subject in others if subject.split == split]
    return examine_writers(writers, plan, progress) + examine_subjects(chosen, plan, progress)


def fitting_subjects(sets: dict[str, Path], corpora: Sequence[Corpus]) -> list[Subject]:
    """The other conditions, with imitations overprinted to stand beside the letters."""
    writers = [writer for corpus in corpora for writer in corpus.split("calibration")][::2]
    return [subject for subject in subjects(sets, corpora) if subject.corpus != "opposite-hand"] + [
        Subject(writer.corpus, writer.name, "calibration", partial(overprinted, writer, sets["letters"]))
        for writer in writers
    ]


def examine_all(
    corpora: Sequence[Corpus], sets: dict[str, Path], plan: Plan, progress: Progress
) -> tuple[list[Trials], list[Trials]]:
    """The calibration writers' trials, and the test writers'."""
    fitting = examine_split(corpora, fitting_subjects(sets, corpora), "calibration", plan, progress)
    # No finding quotes one sitting, which would flatter any real case; `sigdesk evaluate` measures it.
    return fitting, examine_split((), subjects(sets, corpora), "test", plan, progress)


def refit(fitting: Sequence[Trials], tests: Sequence[Trials]) -> Calibration:
    """Fitted on the first and measured on the second; `pens` is measured leaving out each signer in turn."""
    calibration = Calibration(POPULATION, fit_methods(fitting))
    measured = [recalibrated(each, calibration) for each in tests]
    for own in grouped((each for each in fitting if each.corpus == "pens"), lambda t: t.writer).values():
        without = Calibration("", fit_methods([each for each in fitting if each not in own]))
        measured += [recalibrated(each, without) for each in own]
    return with_rates(calibration, measured, not_held_out=[Condition.OTHER_PEN])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the five corpora and letters")
    parser.add_argument("conditions", type=Path, help="the folder that holds pens, pen-paths and the rest")
    parser.add_argument("folder", type=Path, help="for the result; it may hold a newly trained network")
    parser.add_argument("--method", action="append", choices=METHODS, help="refit only this; may be repeated")
    arguments = parser.parse_args()
    folder, methods = arguments.folder, arguments.method or METHODS
    folder.mkdir(parents=True, exist_ok=True)
    trained = Network(folder / SHIPPED.path.name)
    plan = replace(calibration_plan(methods), network=trained if trained.path.exists() else SHIPPED)
    corpora = load_corpora([arguments.corpora])
    with Bars(transient=True) as bars:
        bar = bars.add_task("")
        trials = examine_all(
            corpora,
            find_sets([arguments.corpora, arguments.conditions]),
            plan,
            lambda done, total, what: bars.update(bar, completed=done, total=total, description=what),
        )
    fitted = refit(*trials)
    kept = [] if set(methods) == set(METHODS) else Calibration.shipped().methods
    entries = [*fitted.methods, *(entry for entry in kept if entry.method not in methods)]
    entries.sort(key=lambda entry: (METHODS.index(entry.method), entry.used_forgeries))
    text = replace(fitted, methods=tuple(entries)).to_json()
    (folder / SHIPPED_FILE).write_text(text + "\n", encoding="utf-8")
    seen = [writer for corpus in corpora for writer in corpus.split("training") + corpus.split("calibration")]
    (folder / FITTED_FILE).write_text(describe_fitted(seen), encoding="utf-8")
    for entry in fitted.methods:
        print(f"{entry.method}{' with forgeries' * entry.used_forgeries}")
        for curve in entry.curves:
            print(f"  log10 LR from {curve.lower} to {curve.upper} with {curve.references}")
        for rates in entry.rates:
            print(f"  {rates.sentence}")


if __name__ == "__main__":
    main()
