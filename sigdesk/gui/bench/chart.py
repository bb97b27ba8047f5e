"""The questioned signature and all references at one scale, and their measurements."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Item, Look
from sigdesk.gui.bench.canvas import Canvas
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.bench.look import LookBar, paper_colour
from sigdesk.gui.bench.marks import draw_tag
from sigdesk.gui.bench.specimen import (
    KNOWNS_WITHHELD,
    NO_ITEM,
    NO_REFERENCE,
    Scanned,
    Specimen,
    resolution,
    with_resolution,
)
from sigdesk.gui.controls.table import Table
from sigdesk.gui.controls.widgets import Line, column, label, row
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import HIDDEN, State
from sigdesk.plots.measurements import Measurement, compare, one_scale
from sigdesk.plots.pictures import QUESTIONED_COLOUR, REFERENCE_COLOUR

_MARGIN = 10  # of paper around the ink, in its pixels
_SHAPE = 2.2  # the chart's width over its height


@dataclass(frozen=True)
class Charted:
    layers: list[Layer]
    tags: list[tuple[QPointF, str, str]]
    true_size: bool
    look: Look


class ComparisonChart(Pane[Charted]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tags: list[tuple[QPointF, str, str]] = []
        self.canvas, self.bar, self.scale = Canvas("Comparison chart"), LookBar(), Line(role="muted")
        self.canvas.drawings.append(self._label)
        self.bar.changed.connect(self.sync)
        top = row(self.scale, self.bar, self.canvas.viewport.controls(self), grow=self.scale)
        self.setLayout(column(top, self.canvas, margin=8, spacing=5))

    def request(self, state: State) -> Request[Charted] | str:
        if state.alone:
            return KNOWNS_WITHHELD
        signatures = (*([state.item] if state.item else []), *state.in_use)
        return Request(_charted, (signatures,), (self.bar.look,)) if signatures else NO_REFERENCE

    def present(self, content: Charted) -> None:
        self._tags, self.canvas.paper = content.tags, paper_colour(content.look)
        whole = QRectF()
        for layer in content.layers:
            whole = whole.united(layer.bounds)
        self.canvas.display(content.layers, whole.adjusted(-0.04 * whole.width(), 0, 0, 0))
        matched = "At a matching size, because not every resolution is known."
        self.scale.setText("At their true relative size." if content.true_size else matched)

    def empty(self, message: str) -> None:
        self.scale.setText("")
        self.canvas.clear(message)

    def _label(self, painter: QPainter, to_screen: QTransform) -> None:
        for corner, text, colour in self._tags:
            draw_tag(painter, to_screen.map(corner) + QPointF(-15, 10), text, colour)


def _charted(desk: Desk, signatures: tuple[Scanned, ...], look: Look) -> Charted:
    specimens = [Specimen.load(desk, each.scan, look) for each in signatures]
    factors, true_size = one_scale(
        [with_resolution(desk, each.scan, resolution(each)) for each in signatures]
    )
    sized = list(zip(specimens, factors, strict=True))
    width = 1.35 * max((each.ink_box.width() + 2 * _MARGIN) * factor for each, factor in sized)
    height = 1.08 * max((each.ink_box.height() + 2 * _MARGIN) * factor for each, factor in sized)
    across = max(1, round(math.sqrt(_SHAPE * len(signatures) * height / width)))
    layers, tags = [], []
    for position, (scanned, (specimen, factor)) in enumerate(zip(signatures, sized, strict=True)):
        corner = QPointF(position % across * width, position // across * height)
        cell = (
            QTransform.fromTranslate(corner.x(), corner.y()).scale(factor, factor).translate(_MARGIN, _MARGIN)
        )
        original = specimen.original
        around = specimen.ink_box.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
        layers.append(
            replace(original, place=original.place * specimen.to_ink * cell, clip=cell.mapRect(around))
        )
        tags.append(
            (corner, scanned.label, QUESTIONED_COLOUR if isinstance(scanned, Item) else REFERENCE_COLOUR)
        )
    return Charted(layers, tags, true_size, look)


class Measurements(Pane[list[Measurement]]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table("Measurements", ("Measure", "Questioned", "References", "Against their range"))
        self.note = label(role="muted", wrap=True)
        self.setLayout(column(self.table, self.note, margin=8, grow=self.table))

    def request(self, state: State) -> Request[list[Measurement]] | str:
        if not state.item or not state.in_use:
            return NO_REFERENCE if state.item else NO_ITEM
        if state.hidden:
            return HIDDEN
        return Request(_measured, (state.item, *state.in_use))

    def present(self, content: list[Measurement]) -> None:
        self.table.fill([measurement.cells() for measurement in content])
        note = (
            "For your own judgement: none of these enters the likelihood ratio. Positive slant leans right."
        )
        if all(measurement.name != "Width" for measurement in content):
            note += " Width and height need every resolution: right-click a thumbnail and choose Set scale."
        self.note.setText(note)

    def empty(self, message: str) -> None:
        self.table.fill([])
        self.note.setText(message)


def _measured(desk: Desk, *signatures: Scanned) -> list[Measurement]:
    questioned, *references = (with_resolution(desk, each.scan, resolution(each)) for each in signatures)
    return compare(questioned, references)
