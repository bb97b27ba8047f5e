"""Recomputes a finding from the stored originals, with nothing taken from a cache."""

from collections.abc import Iterator
from dataclasses import dataclass

from sigdesk.casework.desk import Desk, Recent
from sigdesk.casework.fitted import build_model
from sigdesk.casework.intake import read_stored
from sigdesk.casework.opinions import reveal, reveal_finding
from sigdesk.casework.parallel import in_parallel
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.evidence.model import Model
from sigdesk.findings.finding import Finding
from sigdesk.progress import Progress, silent
from sigdesk.registry.procedure import Shown
from sigdesk.registry.records import Examination, Scan
from sigdesk.registry.refusals import Altered
from sigdesk.scans.signature import Signature

# Processors round differently: with other vector instructions, 94 of 96 scores moved by under 0.05.
SCORE_TOLERANCE = 0.06
LOG10_LR_TOLERANCE = 0.2

_ESSENTIAL = ("cleaning", "network", "calibration")
"""With another version of any of these it would be a new finding, and no test of the stored one."""


@dataclass(frozen=True)
class Reproduction:
    agrees: bool | None
    """None when the attempt cannot be made."""
    message: str
    """It names each part of the finding's recipe that differs from today's."""


def reproduce(desk: Desk, finding_id: int, *, progress: Progress = silent) -> Reproduction:
    examination = desk.findings.get(finding_id)
    reveal_finding(desk, examination, Shown.ASKED)
    return _reproduce(desk, examination, Recent(1), progress)


def reproduce_case(
    desk: Desk, case_id: int, *, progress: Progress = silent
) -> Iterator[tuple[Examination, Reproduction]]:
    file = desk.case_file(case_id)
    reveal(desk, file.examined, Shown.COMMAND_LINE)
    models: Recent[Model] = Recent(6)
    for done, examination in enumerate(file.examinations):
        progress(done, len(file.examinations), "Reproducing")
        try:
            outcome = _reproduce(desk, examination, models, silent)
        except SigDeskError as error:
            outcome = Reproduction(None, str(error))
        yield examination, outcome


def _reproduce(
    desk: Desk, examination: Examination, models: Recent[Model], progress: Progress
) -> Reproduction:
    stored, basis = examination.finding, examination.basis

    def load(scan: Scan, progress: Progress) -> Signature:
        return read_stored(desk, scan).signature

    def build() -> Model:
        known = list(in_parallel(load, basis.scans, "Reading the originals", progress))
        try:
            return build_model(known, basis, stored.method, desk.calibrations.get(stored.calibration_id))
        except Altered:
            raise
        except SigDeskError:  # it was fitted to another version of the method; this model only names today's
            return build_model(known, basis, stored.method, Calibration.shipped())

    model = models.get((stored.method, stored.calibration_id, basis.references, basis.forgeries), build)
    differences = stored.recipe.differences(model.recipe)
    then = f"It was made with {', '.join(map(str, differences))}."
    if any(one.part in _ESSENTIAL for one in differences):
        return Reproduction(None, f"To reproduce this finding, use SigDesk {stored.recipe.program}. {then}")
    again = model.examine(load(basis.questioned, progress))
    if _agree(stored, again):
        message = f"Recomputed from the stored originals, the finding agrees. {_result(again)}"
        return Reproduction(True, f"{message} {then}" if differences else message)
    return Reproduction(
        False,
        f"Recomputed from the stored originals, the finding does not agree. Stored: {_result(stored)} "
        f"Now: {_result(again)} {then if differences else 'Every recorded version is the same as then.'}",
    )


def _agree(a: Finding, b: Finding) -> bool:
    close = abs(a.log10_lr - b.log10_lr) <= LOG10_LR_TOLERANCE and abs(a.score - b.score) <= SCORE_TOLERANCE
    return close and (a.verdict, a.copy_of, a.cause) == (b.verdict, b.copy_of, b.cause)


def _result(finding: Finding) -> str:
    return f"{finding.statement.rstrip('.')} ({finding.verdict}, score {finding.score:.3f})."
