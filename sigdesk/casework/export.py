"""A case's report: preparing it, signing it and writing it out."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from sigdesk.casework import cases, closing, fitted, opinions, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.examination import by_method
from sigdesk.casework.leads import find_twins
from sigdesk.casework.parallel import in_parallel
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.leading import leading_by_pair
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.progress import Progress, silent
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.procedure import Shown
from sigdesk.registry.records import Scan
from sigdesk.report.record import CaseRecord, Sheet
from sigdesk.scans.refusals import NeedsPassword

if TYPE_CHECKING:
    from sigdesk.report.signing import Signer


MOST_RESULTS = 5000
"""One for each item and writer. The finished PDF is held in memory, at about 50 kB for each."""
MOST_WITH_SECOND_OPINIONS = 50
"""Computing them takes longer than examining did, so a larger report prints only those already made."""


@dataclass(frozen=True)
class PreparedReport:
    file: CaseFile = field(repr=False)
    """The case as the report states it."""
    identifier: str
    pdf: bytes = field(repr=False)
    warnings: list[str]
    """To show before it is exported."""

    @property
    def case_id(self) -> int:
        return self.file.case.id

    @property
    def draft(self) -> bool:
        return self.file.authorisation is None


def prepare_report(
    desk: Desk,
    case_id: int,
    paper: str = "a4",
    *,
    short: bool = False,
    signer: "Signer | None" = None,
    progress: Progress = silent,
) -> PreparedReport:
    """The report shows the program's results, so making it logs them as shown."""
    from sigdesk.report.case import case_report, check_paper  # the typesetter is slow to load

    check_paper(paper)
    file = cases.read(desk, case_id)
    _check_material(desk, file, progress)
    warnings = []
    if not (desk.read_only or file.case.closed):
        warnings = _complete(desk, file, short, progress)
        find_twins(desk, case_id, progress=progress)
    record = _case_record(desk, case_id)
    pdf = case_report(record, paper, short=short, run=in_parallel, progress=progress)
    warnings = [*(each.text for each in record.file.concerns), *warnings, *pdf.warnings]
    report = PreparedReport(record.file, record.identifier, pdf.data, warnings)
    return signed(report, signer) if signer else report


def load_signer(path: Path, passphrase: str) -> "Signer":
    """The laboratory's certificate and key, from a PKCS #12 file."""
    from sigdesk.report import signing  # slow to load

    return signing.load_signer(path, passphrase)


def signed(report: PreparedReport, signer: "Signer") -> PreparedReport:
    from sigdesk.report.signing import sign

    return replace(report, pdf=sign(report.pdf, signer))


def export_report(desk: Desk, report: PreparedReport, path: Path, overwrite: bool = False) -> None:
    """Writes and logs it and, unless it is a draft, keeps it as issued."""
    closing.export_pdf(desk, report.file, report.identifier, report.pdf, path, overwrite)


def _check_material(desk: Desk, file: CaseFile, progress: Progress) -> None:
    if not file.items:
        raise SigDeskError(f"Case {file.case.details.number} has no questioned items to report on.")
    if max(len(file.pairs), len(file.items)) > MOST_RESULTS:
        raise SigDeskError(
            f"A report holds at most {MOST_RESULTS:,} results, and this case has more. Export its results "
            "table, or examine the items in several cases."
        )
    shown = {scan.sha256 for one in file.examinations for scan in one.basis.scans}
    shown |= {known.scan.sha256 for references in file.references.values() for known in references}
    shown |= {item.scan.sha256 for item in file.items}
    for done, fingerprint in enumerate(shown):
        progress(done, len(shown), "Checking the originals")
        desk.originals.verify(fingerprint)


def _complete(desk: Desk, file: CaseFile, short: bool, progress: Progress) -> list[str]:
    """Stores the findings that the leading ones' material lacks, and returns a warning for each failure.

    The default method is always among them, so that nobody can report only the method that suits them.
    """
    leaders = list(leading_by_pair(file.examinations).values())
    if file.authorisation:  # it covered the results as they stand, so none may be displaced
        leaders = [one for one in leaders if one.finding.method == DEFAULT_METHOD]
    seconds = SECOND_OPINIONS if not short and len(file.examined) <= MOST_WITH_SECOND_OPINIONS else ()
    wanted = [
        (each, one) for each in (DEFAULT_METHOD, *seconds) for one in leaders if each != one.finding.method
    ]
    warnings = []
    for done, (method, examination) in enumerate(wanted):
        progress(done, len(wanted), "Completing the findings")
        try:
            by_method(desk, examination, method)
        except SigDeskError as error:
            warnings.append(f"The report lacks a finding by {method}. {error}")
    return list(dict.fromkeys(warnings))


def _case_record(desk: Desk, case_id: int) -> CaseRecord:
    @cache
    def calibration(calibration_id: str) -> Calibration | None:
        with suppress(SigDeskError):
            return desk.calibrations.get(calibration_id)
        return None

    # Several signatures often share a page, which is slow to decode.
    @cached(LRUCache(8), key=lambda scan: (scan.sha256, scan.region.page), lock=Lock())
    def sheet(scan: Scan) -> Sheet | None:
        with suppress(NeedsPassword):
            return Sheet.of(viewing.document(desk, scan).page(scan.region.page).pixels)
        return None

    # In one transaction, so that no finding can slip in between being logged as shown and being read.
    with desk.database.reading() if desk.read_only else desk.database.writing():
        opinions.reveal(desk, cases.read(desk, case_id).examined, Shown.REPORT)
        head = desk.audit.head()
        if head is None:
            raise SigDeskError("The audit trail is missing; check the registry.")
        return CaseRecord(
            file=cases.read(desk, case_id),
            audit=cases.trail(desk, case_id),
            head=head,
            issued=datetime.now().astimezone(),
            signature=partial(viewing.signature, desk),
            picture=partial(viewing.picture, desk),
            sheet=sheet,
            deviation=partial(fitted.deviation, desk),
            calibration=calibration,
        )
