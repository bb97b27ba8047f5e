"""Arrows and kept measurements on both signatures, and the list of their notes. All of it can be undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, Qt, Signal
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QListWidget, QWidget

from sigdesk.casework.records import (
    ITEM_FEATURES,
    PAIR_FEATURES,
    Annotation,
    Feature,
    Measurement,
    Reference,
    Worksheet,
)
from sigdesk.gui.bench.marks import NOTING, NOTING_ALONE, draw_arrow
from sigdesk.gui.bench.specimen import counterpart
from sigdesk.gui.bench.tools import LineTool, draw_measurement, ends, line_between
from sigdesk.gui.controls.fields import Options, TextLine
from sigdesk.gui.controls.widgets import action, column, form, label, named, row, tool
from sigdesk.gui.dialogs.asking import Dialog, ask_text
from sigdesk.gui.session.session import Session

_ALONE = "the item alone"


@dataclass(frozen=True)
class _Series:
    """One list of marks, and the way to change it."""

    marks: tuple[Any, ...]
    store: Callable[[str, tuple[Any, ...]], None]
    alone: bool
    """Whether they are about the item alone, and not about the writer."""

    def put(self, what: str, position: int, *marks: object) -> None:
        """Puts these in place of the mark at `position`, which may be the one after the last."""
        self.store(what, (*self.marks[:position], *marks, *self.marks[position + 1 :]))


class Notes(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._sheets = session, session.worksheets
        self._listed: list[tuple[_Series, int]] = []
        self.arrow, self.known_arrow = LineTool(self._add_arrow), LineTool(self._pair_arrow)
        self.list = named(QListWidget(), "Arrows and measurements")
        self.list.setFixedHeight(3 * self.fontMetrics().height() + 10)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.activated.connect(lambda _: self._reword())
        self._buttons = [
            action(self, "Edit note", self._reword, symbol="pencil-outline"),
            action(self, "Remove note", self._remove, symbol="trash-can-outline"),
        ]
        self.setLayout(row(self.list, column(*map(tool, self._buttons), spacing=0), spacing=4))
        self.hide()
        self._sheets.changed.connect(self._follow)
        self._follow()

    @property
    def known_id(self) -> int:
        """Of the reference beside the item, or 0 if there is none."""
        known = counterpart(self._session.state)
        return known.id if isinstance(known, Reference) else 0

    def keep(self, measurement: Measurement) -> None:
        def noted(note: str) -> None:
            if shown == self._subject:
                series = self._measurements[-1]
                series.put("measurement", len(series.marks), replace(measurement, note=note))

        shown = self._subject
        ask_text(
            self, "Keep measurement", f"{measurement.reading}. What was measured?", noted, required=False
        )

    def paint_questioned(self, painter: QPainter, to_screen: QTransform) -> None:
        for series in self._arrows:
            for number, each in enumerate(series.marks, 1):
                shaft = to_screen.map(line_between(each.tail, each.tip))
                draw_arrow(painter, shaft, number, NOTING_ALONE if series.alone else NOTING)
        if not self.arrow.line.isNull():
            draw_arrow(painter, to_screen.map(self.arrow.line), len(self._arrows[-1].marks) + 1)
        self._paint_measurements(painter, to_screen, 0)

    def paint_known(self, painter: QPainter, to_screen: QTransform) -> None:
        if not self.known_id:
            return
        for number, each in enumerate(self._arrows[-1].marks, 1):
            if each.reference_id == self.known_id:
                draw_arrow(painter, to_screen.map(line_between(each.known_tail, each.known_tip)), number)
        if not self.known_arrow.line.isNull() and (position := self._arrow_to_pair) is not None:
            draw_arrow(painter, to_screen.map(self.known_arrow.line), position + 1)
        self._paint_measurements(painter, to_screen, self.known_id)

    def _paint_measurements(self, painter: QPainter, to_screen: QTransform, reference_id: int) -> None:
        for series in self._measurements:
            for each in series.marks:
                if each.reference_id == reference_id:
                    draw_measurement(painter, to_screen, each)

    @property
    def _subject(self) -> tuple[int, int]:
        """A note being typed must not land on another item or writer, should the view move on meanwhile."""
        sheet = self._sheets.of_pair or self._sheets.of_item
        return sheet.item_id, sheet.writer_id

    @property
    def _arrows(self) -> list[_Series]:
        """Those about the item alone, then those about the writer if there is one."""
        return [
            _Series(self._sheets.item_arrows, self._sheets.change_item_arrows, True),
            *self._of_sheets("arrows")[1:],
        ]

    @property
    def _measurements(self) -> list[_Series]:
        return self._of_sheets("measurements")

    def _of_sheets(self, field: str) -> list[_Series]:
        def store(sheet: Worksheet, what: str, marks: tuple[Any, ...]) -> None:
            self._sheets.change(what, sheet, **{field: marks})

        sheets = filter(None, (self._sheets.of_item, self._sheets.of_pair))
        return [
            _Series(getattr(sheet, field), partial(store, sheet), not sheet.writer_id) for sheet in sheets
        ]

    @property
    def _arrow_to_pair(self) -> int | None:
        """The position of the arrow about the writer that is chosen in the list."""
        if self.list.currentRow() < 0:
            return None
        series, position = self._listed[self.list.currentRow()]
        return position if isinstance(series.marks[position], Annotation) and not series.alone else None

    def _follow(self) -> None:
        before = [self.list.item(n).text() for n in range(self.list.count())]
        self._listed = [
            (series, n) for series in (*self._arrows, *self._measurements) for n in range(len(series.marks))
        ]
        lines = [self._line(series, position) for series, position in self._listed]
        if lines != before:
            self.list.clear()
            self.list.addItems(lines)
            self.list.setCurrentRow(
                next((n for n, line in enumerate(lines) if line not in before), len(lines) - 1)
            )
        for each in self._buttons:
            each.setEnabled(self._sheets.editable)
        self.setVisible(bool(lines))
        self.changed.emit()

    def _line(self, series: _Series, position: int) -> str:
        mark = series.marks[position]
        known = next(
            (each.label for each in self._session.state.references if each.id == mark.reference_id), ""
        )
        if isinstance(mark, Measurement):
            return f"{mark.reading} on {known or 'the item'}.  {mark.note}"
        about = (_ALONE * series.alone, mark.feature, known and f"paired on {known}")
        return f"{position + 1}.  {mark.note}" + (
            f"  ({', '.join(filter(None, about))})" if any(about) else ""
        )

    def _add_arrow(self, shaft: QLineF) -> None:
        def noted(note: str, about: Feature | str | None) -> None:
            series = self._arrows[0 if about == _ALONE or about in ITEM_FEATURES else -1]
            feature = about if isinstance(about, Feature) else None
            series.put("arrow", len(series.marks), Annotation(tip, tail, note, feature))

        tail, tip = ends(shaft)
        comparing = [None, *PAIR_FEATURES] if self._sheets.of_pair else []
        self._ask(Annotation(tip, tail), [*comparing, _ALONE, *ITEM_FEATURES], noted)

    def _pair_arrow(self, shaft: QLineF) -> None:
        (tail, tip), position, series = ends(shaft), self._arrow_to_pair, self._arrows[-1]
        self.known_arrow.reset()
        if position is None or not self.known_id:
            self._session.notify(
                "Draw an arrow on the questioned signature first, then its partner on a known.", "warning"
            )
        else:
            paired = replace(
                series.marks[position], reference_id=self.known_id, known_tip=tip, known_tail=tail
            )
            series.put("paired arrow", position, paired)

    def _reword(self) -> None:
        chosen = self.list.currentRow()
        series, position = self._listed[chosen]
        mark = series.marks[position]

        def noted(note: str, about: Feature | str | None = None) -> None:
            feature = (
                {"feature": about if isinstance(about, Feature) else None}
                if isinstance(mark, Annotation)
                else {}
            )
            for now, place in self._listed[chosen : chosen + 1]:
                if now.marks[place] == mark:
                    now.put("note", place, replace(mark, note=note, **feature))

        if isinstance(mark, Annotation):
            self._ask(mark, [_ALONE, *ITEM_FEATURES] if series.alone else [None, *PAIR_FEATURES], noted)
        else:
            ask_text(self, "Measurement", "What was measured?", noted, mark.note, required=False)

    def _remove(self) -> None:
        series, position = self._listed[self.list.currentRow()]
        series.put("removal of a note", position)

    def _ask(self, arrow: Annotation, subjects: list[Any], noted: Callable[[str, Any], object]) -> None:
        dialog, shown = Dialog(self, "Arrow"), self._subject
        note, about = TextLine(), Options({each: str(each or "this writer") for each in subjects})
        note.display(arrow.note)
        about.display(arrow.feature or subjects[0])
        dialog.accepted.connect(
            lambda: noted(note.text().strip(), about.value) if shown == self._subject else None
        )
        dialog.finished.connect(lambda _: self.arrow.reset())
        dialog.finished.connect(self.changed)
        dialog.offer(
            label("What does it point out? The note goes into the report."),
            form({"Note": note, "About": about}),
        )
        note.setFocus()
