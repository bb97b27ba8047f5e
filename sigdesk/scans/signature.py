"""A signature's cleaned ink, and the record of where it came from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sigdesk.arrays import Floats

RADIUS = 128.0
"""The common scale: the root-mean-square distance of ink from its centre, in pixels."""

T = TypeVar("T")


@dataclass(frozen=True)
class Region:
    """A box in the pixels of the upright page at the file's own resolution."""

    x: int
    y: int
    width: int
    height: int
    page: int = 1

    @property
    def area(self) -> int:
        return self.width * self.height

    def common_area(self, other: "Region") -> int:
        """Whatever pages the two are on."""
        width = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        height = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)


@dataclass(frozen=True)
class Brush:
    """One pass of the eraser, or of the brush that restores removed ink, in page pixels."""

    points: tuple[tuple[float, float], ...]
    radius: float
    restore: bool = False


@dataclass(frozen=True)
class Straightening:
    """How a photographed or turned sheet is set square and upright. Regions and brushes are not moved."""

    corners: tuple[tuple[float, float], ...] = ()
    """The sheet's four corners in page pixels, clockwise from the top left, or none for a flat scan."""
    turn: int = 0
    """Degrees clockwise that then bring it upright: 0, 90, 180 or 270."""

    @property
    def description(self) -> str:
        """What was done, as a phrase, which is empty if nothing was."""
        steps = ["straightened by the sheet's four corners"] if self.corners else []
        return " and ".join(steps + ([f"turned {self.turn}° clockwise"] if self.turn else []))


AS_SCANNED = Straightening()


@dataclass(frozen=True)
class Edits:
    """The examiner's corrections to the cleaning. They are parameters: the original never changes."""

    brushes: tuple[Brush, ...] = ()
    rotation: float = 0.0
    """Degrees clockwise, applied after the brushes and the straightening."""
    straightening: Straightening | None = None
    """None leaves it to be found; a signature's own edits then hold what was applied, if anything was."""


NO_EDITS = Edits()


@dataclass(frozen=True)
class Condition:
    """What cleaning learned about the material, for judging whether it can be compared."""

    hidden: float = 0.0
    """The share of the strokes that runs through print."""
    edge_strokes: tuple[int, int, int, int] = (0, 0, 0, 0)
    """How many strokes meet the region's left, top, right and bottom edge."""
    hardness: tuple[float, float] = (0.0, 0.0)
    """The usual step in tone at a stroke's edge, across and down: 1 in black and white, about 0.4 in grey."""
    signatures: int = 1
    """How many whole signatures the region holds."""


@dataclass(frozen=True, eq=False)
class Signature:
    ink: Floats
    """float32, cropped, at the common scale: 0 is paper and 1 is this ink at its darkest."""
    to_page: Floats
    """The 2×3 affine map from (x, y) in `ink` to page pixels."""
    region: Region
    name: str = ""
    sha256: str = ""
    dpi: float | None = None
    """Of the page, when the file's tag is believable. Never used as evidence."""
    edits: Edits = NO_EDITS
    condition: Condition = Condition()
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def derived(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """`function(self, *arguments)`, computed once however many methods and trials ask."""
        key = (function, arguments)
        if key not in self._derived:
            self._derived[key] = function(self, *arguments)
        result: T = self._derived[key]
        return result

    def remember(self, result: T, function: Callable[..., T], *arguments: Hashable) -> None:
        """Gives `derived` this result, which is known from an earlier run."""
        self._derived[function, arguments] = result

    def pairwise(self, kind: type[T], *arguments: Hashable) -> WeakKeyDictionary["Signature", T]:
        """This signature's results of one kind against others, each kept only while the other exists."""
        results: WeakKeyDictionary[Signature, T] = self._derived.setdefault(
            (kind.__qualname__, arguments), WeakKeyDictionary()
        )
        return results
