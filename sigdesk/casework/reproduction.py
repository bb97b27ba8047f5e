"""Recomputes a finding from the stored originals, with nothing taken from a cache."""

from collections.abc import Iterator
from dataclasses import dataclass

from sigdesk.casework.desk import Desk, Recent
from sigdesk.casework.intake import read_stored
from sigdesk.casework.parallel import in_parallel
from sigdesk.casework.viewing import build_model
from sigdesk.errors import SigDeskError
from sigdesk.evidence.model import Model
from sigdesk.findings.finding import Finding
from sigdesk.progress import Progress, silent
from sigdesk.registry.records import Examination, Scan
from sigdesk.scans.clean.cleaning import CLEANING_VERSION
from sigdesk.scans.signature import Signature

# Processors round differently: with other vector instructions, 94 of 96 scores moved by under 0.05.
SCORE_TOLERANCE = 0.06
LOG10_LR_TOLERANCE = 0.2


@dataclass(frozen=True)
class Reproduction:
    agrees: bool | None
    """None when the attempt cannot be made."""
    message: str


def reproduce(desk: Desk, finding_id: int, *, progress: Progress = silent) -> Reproduction:
    return _reproduce(desk, desk.findings.get(finding_id), Recent(1), progress)


def reproduce_case(
    desk: Desk, case_id: int, *, progress: Progress = silent
) -> Iterator[tuple[Examination, Reproduction]]:
    examinations = desk.findings.of(case_id)
    models: Recent[Model | None] = Recent(6)
    for done, examination in enumerate(examinations):
        progress(done, len(examinations), "Reproducing")
        try:
            outcome = _reproduce(desk, examination, models, silent)
        except SigDeskError as error:
            outcome = Reproduction(None, str(error))
        yield examination, outcome


def _reproduce(
    desk: Desk, examination: Examination, models: Recent[Model | None], progress: Progress
) -> Reproduction:
    stored, basis = examination.finding, examination.basis
    if examination.finding.recipe.cleaning != CLEANING_VERSION:
        return _needs_version(examination)

    def load(scan: Scan, progress: Progress) -> Signature:
        return read_stored(desk, scan).signature

    def build() -> Model | None:
        known = list(in_parallel(load, basis.scans, "Reading the originals", progress))
        calibration = desk.calibrations.get(stored.calibration_id)
        try:
            return build_model(known, basis, stored.method, calibration)
        except SigDeskError:  # the calibration was fitted to another version of the method
            return None

    model = models.get((stored.method, stored.calibration_id, basis.references, basis.forgeries), build)
    if model is None:
        return _needs_version(examination)
    again = model.examine(load(basis.questioned, progress))
    if again.model_version != stored.model_version:
        return _needs_version(examination)
    if _agree(stored, again):
        return Reproduction(
            True, f"Recomputed from the stored originals, the finding agrees. {_result(again)}"
        )
    return Reproduction(
        False,
        f"Recomputed from the stored originals, the finding does not agree. Stored: {_result(stored)} "
        f"Now: {_result(again)} It was made by SigDesk {examination.finding.recipe.program}.",
    )


def _agree(a: Finding, b: Finding) -> bool:
    close = abs(a.log10_lr - b.log10_lr) <= LOG10_LR_TOLERANCE and abs(a.score - b.score) <= SCORE_TOLERANCE
    return close and (a.verdict, a.copy_of) == (b.verdict, b.copy_of)


def _result(finding: Finding) -> str:
    return f"{finding.statement.rstrip('.')} ({finding.verdict}, score {finding.score:.3f})."


def _needs_version(examination: Examination) -> Reproduction:
    finding = examination.finding
    return Reproduction(
        None,
        f"To reproduce this finding, use SigDesk {examination.finding.recipe.program}: it needs "
        f"{finding.method} model {finding.model_version}, cleaning {examination.finding.recipe.cleaning} "
        f"and calibration {finding.calibration_id}.",
    )
