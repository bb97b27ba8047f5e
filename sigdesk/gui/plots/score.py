"""A finding's score against its threshold, with the error rates measured for its method."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.examination import second_opinions
from sigdesk.casework.records import Examination
from sigdesk.gui.controls.rates import Rates
from sigdesk.gui.controls.widgets import column, label, scrolling
from sigdesk.gui.plots.chart import ChartView
from sigdesk.gui.session.follow_up import Once
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import HIDDEN, State
from sigdesk.methods.verifier import DEFAULT_METHOD, SECOND_OPINIONS
from sigdesk.plots.chart import Chart
from sigdesk.plots.score import score_chart

NO_FINDING = "There is no finding to show yet."


@dataclass(frozen=True)
class Scored:
    examination: Examination
    chart: Chart


def scored(desk: Desk, examination: Examination) -> Scored:
    finding = examination.finding
    calibration = viewing.calibration(desk, finding.calibration_id)
    chart = score_chart(finding, calibration.curve_of(finding), examination.reference_scores)
    return Scored(examination, chart)


class ScoreView(QWidget):
    def __init__(self, name: str, *remarks: QWidget) -> None:
        """`remarks` go between the plot and the error rates."""
        super().__init__()
        self.heading = label(role="heading", wrap=True)
        self.chart = ChartView(name)
        self.chart.plot.setMinimumHeight(160)
        self.rates = Rates()
        self.setLayout(column(self.heading, self.chart, *remarks, self.rates, spacing=4, grow=self.chart))

    def present(self, heading: str, content: Scored | None = None) -> None:
        self.heading.setText(heading)
        self.chart.present(content.chart if content else None)
        finding = content and content.examination.finding
        if finding and finding.has_ratio:
            self.rates.present(finding.rates, finding.unmeasured)
        else:
            self.rates.present()


class ScorePane(Pane[Scored]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.notes = label(role="warning", wrap=True)
        self.usage = label(wrap=True)
        self.view = ScoreView("Score against the threshold", self.usage, self.notes)
        self.setLayout(column(scrolling(column(self.view, margin=8), "Score")))

    def request(self, state: State) -> Request[Scored] | str:
        return Request(scored, (state.examination,)) if state.examination else _why_none(state)

    def present(self, content: Scored) -> None:
        finding = content.examination.finding
        numbers = f"Score {finding.score:.2f} against a threshold of {finding.threshold:.2f}"
        self.view.present(numbers if finding.has_ratio else "No score is given for this item", content)
        self.usage.setText(content.examination.usage)
        self.notes.setText("\n".join(content.examination.notes))
        self.notes.setVisible(bool(content.examination.notes))

    def empty(self, message: str) -> None:
        self.view.present(message)
        self.usage.clear()
        self.notes.hide()


class SecondOpinionsPane(Pane[list[Scored]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._working_out = Once(session, Lane.FOLLOW_UP)
        self.views = [ScoreView(f"Score of {method}") for method in SECOND_OPINIONS]
        self.summary = label(wrap=True)
        caution = label("They are never combined with the default method's result.", "muted", wrap=True)
        parts = column(self.summary, caution, *self.views, None, margin=8)
        self.setLayout(column(scrolling(parts, "Second opinions")))

    def request(self, state: State) -> Request[list[Scored]] | str:
        first, *others = (state.leading(state.item, method) for method in (DEFAULT_METHOD, *SECOND_OPINIONS))
        wanting = not all(each and each.is_current for each in others)
        coming = first and first.is_current and wanting and not state.locked
        if first and coming:
            # Only on being looked at: their libraries take more memory than all the rest of an examination.
            self._working_out.run(first, partial(second_opinions, self.session.desk, first))
        if found := tuple(filter(None, others)):
            return Request(_each_scored, found)
        return "Second opinions are being worked out…" if coming else _why_none(state)

    def present(self, content: list[Scored]) -> None:
        lines = []
        for view, each in zip(self.views, content, strict=False):
            finding, earlier = each.examination.finding, _mark(each.examination)
            lines.append(f"{finding.method}{earlier}: {finding.statement}")
            view.present(f"{finding.method}{earlier}: {each.examination.headline}", each)
            view.show()
        self.summary.setText("\n".join(lines))

    def empty(self, message: str) -> None:
        self.summary.setText(message)
        for view in self.views:
            view.hide()


def _mark(examination: Examination) -> str:
    return "".join(f" ({each.mark.lower()})" for each in examination.drawbacks[:1])


def _why_none(state: State) -> str:
    return HIDDEN if state.hidden else NO_FINDING


def _each_scored(desk: Desk, *examinations: Examination) -> list[Scored]:
    return [scored(desk, examination) for examination in examinations]
