"""The audit trail of the open case, or of the whole registry."""

from datetime import datetime

from PySide6.QtWidgets import QCheckBox

from sigdesk.casework.desk import Desk
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.table import Ranked, Row, Table
from sigdesk.gui.controls.widgets import column, label, push, row
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State

Trail = tuple[list[Row], str]


def local_time(utc: str) -> str:
    return f"{datetime.fromisoformat(utc).astimezone():%Y-%m-%d %H:%M}"


class AuditPage(Pane[Trail]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self.table = Table("Audit trail", ("Entry", "When", "Who", "What"))
        self.whole = QCheckBox("Whole registry")
        self.whole.toggled.connect(lambda _: self.sync())
        self.head = label(role="muted", wrap=True)
        top = row(self.whole, None, push(actions.check), push(actions.back_up), push(actions.bundle))
        self.setLayout(column(top, self.table, self.head, margin=6, grow=self.table))

    def request(self, state: State) -> Request[Trail] | str:
        self.whole.setEnabled(state.case is not None)
        case_id = state.case.id if state.case and not self.whole.isChecked() else None
        return Request(_trail, (case_id,), depends=state.revision)

    def present(self, content: Trail) -> None:
        self.table.fill(content[0])
        self.head.setText(content[1])

    def empty(self, message: str) -> None:
        self.present(([], message))


def _trail(desk: Desk, case_id: int | None) -> Trail:
    entries, head = reversed(desk.audit.entries(case_id)), desk.audit.head()
    rows: list[Row] = [
        (Ranked(str(each.number), each.number), local_time(each.when), each.who, each.what)
        for each in entries
    ]
    return (
        rows,
        f"Head of the chain: entry {head.number}, SHA-256 {head.hash}"
        if head
        else "Nothing has happened yet.",
    )
