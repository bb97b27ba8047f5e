"""The registry's cases and writers, searchable."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit

from sigdesk.casework import cases, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Case
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.search_list import SearchList
from sigdesk.gui.controls.widgets import column, context_menu, label, named, row, tool
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View

Listing = tuple[dict[int, str], dict[int, str]]


class Sidebar(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._revision = session, -1
        self.setProperty("role", "sidebar")
        self.setMinimumWidth(160)
        self.search = named(
            QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search cases and writers"
        )
        self.cases, self.writers = SearchList("Cases"), SearchList("Writers")
        self.cases.chosen.connect(session.open_case)
        self.writers.chosen.connect(self._open_writer)
        layout = column(self.search, margin=8)
        self._add(layout, self.cases, actions.new_case, (actions.leave_case, actions.delete_case))
        self._add(layout, self.writers, actions.new_writer, (actions.rename_writer, actions.delete_writer))
        layout.addWidget(tool(actions.validation, text=True))
        self.setLayout(layout)
        actions.search.triggered.connect(lambda: actions.enlarge.setChecked(False))
        actions.search.triggered.connect(lambda: self.search.setFocus())
        actions.enlarge.toggled.connect(self.setHidden)
        session.changed.connect(self._follow)

    def _add(self, layout: QBoxLayout, names: SearchList, add: QAction, menu: Sequence[QAction]) -> None:
        names.setProperty("role", "bare")
        names.clicked.connect(lambda _: self._session.go(View.CASEWORK))
        context_menu(names, menu)
        self.search.textChanged.connect(names.search)
        layout.addLayout(
            column(row(label(names.accessibleName(), "section"), None, tool(add)), names, spacing=0), 1
        )

    def _open_writer(self, writer_id: int) -> None:
        self._session.select(writer_id=writer_id, reference_id=0)

    def _follow(self) -> None:
        session = self._session
        self.cases.mark(session.focus.case_id)
        self.writers.mark(session.focus.writer_id)
        if session.state.revision != self._revision:
            self._revision = session.state.revision
            session.jobs.read(self, lambda: _listing(session.desk), self._fill, lane=Lane.LISTS)

    def _fill(self, listing: Listing) -> None:
        self.cases.fill(listing[0])
        self.writers.fill(listing[1])


def _listing(desk: Desk) -> Listing:
    listed = {case.id: _case_name(case) for case in cases.all_cases(desk)}
    return listed, {
        writer.id: f"{writer.name}  ({'damaged' if writer.damage else writer.references})"
        for writer in writers.all_writers(desk)
    }


def _case_name(case: Case) -> str:
    mark = "(damaged)" if case.damage else "(closed)" if case.closed else ""
    return "  ".join(filter(None, (case.details.number, mark, case.details.title)))
