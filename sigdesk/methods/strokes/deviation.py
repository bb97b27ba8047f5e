"""Where a questioned signature departs from the references."""

from dataclasses import dataclass

from sigdesk.arrays import Floats


@dataclass(frozen=True, eq=False)
class Deviation:
    """Points are (x, y) in the pixels of a `Signature.ink`; departures run from 0 (usual) to 1 (far out)."""

    points: Floats
    """(points, 2) along the questioned strokes."""
    departures: Floats
    """(points,) judged against how much the references vary at that spot."""
    counterparts: Floats
    """(references, points, 2): the same spot in each reference, in that reference's ink."""
    missing: Floats
    """(n, 2) in the questioned ink, perhaps beyond its edge: strokes the references have and it lacks."""
    to_questioned: Floats
    """(references, 2, 3): the turn, scaling and shift that best lays each reference on the questioned ink."""
