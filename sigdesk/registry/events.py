"""What happens to a case as a whole: authorising, closing, reopening, and the reports made of it."""

from dataclasses import replace

from sigdesk.errors import SigDeskError
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.procedure import Event, IssuedReport
from sigdesk.registry.table import Table


class Events(Table):
    def of(self, case_id: int) -> list[Event]:
        """Oldest first."""
        return self._records(Event, "events", case_id)

    def add(self, case_id: int, event: Event, what: str) -> None:
        with self._database.writing():
            self._database.insert("events", case_id, encode(event))
            self._audit.record(what, case_id=case_id)


class Reports(Table):
    def of(self, case_id: int) -> list[IssuedReport]:
        """Oldest first, drafts included."""
        rows = self._seals.rows("reports", case_id)
        return [replace(decode(IssuedReport, row[-1]), id=row[0]) for row in rows]

    def keep(self, case_id: int, report: IssuedReport, pdf: bytes) -> int:
        """Returns its id. The caller's entry for the export seals it."""
        with self._database.writing():
            if not report.draft:
                self._registry.originals.add(pdf)
            return self._database.insert(
                "reports", case_id, None if report.draft else report.sha256, encode(report)
            )

    def forget(self, report_id: int) -> None:
        """For a report whose file could not be written. The caller's entry seals its absence."""
        self._database.run("DELETE FROM reports WHERE id = ?", report_id)
        self._registry.originals.erase_unused()

    def pdf(self, report_id: int) -> bytes:
        with self._database.reading():
            report = decode(IssuedReport, self._row("reports", report_id, "report")[-1])
            if report.draft:
                raise SigDeskError(
                    f"Report {report.identifier} was a draft, and only issued reports are kept."
                )
            return self._registry.originals.read(report.sha256)
