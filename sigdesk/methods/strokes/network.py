"""A trained stroke network: the file that describes ink, and the distances that are usual under it."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from sigdesk.arrays import Floats
from sigdesk.networks import network
from sigdesk.package_data import data_path


@dataclass(frozen=True)
class Norms:
    """Distances between signatures, measured after training on writers that it did not see."""

    twin: float
    """Two signatures nearer than this say nothing about how a hand varies."""
    steadiest: float
    typical: float
    wildest: float
    """The mean distance among a writer's signatures, from the steadiest writers to the most varied."""
    apart: float
    """Two signatures further apart than this are different forms, or different people's."""
    unlike: float
    """One imitation in fifty has a mean cost above this, against the likeliest of eight references."""
    point_cost: float
    """The mean cost of a point between two signatures of one writer."""


@dataclass(frozen=True)
class Network:
    path: Path
    """Of the ONNX file. Its norms lie beside it, as JSON."""

    @property
    def norms_path(self) -> Path:
        return self.path.with_suffix(".json")

    @property
    def norms(self) -> Norms:
        return _norms(self.norms_path)

    @property
    def digest(self) -> str:
        """A short identifier of both files' contents."""
        return _digest(self.path, self.norms_path)

    def descriptors(self, canvas: Floats, pixels: Floats) -> Floats:
        """(points, dimensions), for points (x, y) on a canvas with even sides."""
        found: Floats = network(self.path).run(None, {"canvas": canvas[None, None], "points": pixels[None]})[
            0
        ]
        return found.squeeze(0)


SHIPPED = Network(data_path("strokes.onnx"))


@cache
def _norms(path: Path) -> Norms:
    return msgspec.json.decode(path.read_bytes(), type=Norms)


@cache
def _digest(*paths: Path) -> str:
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
