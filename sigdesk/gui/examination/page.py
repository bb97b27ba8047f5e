"""The main page: the two drop areas, the verdict, the bench and the plots."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from sigdesk.gui.bench.chart import ComparisonChart, Measurements
from sigdesk.gui.bench.deviation import DeviationPane
from sigdesk.gui.bench.light_table import LightTable
from sigdesk.gui.bench.side_by_side import SideBySide
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.widgets import column, panel, row, tool
from sigdesk.gui.examination.banner import Banner
from sigdesk.gui.examination.guide import Guide
from sigdesk.gui.examination.opinion import OpinionPane
from sigdesk.gui.examination.trays import QuestionedTray, ReferenceTray
from sigdesk.gui.examination.worksheet import WorksheetPane
from sigdesk.gui.plots.score import ScorePane, SecondOpinionsPane
from sigdesk.gui.plots.texture import RunLengthPane, TemplatePane
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.tabs import Tabs
from sigdesk.gui.session.views import BENCH, INSPECTOR, METHOD_PLOTS, View


def _tabs(session: Session, name: str, views: Sequence[View]) -> Tabs:
    return Tabs(session, name, {view: partial(_CONTENTS[view], session) for view in views})


def _other_methods(session: Session) -> Tabs:
    tabs = _tabs(session, "Plots of the other methods", METHOD_PLOTS)
    # The histogram's bins light pixels on that view.
    tabs.currentChanged.connect(lambda _: session.go(View.SIDE_BY_SIDE) if tabs.front is View.HOT else None)
    return tabs


_CONTENTS: dict[View, Callable[[Session], QWidget]] = {
    View.SIDE_BY_SIDE: SideBySide,
    View.LIGHT_TABLE: LightTable,
    View.DEVIATION: DeviationPane,
    View.CHART: ComparisonChart,
    View.MEASUREMENTS: Measurements,
    View.SCORE: ScorePane,
    View.OTHER_METHODS: _other_methods,
    View.SECOND_OPINIONS: SecondOpinionsPane,
    View.RUN_LENGTHS: RunLengthPane,
    View.HOT: TemplatePane,
    View.WORKSHEET: WorksheetPane,
    View.OPINION: OpinionPane,
}


class ExaminationPage(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._stage: object = None
        self.references, self.questioned = ReferenceTray(session, actions), QuestionedTray(session, actions)
        self.banner, self.guide = Banner(session, actions), Guide(session, actions)
        self.bench = _tabs(session, "Bench", BENCH)
        self.inspector = _tabs(session, "Plots and opinion", INSPECTOR)
        split = QSplitter(handleWidth=8)
        split.setObjectName("bench")
        beside = panel(column(self.inspector, margin=1), "card")
        split.addWidget(panel(column(self.bench, margin=1), "card"))
        split.addWidget(beside)
        self.bench.setCornerWidget(panel(row(tool(actions.enlarge), margin=2)))
        actions.enlarge.toggled.connect(beside.setHidden)
        session.navigated.connect(
            lambda view: actions.enlarge.setChecked(False) if set(view.path) & set(INSPECTOR) else None
        )
        split.setStretchFactor(0, 5)
        split.setStretchFactor(1, 2)
        split.setSizes([700, 430])
        self._body = QStackedWidget()
        self._body.addWidget(self.guide)
        self._body.addWidget(panel(column(self.banner, split, grow=split)))
        trays = row(self.questioned, self.references)
        trays.setStretch(0, 2)
        trays.setStretch(1, 3)
        layout = column(trays, self._body, grow=self._body)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        state = self._session.state
        self._body.setCurrentIndex(bool(state.items or state.references))
        # While a result is hidden the plots are empty, so the examiner's own work comes forward.
        stage = (state.pair, state.alone, state.hidden)
        if stage != self._stage and state.hidden and self.inspector.front in (View.SCORE, View.OTHER_METHODS):
            self.inspector.setCurrentIndex(INSPECTOR.index(View.WORKSHEET))
        self._stage = stage
