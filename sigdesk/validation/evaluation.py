"""Runs a study: chooses the writers, runs the protocol, and lays out what was found."""

from collections.abc import Sequence

from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.rates import Condition
from sigdesk.progress import Progress, silent
from sigdesk.validation.bootstrap import RESAMPLES
from sigdesk.validation.conditions import Subject, examine_subjects, find_sets, subjects
from sigdesk.validation.corpora import Corpus, Writer, load_corpora
from sigdesk.validation.examinations import LEAST_QUESTIONED, Plan, examine_writers
from sigdesk.validation.fitted import split_for
from sigdesk.validation.hot_paper import run_hot_paper
from sigdesk.validation.results import Results, Row, Table
from sigdesk.validation.study import HOT_METHODS, Protocol, Study, Writers
from sigdesk.validation.summary import OF_DECISIONS, OF_RATIOS, stability, summarise
from sigdesk.validation.thesis import run_thesis
from sigdesk.validation.trials import Trials

_SPLITS = {
    Writers.UNSEEN: ("test",),
    Writers.CALIBRATION: ("calibration",),
    Writers.ALL: ("training", "calibration", "test"),
}
_RUN = ("system", "references", "corpus")
_DECISIONS = (*_RUN, "accuracy", "far", "frr", "aer", "far_random")
_CONDITIONS = (
    *(*_RUN, "writers", "false_different", "false_same", "right", "same"),
    *("false_same_random", "refused", "eer", "cllr"),
)
_UNREAD = "A file that cannot be read as a signature is left out of this protocol."
_Outcome = tuple[list[Trials], list[Table], list[str]]


def evaluate(study: Study, calibration: Calibration | None = None, progress: Progress = silent) -> Results:
    """`calibration` is a laboratory's own; without one, the shipped one is used."""
    study = study.completed()
    sets = find_sets(study.folders)
    corpora = load_corpora(study.folders, progress, sets.values())
    calibrated_on = set(calibration.fitted_on if calibration else ())
    splits = {
        writer: split_for(corpus, writer, calibrated_on) for corpus in corpora for writer in corpus.writers
    }
    chosen = [writer for writer, split in splits.items() if split in _SPLITS[study.writers]]
    others = [
        subject
        for subject in (subjects(sets, corpora) if study.protocol is Protocol.CASEWORK else ())
        if subject.split in _SPLITS[study.writers] or subject.corpus == "pens"
    ]
    if not chosen and not others:
        raise SigDeskError(
            f"None of these writers is among the {study.writers} writers, who alone are evaluated unless "
            "all are asked for."
        )
    if study.protocol is Protocol.CASEWORK:
        trials, tables, notes = _casework(study, chosen, others, calibration, progress)
    elif study.protocol is Protocol.THESIS:
        spare = [
            writer for writer, split in splits.items() if split == "calibration" and writer not in chosen
        ]
        trials, tables, notes = _thesis(study, chosen, spare, progress)
    else:
        trials, tables, notes = _hot_paper(study, chosen, progress)
    if not trials:
        raise SigDeskError(
            f"No writer has enough readable signatures: each needs {LEAST_QUESTIONED} more of each kind than "
            "are enrolled"
            + (
                ", and a corpus needs two writers, with forgeries."
                if study.protocol is Protocol.THESIS
                else "."
            )
        )
    fitted = sum(splits[writer] != "test" for writer in chosen)
    if fitted := fitted + sum(each.split != "test" and each.corpus != "pens" for each in others):
        notes.insert(0, f"CAUTION: {fitted} of these writers were used in fitting, so the figures flatter.")
    elif left_out := len(splits) - len(chosen):
        notes.append(
            f"{left_out} writers who were used in fitting the models or calibration are not reported on."
        )
    notes += [
        "Forgeries are skilled unless called random: another writer's own signature. A writer with too few "
        "signatures for a number of references sits it out.",
        f"Brackets hold 95% intervals from {RESAMPLES:,} resamples of the writers. They understate the doubt "
        "when writers are few, and a rate of 0 has none.",
        "The EER at a threshold per writer uses the test labels, so casework cannot reach it.",
    ]
    tables += [_corpora_table(corpora, trials)] if corpora else []
    # The plots pool their trials, so conditions are left out of them unless there is nothing else.
    plotted = [each for each in trials if each.condition is Condition.ONE_SITTING] or trials
    return Results(study, tables, stability(plotted, progress), notes, plotted)


