"""Every finding of the case, against every writer, in a sortable table."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from sigdesk.casework.desk import Desk
from sigdesk.findings.wording import format_lr
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.commands.examining import reproduce_finding
from sigdesk.gui.controls.table import Ranked, Row, Table
from sigdesk.gui.controls.widgets import button, column, label, push, row
from sigdesk.gui.pages.audit import local_time
from sigdesk.gui.pages.case import NO_CASE
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.views import View
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.registry.records import Examination, Item

_HEADINGS = (
    "Item",
    "File",
    "Writer",
    "Method",
    "Verdict",
    "LR",
    "References",
    "Made",
    "Your opinion",
    "Remarks",
)
Listed = tuple[list[Examination], list[Row]]


class ResultsPage(Pane[Listed]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._listed: list[Examination] = []
        self.table = Table("Findings", _HEADINGS)
        self.table.opened.connect(self._open)
        self.table.chosen.connect(self._describe)
        self.everything = QCheckBox("Include other methods and outdated findings")
        self.everything.toggled.connect(lambda _: self.sync())
        self.detail = label(role="muted", wrap=True)
        self.reproduce = button(
            "Reproduce", lambda: reproduce_finding(session, self._listed[self.table.current or 0])
        )
        top = row(self.everything, None, self.reproduce, push(actions.renew), push(actions.table))
        self.setLayout(column(top, self.table, self.detail, margin=6, grow=self.table))

    def request(self, state: State) -> Request[Listed] | str:
        if not state.case:
            return NO_CASE
        tuning = (state.items, state.examinations, self.everything.isChecked())
        return Request(_listed, (state.case.id,), tuning, depends=state.revision)

    def present(self, content: Listed) -> None:
        before = self._listed[self.table.current].id if self.table.current is not None else 0
        self._listed, rows = content
        if not rows:
            self.empty("There are no findings in this case yet.")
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
        used = ", ".join(reference.label for reference in found.basis.references)
        self.detail.setText(
            f"{found.finding.statement}\nMade by {found.made_by} from {used} with SigDesk "
            f"{found.finding.recipe.program}, {versions}. Double-click a row to see its item on the bench."
        )

    def _open(self, position: int) -> None:
        found = self._listed[position]
        self.session.select(
            item_id=found.item_id, writer_id=found.writer_id, method=found.finding.method, reference_id=0
        )
        self.session.go(View.EXAMINATION)


def _listed(
    desk: Desk, case_id: int, items: Sequence[Item], examinations: Sequence[Examination], everything: bool
) -> Listed:
    by_id = {item.id: item for item in items}
    opinions = {(each.item_id, each.writer_id): each.conclusion for each in desk.opinions.of(case_id)}
    # The leading finding of each item and writer: by the default method, and up to date, if there is one.
    ranked = sorted(examinations, key=lambda each: (each.finding.method == DEFAULT_METHOD, not each.outdated))
    leading = {(each.item_id, each.writer_id): each for each in ranked}
    listed = sorted(
        examinations if everything else leading.values(), key=lambda each: (each.item_id, each.id)
    )

    def cells(found: Examination) -> Row:
        item, finding = by_id[found.item_id], found.finding
        twins = ", ".join(by_id[twin].label for twin in item.twins if twin in by_id)
        return (
            Ranked(item.label, item.number),
            item.scan.name,
            found.writer_name,
            finding.method,
            found.headline,
            Ranked("none" if finding.reason else format_lr(finding.log10_lr), finding.log10_lr),
            Ranked(str(finding.references), finding.references),
            local_time(found.made),
            opinions.get((item.id, found.writer_id)) or "",
            " ".join(filter(None, (found.outdated, twins and f"Superimposes on {twins}.", finding.reason))),
        )

    return listed, [cells(found) for found in listed]
