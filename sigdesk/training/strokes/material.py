"""What the network learns from: training writers' signatures, on paper, on screens and as pen paths."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.lazy import lazy
from sigdesk.simulate.paths import line_of, read_path
from sigdesk.simulate.pens import MARGIN, trace
from sigdesk.validation.conditions import files, numbered
from sigdesk.validation.corpora import Corpus, split_of
from sigdesk.validation.panels import read_file
from sigdesk.validation.trials import grouped

SAMPLES = 10
GENUINE = 6
"""A hand is shown by this many samples, of which the first six at most are genuine."""
_LEAST_GENUINE = 4
_LINE_SCALE = 190  # pressure 1, as a byte


class Sample:
    """One signature, kept as bytes since there are thousands. A pen path has a line and no ink of its own."""

    def __init__(self, image: Floats, is_line: bool = False) -> None:
        self.is_line = is_line
        scaled = cv2.convertScaleAbs(image, alpha=_LINE_SCALE if is_line else 255)
        self._image = scaled if is_line else np.pad(scaled, MARGIN // 2)

    @property
    def ink(self) -> Floats:
        return self._image / np.float32(255)

    @property
    def line(self) -> Floats:
        return self._line / np.float32(_LINE_SCALE)

    @lazy
    def _line(self) -> Pixels:
        return self._image if self.is_line else cv2.convertScaleAbs(trace(self.ink), alpha=_LINE_SCALE)


@dataclass(frozen=True)
class Hand:
    """One writer's versions of one name."""

    genuine: Sequence[Sample]
    others: Sequence[Sample]
    imitated: bool = True
    """Whether the others are imitations, or other people's natural writing of the name."""
    later: int = 0
    """How many of the last genuine samples come from a second sitting."""

    def choose(self, rng: Generator) -> tuple[list[Sample], list[int]]:
        """Genuine samples, then others; and each one's occasion, which is -1 for the others.

        Two genuine samples are only compared if their occasions differ.
        """
        genuine = rng.permutation(len(self.genuine))[:GENUINE]
        count = SAMPLES - len(genuine)
        others = rng.choice(len(self.others), count, replace=len(self.others) < count)
        sittings = (genuine >= len(self.genuine) - self.later).astype(int)
        occasions = sittings if 1 < sittings.sum() < len(genuine) - 1 else np.arange(len(genuine))
        samples = [self.genuine[n] for n in genuine] + [self.others[n] for n in others]
        return samples, [*occasions.tolist(), *[-1] * count]


Material = Mapping[str, Sequence[Hand]]
"""By the name of the set."""


def load_material(corpora: Iterable[Corpus], conditions: Path) -> Material:
    """Of training writers only, and never from `pens`, which is the one test of real pens."""
    found = {
        corpus.name: [
            Hand(_scans(scan.path for scan in writer.genuine), _scans(scan.path for scan in writer.forged))
            for writer in corpus.split("training")
        ]
        for corpus in corpora
    }
    found["short"] = [
        Hand(_scans(files(name / "genuine")), _scans(files(name / "forged")))
        for name in _training(conditions / "short")
    ]
    for source in sorted(conditions.glob("pen-paths/*/")):
        found[source.name] = list(map(_two_sittings, _training(source)))
    found["screens"] = _on_screens(_training(conditions / "screens"))
    usable = {
        name: [hand for hand in hands if len(hand.genuine) >= _LEAST_GENUINE and hand.others]
        for name, hands in found.items()
    }
    return {name: hands for name, hands in usable.items() if hands}


def _training(folder: Path) -> list[Path]:
    return [each for each in numbered(folder) if split_of(int(each.name)) == "training"]


def _scans(paths: Iterable[Path]) -> list[Sample]:
    return [Sample(signature.ink) for signature in map(read_file, paths) if signature]


def _two_sittings(writer: Path) -> Hand:
    first, later, forged = (
        [Sample(line_of(read_path(path)), is_line=True) for path in files(writer / kind)]
        for kind in ("first", "later", "forged")
    )
    return Hand(first + later, forged, later=len(later))


def _on_screens(writers: Sequence[Path]) -> list[Hand]:
    """A writer's versions of a name on each medium, against the other writers' versions of it."""
    hands = []
    scans = [path for writer in writers for path in sorted(writer.glob("*/*.png"))]
    for versions in grouped(scans, lambda path: path.name).values():
        each = [_scans(own) for own in grouped(versions, lambda path: path.parents[1]).values()]
        hands += [Hand(own, [s for other in each if other is not own for s in other], False) for own in each]
    return hands
