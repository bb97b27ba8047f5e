"""The version of everything that can change a result."""

import re
from dataclasses import dataclass, fields
from typing import NamedTuple

DEFAULT_METHOD = "strokes"
UNRECORDED = "not recorded"
_LAST_SUPERSEDED = (0, 2, 0)


class Difference(NamedTuple):
    part: str
    then: str
    now: str

    def __str__(self) -> str:
        return f"{self.part} {self.then} (now {self.now})"


@dataclass(frozen=True)
class Recipe:
    """A part that the program of the time did not record is empty."""

    program: str
    decoding: str
    cleaning: str
    checks: str
    method: str
    network: str
    """The version of the method's model and parameters."""
    calibration: str
    libraries: tuple[tuple[str, str], ...] = ()
    """The name and version of each."""

    @property
    def parts(self) -> dict[str, str]:
        """Versions by the name that a reader sees, libraries included."""
        own = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "libraries"}
        return own | dict(self.libraries)

    def differences(self, now: "Recipe") -> list[Difference]:
        """Each part that this recipe recorded and that `now` has in another version, or lacks."""
        current = now.parts
        return [
            Difference(part, version, current.get(part) or UNRECORDED)
            for part, version in self.parts.items()
            if version and version != current.get(part)
        ]

    @property
    def superseded(self) -> bool:
        """Whether it is of 0.2.0 or earlier, whose models took a change of pen for a change of hand."""
        return tuple(map(int, re.findall(r"\d+", self.program)[:3])) <= _LAST_SUPERSEDED
