"""Blind review, disagreements, authorising, closing, and the reports issued."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QFrame

from sigdesk.casework.desk import Desk
from sigdesk.casework.records import CaseFile, Disagreement, IssuedReport, Opinion
from sigdesk.gui.commands import exporting, reviewing
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.fields import TextBox
from sigdesk.gui.controls.table import Cell, Row, Selecting, Table
from sigdesk.gui.controls.times import local_time
from sigdesk.gui.controls.widgets import Part, button, column, label, named, panel, push, row
from sigdesk.gui.pages.messages import NO_CASE
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.views import View
from sigdesk.words import counted

_FOR_REVIEWER = (
    "This case was sent to you for blind review. Give your own opinions, then return them to the examiner."
)
_UNREVIEWED = (
    "No review yet. Send a blind bundle to a second examiner, and import the bundle that comes back."
)


@dataclass(frozen=True)
class _ReviewState:
    summary: str = ""
    reviews: Sequence[Opinion] = ()
    rows: Sequence[Row] = ()
    disputed: Collection[int] = ()
    """Positions in `reviews`."""
    status: str = ""
    concerns: str = ""
    reports: Sequence[IssuedReport] = ()


class ReviewPage(Pane[_ReviewState]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._shown = _ReviewState()
        self.summary, self.status = label(wrap=True), label(wrap=True)
        self.table = Table("Reviews", ("Item", "Writer", "Examiner", "Reviewer", "Agreement"), Selecting.ROWS)
        self.table.reselected.connect(self._selected)
        self.table.opened.connect(self._open)
        self.reasons, self.concerns = named(TextBox(), "Reasons of both"), named(TextBox(), "To settle")
        for box in (self.reasons, self.concerns):
            box.setReadOnly(True)
        self.reasons.setMaximumHeight(7 * self.fontMetrics().height())
        self.reports = Table("Issued reports", ("Report", "Issued"))
        self.reports.reselected.connect(self._selected)
        self._resolve = button("Record resolution…", self._ask_resolution)
        self._copy = button("Save a copy…", self._save_copy)
        self._return = button("Return the review…", actions.bundle.trigger, primary=True)
        self._exchange = panel(
            row(push(actions.blind_bundle), push(actions.import_review), None, self._resolve)
        )
        review = _card("Review", self.summary, row(self._exchange, self._return), self.table, self.reasons)
        steps = row(push(actions.authorise), push(actions.close_case), push(actions.reopen), None, spacing=4)
        issue = _card("Authorising and closing", self.status, self.concerns, steps)
        self._closing = panel(column(issue, _card("Issued reports", self.reports, row(None, self._copy))))
        self._closing.setFixedWidth(400)
        self.setLayout(row(review, self._closing, margin=6, grow=review))

    def request(self, state: State) -> Request[_ReviewState] | str:
        for_review = bool(state.case and state.case.for_review)
        self._return.setVisible(for_review)
        self._exchange.setVisible(not for_review)
        self._closing.setVisible(not for_review)
        return Request(_review_state, (state.file.case.id,), (state.file,)) if state.file else NO_CASE

    def present(self, content: _ReviewState) -> None:
        self._shown = content
        self.summary.setText(content.summary)
        keys = [(each.item_id, each.writer_id, each.reviewer) for each in content.reviews]
        self.table.fill(content.rows, keys=keys)
        self.status.setText(content.status)
        self.concerns.display(content.concerns)
        rows = [(each.identifier, local_time(each.when)) for each in content.reports]
        self.reports.fill(rows, keys=[each.id for each in content.reports])
        self._selected()

    def empty(self, message: str) -> None:
        self.present(_ReviewState(message))

    def _selected(self) -> None:
        state, position = self.session.state, self.table.current
        self._resolve.setEnabled(bool(self._disputed) and not state.locked)
        self._copy.setEnabled(self.reports.current is not None)
        texts = []
        if state.file and position is not None:
            review = self._shown.reviews[position]
            own = state.file.opinion(review.item_id, review.writer_id)
            texts = [f"Examiner: {own.text}"] * own.given + [f"{review.reviewer}: {review.text}"]
            texts += [str(self._shown.rows[position][-1])] * (position in self._shown.disputed)
        self.reasons.display("\n".join(texts))
        self.reasons.setVisible(bool(texts))

    @property
    def _disputed(self) -> list[Opinion]:
        """The selected reviews that disagree."""
        shown = self._shown
        return [shown.reviews[position] for position in self.table.selected if position in shown.disputed]

    def _ask_resolution(self) -> None:
        if case := self.session.state.case:
            reviewing.resolve(self.session, case, [(each.item_id, each.writer_id) for each in self._disputed])

    def _save_copy(self) -> None:
        if case := self.session.state.case:
            exporting.save_issued(self.session, case, self._shown.reports[self.reports.current or 0])

    def _open(self, position: int) -> None:
        review = self._shown.reviews[position]
        self.session.open_pair((review.item_id, review.writer_id))
        self.session.go(View.OPINION)


def _card(title: str, *parts: Part) -> QFrame:
    return panel(column(label(title, "heading"), *parts, margin=10, spacing=6), "card")


def _review_state(desk: Desk, case_id: int, file: CaseFile) -> _ReviewState:
    disagreements = {each.reviewer.id: each for each in file.disagreements}
    given = (each for each in file.opinions if each.reviewer and each.given)
    reviews = sorted(given, key=lambda each: (each.id not in disagreements, each.item_id, each.writer_id))
    rows = [_cells(file, each, disagreements.get(each.id)) for each in reviews]
    unresolved = sum(each.resolution is None for each in disagreements.values())
    summary = (
        f"{counted(len(reviews), 'opinion')} reviewed, with {counted(len(disagreements), 'disagreement')}"
    )
    summary += f", {unresolved} unresolved." if unresolved else "."
    return _ReviewState(
        _FOR_REVIEWER if file.case.for_review else summary if reviews else _UNREVIEWED,
        reviews,
        rows,
        {position for position, each in enumerate(reviews) if each.id in disagreements},
        _status(file),
        "\n".join(f"• {concern.text}" for concern in file.concerns) or "Nothing needs settling before issue.",
        [report for report in file.reports if not report.draft],
    )


def _cells(file: CaseFile, review: Opinion, disagreement: Disagreement | None) -> Row:
    item, own = file.item(review.item_id), file.opinion(review.item_id, review.writer_id)
    if disagreement is None:
        agreement = Cell("Agreed" if own.conclusion and review.conclusion else "")
    elif disagreement.resolution:
        agreement = Cell(f"Resolved: {disagreement.resolution.text}")
    else:
        agreement = Cell("Disagreed", tone="different")
    writer = file.writers[review.writer_id].name
    return Cell(item.label, item.number), writer, own.conclusion or "", review.conclusion or "", agreement


def _status(file: CaseFile) -> str:
    if authorised := file.authorisation:
        sentences = [f"Authorised by {authorised.name} on {authorised.text}."]
    else:
        sentences = ["Not authorised, so a report is marked as a draft."]
    if file.case.closed:
        sentences.append("The case is closed.")
    if file.amendment and file.amendment.replaces:
        sentences.append(f"The next report replaces {file.amendment.identifiers}, and says what changed.")
    return " ".join(sentences)
