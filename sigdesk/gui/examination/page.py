"""The main page: the two drop areas, the verdict, the bench and the plots."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from sigdesk.gui.bench.chart import ComparisonChart, Measurements
from sigdesk.gui.bench.deviation import DeviationPane
from sigdesk.gui.bench.light_table import LightTable
from sigdesk.gui.bench.side_by_side import SideBySide
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.tabs import Tabs
from sigdesk.gui.controls.widgets import column, panel, row, tool
from sigdesk.gui.examination.banner import Banner
from sigdesk.gui.examination.guide import Guide
from sigdesk.gui.examination.opinion import OpinionPane
from sigdesk.gui.examination.trays import QuestionedTray, ReferenceTray
from sigdesk.gui.plots.score import ScorePane, SecondOpinionsPane
from sigdesk.gui.plots.texture import RunLengthPane, TemplatePane
from sigdesk.gui.session.session import Session

Views = dict[str, Callable[[Session], QWidget]]
BENCH: Views = {
    "Side by side": SideBySide,
    "Light table": LightTable,
    "Deviation map": DeviationPane,
    "Chart": ComparisonChart,
    "Measurements": Measurements,
}
INSPECTOR: Views = {
    "Score": ScorePane,
    "Second opinions": SecondOpinionsPane,
    "Run-lengths": RunLengthPane,
    "HOT": TemplatePane,
    "Your opinion": OpinionPane,
}


class ExaminationPage(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self.references, self.questioned = ReferenceTray(session, actions), QuestionedTray(session, actions)
        self.banner, self.guide = Banner(session, actions), Guide(session, actions)
        self.bench, self.inspector = (
            Tabs(session, name, {title: partial(view, session) for title, view in views.items()})
            for name, views in (("Bench", BENCH), ("Plots and opinion", INSPECTOR))
        )
        self.inspector.currentChanged.connect(self._light_up)
        split = QSplitter(handleWidth=8)
        split.setObjectName("bench")
        beside = panel(column(self.inspector, margin=1), "card")
        split.addWidget(panel(column(self.bench, margin=1), "card"))
        split.addWidget(beside)
        self.bench.setCornerWidget(panel(row(tool(actions.enlarge), margin=2)))
        actions.enlarge.toggled.connect(beside.setHidden)
        session.went.connect(lambda name: actions.enlarge.setChecked(False) if name in INSPECTOR else None)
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

    def _light_up(self) -> None:
        if self.inspector.front == "HOT":  # its bins light pixels there
            self._session.went.emit("Side by side")