def _casework(
    study: Study,
    writers: Sequence[Writer],
    others: Sequence[Subject],
    calibration: Calibration | None,
    progress: Progress,
) -> _Outcome:
    setups = tuple((method, ((study.forgeries or 0) * (method in HOT_METHODS),)) for method in study.methods)
    plan = Plan(setups, study.references, calibration)
    trials, apart = examine_writers(writers, plan, progress), examine_subjects(others, plan, progress)
    rows = summarise(trials, OF_RATIOS, progress)
    errors = (*_RUN, "writers", "eer", "eer_per_writer", "eer_other_pen", "eer_random", "cllr", "cllr_min")
    misleading = ("false_same", "false_different", "false_different_other_pen", "false_same_random")
    tables = [
        Table("results", "Equal error rates and Cllr", errors, rows),
        Table("results", "Verdicts", (*_RUN, "right", *misleading, "refused"), rows),
        Table("results", "Decisions at LR 1", _DECISIONS, rows),
        Table(
            "conditions",
            "Other conditions",
            _CONDITIONS,
            summarise(apart, OF_RATIOS, progress, overall=False),
        ),
    ]
    trials += apart
    versions = ", ".join(dict.fromkeys(f"{each.system} {each.model_version}" for each in trials))
    notes = [
        f"Every figure is of log10 LR as users get it, under calibration "
        f"{(calibration or Calibration.shipped()).id} and model versions {versions}. "
        "A refused signature or possible copy counts as LR 1.",
        f"References are drawn up to {Plan.draws} times for each writer. For rescanned, up to "
        f"{Plan.other_pen} genuine signatures and as many forgeries each had one simulated change of "
        "width, paper, scan or angle.",
    ]
    if any(each.corpus == "pens" for each in others):
        notes.append(
            "CAUTION: every signer of pens is reported on. The shipped calibration was fitted on twelve of "
            "them; the rates in findings leave each of those out in turn."
        )
    if study.forgeries:
        notes.append(
            f"The HOT methods were given {study.forgeries} known forgeries, or at most half a writer's."
        )
    return trials, [table for table in tables if table.rows], notes


def _thesis(study: Study, writers: Sequence[Writer], spare: Sequence[Writer], progress: Progress) -> _Outcome:
    designers: list[Writer] = []
    for corpus in dict.fromkeys(writer.corpus for writer in writers):
        own = [writer for writer in writers if writer.corpus == corpus]
        # The thesis designs on the first 281 of its 881 writers.
        designers += [writer for writer in spare if writer.corpus == corpus] or own[: max(1, len(own) // 3)]
    evaluated = [writer for writer in writers if writer not in designers]
    run = run_thesis(designers, evaluated, study.descriptors, study.references, progress)
    single = ("system", "signature", "writers", "accuracy", "far", "frr", "cllr_min")
    design = (*_RUN, "writers", "kernel", "width", "nu", "threshold", "design_hter")
    tables = [
        *_paper_tables(run.trials, progress),
        Table("single_reference", "A single reference, each in turn", single, run.single_reference),
        Table("designs", "Designs", design, run.designs),
    ]
    note = (
        "For each corpus, the kernel, its parameters and the threshold of least half total error were "
        f"chosen on design writers ({len(designers)} in all) and applied unchanged to the others."
    )
    return run.trials, [table for table in tables if table.rows], [note, _UNREAD]


def _hot_paper(study: Study, writers: Sequence[Writer], progress: Progress) -> _Outcome:
    run = run_hot_paper(writers, study, progress)
    tables = [
        *_paper_tables(run.trials, progress),
        Table("times", "Processor time", ("system", "references", "enroll_ms", "verify_ms"), run.times),
        Table(
            "neighbours", "AER against k", ("system", "references", "k", "far", "frr", "aer"), run.neighbours
        ),
    ]
    note = (
        f"Each writer's classifiers were trained on the references and {study.forgeries} of that writer's "
        "forgeries, and tested on the rest. Times include computing the descriptor from cleaned ink."
    )
    return run.trials, [table for table in tables if table.rows], [note, _UNREAD]


def _paper_tables(trials: Sequence[Trials], progress: Progress) -> list[Table]:
    rows = summarise(trials, OF_DECISIONS, progress)
    errors = (*_RUN, "writers", "eer", "eer_per_writer", "eer_random", "cllr_min")
    return [
        Table("results", "Decisions", (*_DECISIONS, "cllr_min"), rows),
        Table("results", "Equal error rates", errors, rows),
    ]


def _corpora_table(corpora: Sequence[Corpus], trials: Sequence[Trials]) -> Table:
    rows: list[Row] = [
        {
            "corpus": corpus.name,
            "writers": len(corpus.writers),
            "writers_reported": len({each.writer for each in trials if each.corpus == corpus.name}),
            "genuine_files": sum(len(writer.genuine) for writer in corpus.writers),
            "forged_files": sum(len(writer.forged) for writer in corpus.writers),
            "duplicates_dropped": corpus.duplicates,
        }
        for corpus in corpora
    ]
    return Table("corpora", "Corpora", tuple(rows[0]), rows)
