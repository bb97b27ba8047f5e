"""Authorising a case's report, keeping those that are issued, and closing and reopening the case."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from sigdesk.casework.custody import exported
from sigdesk.casework.desk import Desk
from sigdesk.casework.files import FileKind
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.chain import now, user
from sigdesk.registry.dates import impossibility, is_after
from sigdesk.registry.names import tidy_name
from sigdesk.registry.procedure import Concern, Event, EventKind, IssuedReport
from sigdesk.registry.summary import fingerprint


class Unsettled(SigDeskError):
    def __init__(self, number: str, concerns: Sequence[Concern]) -> None:
        super().__init__(f"Case {number} was not closed. {' '.join(one.text for one in concerns)}")
        self.concerns = concerns


def authorise(desk: Desk, case_id: int, name: str, on: str = "") -> Event:
    """Reports stop being drafts, until the case next changes. `on` is a date, by default today's.

    The concerns that stand are recorded with it, so show them first.
    """
    name, on = tidy_name(name, "The name of whoever authorises"), on.strip() or date.today().isoformat()
    with desk.database.writing():
        file = desk.case_file(case_id)
        early = is_after(file.case.details.examined_on, on) and "that is before the examination"
        if why := impossibility(on) or early:
            raise SigDeskError(f"The report cannot be authorised on {on}: {why}.")
        standing = tuple(one.text for one in file.concerns)
        event = Event(EventKind.AUTHORISED, now(), user(), name, on, standing, fingerprint(file.summary))
        desk.events.add(case_id, event, _despite(f"Report authorised by {name} on {on}", standing))
    return event


def close(desk: Desk, case_id: int, override: bool = False, *, progress: Progress = silent) -> Event:
    """Locks the case. Raises `Unsettled` if it has concerns; with `override` they are recorded instead."""
    from sigdesk.casework.leads import find_twins

    find_twins(desk, case_id, progress=progress)  # a closed case could no longer record a copy alarm
    with desk.database.writing():
        file = desk.case_file(case_id)
        number = file.case.details.number
        if file.case.closed:
            raise SigDeskError(f"Case {number} is already closed.")
        if file.concerns and not override:
            raise Unsettled(number, file.concerns)
        event = Event(EventKind.CLOSED, now(), user(), overridden=tuple(one.text for one in file.concerns))
        desk.events.add(case_id, event, _despite(f"Closed case {number}", event.overridden))
    return event


def reopen(desk: Desk, case_id: int, reason: str) -> Event:
    """Any authorisation lapses, and the next report says what it replaces."""
    if not reason.strip():
        raise SigDeskError("Give a reason for reopening the case; the next report prints it.")
    with desk.database.writing():
        case = desk.cases.get(case_id)
        if not case.closed:
            raise SigDeskError(f"Case {case.details.number} is not closed.")
        event = Event(EventKind.REOPENED, now(), user(), text=reason.strip())
        desk.events.add(case_id, event, f"Reopened case {case.details.number}: {event.text}")
    return event


def export_pdf(
    desk: Desk, file: CaseFile, identifier: str, pdf: bytes, path: Path, overwrite: bool = False
) -> None:
    """Writes a report that was made from `file`, and records it. Unless it is a draft, it is also kept."""
    case_id, draft = file.case.id, file.authorisation is None

    def keep(sha256: str) -> None:
        if not draft and desk.case_file(case_id).authorisation != file.authorisation:
            raise SigDeskError("The case has changed since this report was made, so make it again.")
        reopenings = sum(event.kind is EventKind.REOPENED for event in file.events)
        report = IssuedReport(identifier, now(), user(), sha256, draft, file.summary, reopenings)
        kept.append(desk.reports.keep(case_id, report, pdf))

    kept: list[int] = []
    what = f"{'draft ' * draft}report {identifier}"
    with exported(
        desk, what, case_id, path, overwrite, [FileKind.REPORT], keep, lambda: desk.reports.forget(kept[0])
    ) as partial:
        partial.write_bytes(pdf)


def issued_pdf(desk: Desk, report_id: int) -> bytes:
    """Byte for byte as it was issued."""
    return desk.reports.pdf(report_id)


def copy_issued(desk: Desk, case_id: int, report: IssuedReport, path: Path, overwrite: bool = False) -> None:
    """Writes a further copy of an issued report."""
    pdf, what = issued_pdf(desk, report.id), f"a copy of report {report.identifier}"
    with exported(desk, what, case_id, path, overwrite, [FileKind.REPORT]) as partial:
        partial.write_bytes(pdf)


def _despite(what: str, concerns: Sequence[str]) -> str:
    return f"{what}, overriding these warnings: {' '.join(concerns)}" if concerns else what
