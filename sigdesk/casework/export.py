"""A case's report and results table."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from sigdesk.casework import viewing
from sigdesk.casework.custody import exported
from sigdesk.casework.desk import Desk
from sigdesk.casework.examination import by_method
from sigdesk.casework.files import FileKind
from sigdesk.casework.leads import find_twins
from sigdesk.casework.results import export_table
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.progress import Progress, silent
from sigdesk.report.record import CaseRecord

__all__ = ["PreparedReport", "export_report", "export_table", "prepare_report"]

MOST_RESULTS = 500
"""The typesetter holds every page at once, which takes about 8 MB for each item and writer."""


@dataclass(frozen=True)
class PreparedReport:
    case_id: int
    identifier: str
    pdf: bytes
    warnings: list[str]
    """To show before it is exported."""


def prepare_report(
    desk: Desk, case_id: int, paper: str = "a4", *, progress: Progress = silent
) -> PreparedReport:
    from sigdesk.report.case import case_report  # the typesetter is slow to load

    items = desk.items.of(case_id)
    if not items:
        raise SigDeskError(
            f"Case {desk.cases.get(case_id).details.number} has no questioned items to report on."
        )
    examinations = desk.findings.of(case_id)
    if len({(one.item_id, one.writer_id) for one in examinations}) > MOST_RESULTS:
        raise SigDeskError(
            f"A report holds at most {MOST_RESULTS} results, and this case has more. Export its results "
            "table, or examine the items in several cases."
        )
    shown = {scan.sha256 for one in examinations for scan in one.basis.scans}
    for fingerprint in shown | {item.scan.sha256 for item in items}:
        desk.originals.verify(fingerprint)
    warnings = _complete(desk, case_id, progress)
    find_twins(desk, case_id, progress=progress)
    record = _case_record(desk, case_id)
    pdf = case_report(record, paper, progress=progress)
    return PreparedReport(case_id, record.identifier, pdf.data, [*warnings, *pdf.warnings])


def export_report(desk: Desk, report: PreparedReport, path: Path, overwrite: bool = False) -> None:
    with exported(
        desk, f"report {report.identifier}", report.case_id, path, overwrite, [FileKind.REPORT]
    ) as file:
        file.write_bytes(report.pdf)


def _complete(desk: Desk, case_id: int, progress: Progress) -> list[str]:
    """Stores the default method's finding and the second opinions wherever the latest material lacks them."""
    latest = {(one.item_id, one.writer_id): one for one in desk.findings.of(case_id)}
    wanted = [(method, one) for method in (DEFAULT_METHOD, *SECOND_OPINIONS) for one in latest.values()]
    warnings = []
    for done, (method, examination) in enumerate(wanted):
        progress(done, len(wanted), "Completing the findings")
        try:
            by_method(desk, examination, method)
        except SigDeskError as error:
            warnings.append(f"The report lacks a finding by {method}. {error}")
    return list(dict.fromkeys(warnings))


def _case_record(desk: Desk, case_id: int) -> CaseRecord:
    def calibration(calibration_id: str) -> Calibration | None:
        with suppress(SigDeskError):
            return desk.calibrations.get(calibration_id)
        return None

    with desk.database.reading():
        case, examinations, head = desk.cases.get(case_id), desk.findings.of(case_id), desk.audit.head()
        if head is None:
            raise SigDeskError("The audit trail is missing; check the registry.")
        writers = dict.fromkeys(one.writer_id for one in examinations)
        return CaseRecord(
            case=case,
            items=desk.items.of(case_id),
            examinations=examinations,
            references=[known for writer_id in writers for known in desk.references.of(writer_id)],
            opinions=desk.opinions.of(case_id),
            audit=desk.audit.entries(case_id),
            head=head,
            issued=datetime.now().astimezone(),
            signature=partial(viewing.signature, desk),
            picture=partial(viewing.picture, desk),
            deviation=partial(viewing.deviation, desk),
            calibration=calibration,
        )
