"""The examiner's assessments of the item, and of each feature against the writer's knowns."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout

from sigdesk.casework.records import CHOICES, ITEM_FEATURES, PAIR_FEATURES, Feature, Worksheet
from sigdesk.gui.controls.fields import Options, TextLine
from sigdesk.gui.controls.widgets import Line, column, label, named, scrolling
from sigdesk.gui.session.pane import Follower
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State


class WorksheetPane(Follower):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._item_heading, self._pair_heading = Line(role="heading"), Line(role="heading")
        self.assessments: dict[Feature, Options] = {}
        self.notes: dict[Feature, TextLine] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(2, 1)
        for heading, features in ((self._item_heading, ITEM_FEATURES), (self._pair_heading, PAIR_FEATURES)):
            grid.addWidget(heading, grid.rowCount(), 0, 1, 3)
            for feature in features:
                self._add(grid, feature)
        self.setLayout(column(scrolling(column(grid, None, margin=8), "Worksheet")))
        session.worksheets.changed.connect(self.sync)

    def follow(self, state: State) -> None:
        self._item_heading.setText(
            f"{state.item.label} alone" if state.item else "No questioned signature yet"
        )
        if state.writer and self.session.worksheets.of_pair:
            self._pair_heading.setText(f"Against the knowns of {state.writer.name}")
        else:
            self._pair_heading.setText("Against the knowns, once they are shown")
        for feature in Feature:
            sheet = self._sheet(feature)
            observation = (sheet or Worksheet(0)).observation(feature)
            self.assessments[feature].display(observation.assessment)
            self.notes[feature].display(observation.note)
            for field in (self.assessments[feature], self.notes[feature]):
                field.setEnabled(sheet is not None and self.session.worksheets.editable)

    def _add(self, grid: QGridLayout, feature: Feature) -> None:
        name, row = feature.capitalize(), grid.rowCount()
        choices = {choice: str(choice or "") for choice in (None, *CHOICES[feature])}
        self.assessments[feature] = assessment = named(Options(choices), name)
        self.notes[feature] = note = named(TextLine("Note"), f"Note on {feature}")
        assessment.edited.connect(partial(self._edited, feature, "assessment"))
        note.edited.connect(partial(self._edited, feature, "note"))
        for position, part in enumerate((label(name), assessment, note)):
            grid.addWidget(part, row, position)

    def _sheet(self, feature: Feature) -> Worksheet | None:
        return (
            self.session.worksheets.of_item if feature in ITEM_FEATURES else self.session.worksheets.of_pair
        )

    def _edited(self, feature: Feature, part: str, value: Any) -> None:
        if sheet := self._sheet(feature):
            every = (sheet.observation(each) for each in Feature)
            changed = (replace(each, **{part: value}) if each.feature is feature else each for each in every)
            observations = tuple(each for each in changed if each.assessment or each.note)
            run = feature if part == "note" else None
            self.session.worksheets.change(f"{part} of {feature}", sheet, run, observations=observations)
