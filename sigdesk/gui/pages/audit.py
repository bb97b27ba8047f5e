"""The audit trail of the open case, or of the whole registry."""

from PySide6.QtWidgets import QCheckBox

from sigdesk.casework import cases
from sigdesk.casework.desk import Desk
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.table import Cell, Row, Table
from sigdesk.gui.controls.times import local_time
from sigdesk.gui.controls.widgets import column, label, push, row
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

Trail = tuple[list[Row], str]


class AuditPage(Pane[Trail]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._rows: list[Row] = []
        self.table = Table("Audit trail", ("Entry", "When", "Who", "What"))
        self.whole = QCheckBox("Whole registry")
        self.whole.toggled.connect(lambda _: self.sync())
        self.head, self.entry = label(role="muted", wrap=True), label(wrap=True)
        self.table.chosen.connect(lambda position: self.entry.setText(str(self._rows[position][-1])))
        top = row(self.whole, None, push(actions.check), push(actions.back_up))
        self.setLayout(column(top, self.table, self.entry, self.head, margin=6, grow=self.table))

    def request(self, state: State) -> Request[Trail] | str:
        self.whole.setEnabled(state.case is not None)
        case_id = state.case.id if state.case and not self.whole.isChecked() else None
        return Request(_trail, (case_id,), depends=state.revision)

    def present(self, content: Trail) -> None:
        self._rows = content[0]
        self.table.fill(self._rows)
        self.entry.setText("" if self.table.current is None else self.entry.text())
        self.head.setText(content[1])

    def empty(self, message: str) -> None:
        self.present(([], message))


def _trail(desk: Desk, case_id: int | None) -> Trail:
    entries, head = reversed(cases.trail(desk, case_id)), cases.head(desk)
    rows: list[Row] = [
        (Cell(str(each.number), each.number), local_time(each.when), each.who, each.what) for each in entries
    ]
    return (
        rows,
        f"Head of the chain: entry {head.number}, SHA-256 {head.hash}"
        if head
        else "Nothing has happened yet.",
    )
