"""The open case's heading and its pages."""

from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QWidget

from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import Line, column, label, push, row
from sigdesk.gui.examination.page import ExaminationPage
from sigdesk.gui.pages.audit import AuditPage
from sigdesk.gui.pages.case import CasePage
from sigdesk.gui.pages.exhibits import ExhibitsPage
from sigdesk.gui.pages.groups import GroupsPage
from sigdesk.gui.pages.overview import OverviewPage
from sigdesk.gui.pages.references import ReferencesPage
from sigdesk.gui.pages.results import ResultsPage
from sigdesk.gui.pages.review import ReviewPage
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.tabs import Tabs
from sigdesk.gui.session.views import PAGES, View

_PAGES = {
    View.EXAMINATION: ExaminationPage,
    View.RESULTS: ResultsPage,
    View.REFERENCES: ReferencesPage,
    View.CASE: CasePage,
    View.EXHIBITS: ExhibitsPage,
    View.GROUPS: GroupsPage,
    View.OVERVIEW: OverviewPage,
    View.REVIEW: ReviewPage,
    View.AUDIT: AuditPage,
}


class Workspace(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.title = Line(role="title")
        self.standing = label(role="warning")
        self.pages = Tabs(session, "Pages", {view: partial(_PAGES[view], session, actions) for view in PAGES})
        self.pages.build(View.EXAMINATION)
        heading = row(self.title, self.standing, push(actions.report, primary=True), grow=self.title)
        self.setLayout(column(heading, self.pages, spacing=0))
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        case = self._session.state.case
        self.standing.setText(_standing(self._session.state))
        self.title.setText(
            "  ·  ".join(filter(None, (case.details.number, case.details.title))) if case else "No case open"
        )


def _standing(state: State) -> str:
    """Whatever makes this case behave otherwise than usual."""
    case, marks = state.case, ["Read-only"] * state.read_only
    if case:
        marks += ["Closed"] * case.closed + ["Opinion first"] * case.details.opinion_first
        if state.reviewer or case.for_review:
            marks.append(
                f"Reviewing as {shorten(state.reviewer, 40)}" if state.reviewer else "For blind review"
            )
    return "  ·  ".join(marks)
