"""Every finding of the case, against every writer, in a sortable table."""

from PySide6.QtWidgets import QCheckBox

from sigdesk.casework.desk import Desk
from sigdesk.casework.records import CaseFile, Examination
from sigdesk.findings.wording import format_lr, superimposed
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.commands.examining import reproduce_finding
from sigdesk.gui.controls.table import Cell, Row, Table
from sigdesk.gui.controls.times import local_time
from sigdesk.gui.controls.widgets import button, column, label, push, row
from sigdesk.gui.pages.messages import NO_CASE
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.views import View
from sigdesk.words import counted

_HEADINGS = (
    "Item",
    "Writer",
    "Verdict",
    "LR",
    "Your opinion",
    "Remarks",
    "Method",
    "File",
    "Made",
)
Listed = tuple[list[Examination], list[Row], int]
"""Findings, their rows, and how many pairs' results are hidden."""


class ResultsPage(Pane[Listed]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._listed: list[Examination] = []
        self.table = Table("Findings", _HEADINGS)
        self.table.opened.connect(self._open)
        self.table.chosen.connect(self._describe)
        self.everything = QCheckBox("Include other methods and outdated findings")
        self.everything.toggled.connect(lambda _: self.sync())
        self.withheld = label(role="warning")
        self.detail = label(role="muted", wrap=True)
        self.reproduce = button(
            "Reproduce", lambda: reproduce_finding(session, self._listed[self.table.current or 0])
        )
        top = row(
            self.everything, self.withheld, None, self.reproduce, push(actions.renew), push(actions.table)
        )
        self.setLayout(column(top, self.table, self.detail, margin=6, grow=self.table))

    def request(self, state: State) -> Request[Listed] | str:
        if not state.file:
            return NO_CASE
        return Request(
            _listed, (state.file.case.id,), (state.file, state.reviewer, self.everything.isChecked())
        )

    def present(self, content: Listed) -> None:
        before = self._listed[self.table.current].id if self.table.current is not None else 0
        self._listed, rows, hidden = content
        self.withheld.setText(f"{counted(hidden, 'result')} hidden until your opinion." if hidden else "")
        if not rows:
            self.empty("" if hidden else "There are no findings in this case yet.")
            return
        position = next((n for n, each in enumerate(self._listed) if each.id == before), 0)
        self.table.fill(rows, position)
        self.reproduce.setEnabled(True)
        self._describe(position)

    def empty(self, message: str) -> None:
        self.table.fill([])
        self.reproduce.setEnabled(False)
        self.detail.setText(message)

    def _describe(self, position: int) -> None:
        found = self._listed[position]
        versions = f"model {found.finding.model_version}, calibration {found.finding.calibration_id}"
        remarks = " ".join([*(each.sentence for each in found.drawbacks), found.usage])
        self.detail.setText(
            f"{found.finding.statement}\n{remarks}\nMade by {found.made_by} with SigDesk "
            f"{found.finding.recipe.program}, {versions}. Double-click a row to see its item on the bench."
        )

    def _open(self, position: int) -> None:
        found = self._listed[position]
        self.session.open_pair((found.item_id, found.writer_id), found.finding.method)
        self.session.go(View.EXAMINATION)


def _listed(desk: Desk, case_id: int, file: CaseFile, reviewer: str, everything: bool) -> Listed:
    hidden = {pair for pair in file.examined if file.hidden(*pair)}
    findings = (
        file.examinations if everything else filter(None, (file.leading(*pair) for pair in file.examined))
    )
    shown = (each for each in findings if (each.item_id, each.writer_id) not in hidden)
    listed = sorted(shown, key=lambda each: (each.item_id, each.id))

    def cells(found: Examination) -> Row:
        item, finding = file.item(found.item_id), found.finding
        twins = ", ".join(file.item(twin).label for twin in item.twins)
        opinion = file.opinion(item.id, found.writer_id, reviewer)
        remarks = (*found.drawbacks, *finding.reservations, *([superimposed(twins)] if twins else []))
        return (
            Cell(item.label, item.number),
            found.writer_name,
            found.headline,
            Cell(format_lr(finding.log10_lr) if finding.has_ratio else "none", finding.log10_lr),
            Cell(f"{opinion.conclusion} (stale)", tone="warning")
            if opinion.conclusion and opinion.stale
            else opinion.conclusion or "",
            Cell("; ".join(each.mark for each in remarks if each.mark), tone="warning"),
            finding.method,
            item.scan.name,
            local_time(found.made),
        )

    return listed, [cells(found) for found in listed], len(hidden)
