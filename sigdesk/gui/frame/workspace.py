"""The open case's heading and its pages."""

from functools import partial

from PySide6.QtWidgets import QWidget

from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import Line, column, push, row
from sigdesk.gui.examination.page import ExaminationPage
from sigdesk.gui.pages.audit import AuditPage
from sigdesk.gui.pages.case import CasePage
from sigdesk.gui.pages.references import ReferencesPage
from sigdesk.gui.pages.results import ResultsPage
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.tabs import Tabs
from sigdesk.gui.session.views import PAGES, View

_PAGES = {
    View.EXAMINATION: ExaminationPage,
    View.RESULTS: ResultsPage,
    View.REFERENCES: ReferencesPage,
    View.CASE: CasePage,
    View.AUDIT: AuditPage,
}


class Workspace(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.title = Line(role="title")
        self.pages = Tabs(session, "Pages", {view: partial(_PAGES[view], session, actions) for view in PAGES})
        self.pages.build(View.EXAMINATION)
        heading = row(self.title, push(actions.report, primary=True), grow=self.title)
        self.setLayout(column(heading, self.pages, spacing=0))
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        case = self._session.state.case
        self.title.setText(
            "  ·  ".join(filter(None, (case.details.number, case.details.title))) if case else "No case open"
        )
