"""The deviation map, and any spot on it enlarged in the questioned signature and in every reference."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from sigdesk.casework import fitted, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Examination, Look
from sigdesk.gui.bench.canvas import Canvas, Tool
from sigdesk.gui.bench.layer import Layer
from sigdesk.gui.bench.marks import MEASURING
from sigdesk.gui.bench.specimen import Specimen
from sigdesk.gui.controls.legend import Legend
from sigdesk.gui.controls.strip import Strip, picture_icon
from sigdesk.gui.controls.widgets import Line, column, row
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import HIDDEN, State
from sigdesk.plots.pictures import DEVIATION_LEGEND, deviation_map

_LEAST_RADIUS = 24  # in pixels of the ink
_MARGIN = 16  # of stroke shown beyond the nearest ink
_TILE = 72


@dataclass(frozen=True)
class Mapped:
    picture: Layer
    spot: QPointF
    radius: float
    tiles: dict[str, QImage]


class _Pick(Tool):
    def __init__(self, picked: Callable[[], object]) -> None:
        self.spot: tuple[float, float] | None = None
        self._picked = picked

    def press(self, point: QPointF) -> None:
        self.spot = (point.x(), point.y())
        self._picked()


class DeviationPane(Pane[Mapped]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.spot, self._radius = QPointF(), 0.0
        self._mapped: Examination | None = None
        self.pick = _Pick(self.sync)
        self.canvas = Canvas("Deviation map")
        self.canvas.use(self.pick)
        self.canvas.drawings.append(self._ring)
        self.tiles = Strip("The same spot in every reference", QSize(_TILE, _TILE))
        legend = Legend(DEVIATION_LEGEND)
        hint = Line("Click a stroke to see that spot, enlarged, in every reference.", "muted")
        top = row(legend, self.canvas.viewport.controls(self), grow=legend)
        self.setLayout(column(top, self.canvas, hint, self.tiles, margin=8, spacing=4))

    def request(self, state: State) -> Request[Mapped] | str:
        if state.examination != self._mapped:
            self._mapped, self.pick.spot = state.examination, None
        if not state.examination:
            return (
                HIDDEN if state.hidden else "The map appears once a questioned signature has been examined."
            )
        return Request(_mapped, (state.examination,), (self.pick.spot,))

    def present(self, content: Mapped) -> None:
        self.spot, self._radius = content.spot, content.radius
        self.canvas.display([content.picture])
        self.tiles.caption([(name, f"This spot in {name}") for name in content.tiles])
        for position, tile in enumerate(content.tiles.values()):
            self.tiles.item(position).setIcon(picture_icon(tile))

    def empty(self, message: str) -> None:
        self.canvas.clear(message)
        self.tiles.caption([])

    def _ring(self, painter: QPainter, to_screen: QTransform) -> None:
        painter.setPen(QPen(QColor(MEASURING), 1.5))
        radius = self._radius * to_screen.m11()
        painter.drawEllipse(to_screen.map(self.spot), radius, radius)


def _mapped(desk: Desk, examination: Examination, spot: tuple[float, float] | None) -> Mapped:
    """With no spot chosen, the one that departs furthest."""
    basis = examination.basis
    questioned = viewing.signature(desk, basis.questioned)
    deviation = fitted.deviation(desk, examination)
    picture = deviation_map(questioned, deviation)
    nearest = np.argmin(np.linalg.norm(deviation.points - spot, axis=1) if spot else -deviation.departures)
    point = QPointF(*deviation.points[nearest].tolist())
    spots = {"Questioned": (basis.questioned, point)}
    for reference, counterparts in zip(basis.references, deviation.counterparts, strict=True):
        spots[reference.label] = reference.scan, QPointF(*counterparts[nearest].tolist())
    specimens = {name: (Specimen.load(desk, scan, Look()), at) for name, (scan, at) in spots.items()}
    # Where a stroke departs, the references often have bare paper, so the view widens to take in their ink.
    radius = max(_LEAST_RADIUS, *(_gap(*each) + _MARGIN for each in specimens.values()))
    tiles = {name: _enlarged(specimen, at, radius) for name, (specimen, at) in specimens.items()}
    return Mapped(Layer.of(picture.pixels, QTransform.fromTranslate(*picture.origin)), point, radius, tiles)


def _gap(specimen: Specimen, spot: QPointF) -> float:
    """From a spot to the nearest ink."""
    rows, columns = np.nonzero(specimen.signature.ink > 0.3)
    return float(np.hypot(columns - spot.x(), rows - spot.y()).min())


def _enlarged(specimen: Specimen, spot: QPointF, radius: float) -> QImage:
    tile = QImage(2 * _TILE, 2 * _TILE, QImage.Format.Format_RGB32)  # twice over, for dense screens
    tile.fill("white")
    power = _TILE / radius
    enlarge = QTransform.fromTranslate(_TILE, _TILE).scale(power, power).translate(-spot.x(), -spot.y())
    with QPainter(tile) as painter:
        painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
        specimen.original.paint(painter, specimen.to_ink * enlarge)
        painter.setPen(QPen(QColor(MEASURING), 2))
        painter.drawEllipse(QPointF(_TILE, _TILE), 9, 9)
    return tile
