"""Opening, reading, describing and deleting cases, and the laboratory's details that they start with."""

from collections.abc import Mapping

from sigdesk.casework.desk import Desk
from sigdesk.casework.erasure import lost_opinions, warning
from sigdesk.casework.opinions import reveal
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.procedure import Shown
from sigdesk.registry.records import AuditEntry, Case, CaseDetails, Laboratory
from sigdesk.registry.table import merged
from sigdesk.words import counted


def all_cases(desk: Desk) -> list[Case]:
    """Newest first. One that fails its seal has only its id and `damage`."""
    return desk.cases.all()


def numbered(desk: Desk, number: str) -> Case | None:
    return desk.cases.numbered(number)


def read(desk: Desk, case_id: int) -> CaseFile:
    """Raises `Missing` for a deleted case, and `Altered` if any of its records fails its seal."""
    return desk.case_file(case_id)


def open_case(desk: Desk, number: str) -> Case:
    """A new one, with the laboratory's details."""
    with desk.database.writing():
        return desk.cases.add(desk.settings.laboratory().new_case(number))


def find_or_open(desk: Desk, number: str) -> Case:
    with desk.database.writing():
        return numbered(desk, number) or open_case(desk, number)


def start_draft(desk: Desk) -> Case:
    """A new one under a provisional number."""
    return desk.cases.add_draft()


def edit_details(
    desk: Desk, case_id: int, changes: Mapping[str, object], seen: CaseDetails | Case | None = None
) -> Case:
    """`changes` are by field of `CaseDetails`. Raises `Stale` if one of those is no longer as `seen`."""
    with desk.database.writing():
        before = desk.cases.get(case_id).details
        details = merged(before, changes, seen.details if isinstance(seen, Case) else seen, "The case's")
        case = desk.cases.update(case_id, details)
        if before.opinion_first and not details.opinion_first:
            reveal(desk, read(desk, case_id).examined, Shown.ASKED)
    return case


def bench_notes(desk: Desk, case_id: int) -> str:
    """Private: no report, bundle or audit entry holds them."""
    return desk.cases.bench_notes(case_id)


def save_bench_notes(desk: Desk, case_id: int, text: str, seen: str | None = None) -> str:
    desk.cases.set_bench_notes(case_id, text, seen)
    return text


def laboratory(desk: Desk) -> Laboratory:
    return desk.settings.laboratory()


def edit_laboratory(desk: Desk, changes: Mapping[str, object], seen: Laboratory | None = None) -> Laboratory:
    """For the cases opened from now on."""
    with desk.database.writing():
        changed = merged(laboratory(desk), changes, seen, "The laboratory's")
        desk.settings.set_laboratory(changed)
    return changed


def deletion_warning(desk: Desk, case_id: int) -> str:
    """The question to ask first, naming the opinions and reports that would go."""
    file = read(desk, case_id)
    issued = [report.identifier for report in file.reports if not report.draft]
    drafts = len(file.reports) - len(issued)
    return warning(
        desk,
        f"Erase case {file.case.details.number} and {counted(len(file.items), 'questioned item')}?",
        lost_opinions(file, file.items),
        f"It also erases {counted(len(issued), 'issued report')}: {', '.join(issued)}." if issued else "",
        f"The record of {counted(drafts, 'draft report')} goes too." if drafts else "",
        "The case is closed, and must be reopened first." if file.case.closed else "",
    )


def delete(desk: Desk, case_id: int) -> None:
    desk.cases.delete(case_id)


def trail(desk: Desk, case_id: int | None = None) -> list[AuditEntry]:
    """Oldest first: all of it, or a case's with its writers'. It holds no result that is still hidden."""
    return desk.audit.entries(case_id)


def head(desk: Desk) -> AuditEntry | None:
    return desk.audit.head()
