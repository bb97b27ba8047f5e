"""What every method does, and the table of methods by name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from sigdesk.errors import SigDeskError
from sigdesk.findings.outcome import Withheld
from sigdesk.findings.recipe import DEFAULT_METHOD as DEFAULT_METHOD
from sigdesk.findings.usage import Unused, WhyUnused

if TYPE_CHECKING:
    from sigdesk.methods.strokes.network import Network
    from sigdesk.scans.signature import Signature

SECOND_OPINIONS = ("run-length", "hot-airs-svm")

# By module and class name, so that the default method never waits for scikit-learn to load.
_VERIFIERS = {
    "strokes": ("strokes.verifier", "Strokes"),
    "run-length": ("papers.run_length", "RunLength"),
    "hot-airs": ("papers.hot", "HotAirs"),
    "hot-svm": ("papers.hot", "HotSvm"),
    "hot-airs-svm": ("papers.hot", "HotAirsSvm"),
}
METHODS = tuple(_VERIFIERS)


@dataclass(frozen=True)
class Judgement:
    score: float
    """Higher is more alike."""
    used: tuple[int, ...]
    """The positions of the references that it rests on."""
    unused: tuple[Unused, ...] = ()
    obstacle: Withheld | None = None
    """Why the score cannot be relied on, if so."""
    one_group: bool = False
    """Whether the references fall into two groups, and it rests on one alone."""

    @property
    def references(self) -> int:
        return len(self.used)

    def among(self, positions: Sequence[int], total: int, why: WhyUnused) -> "Judgement":
        """Renumbered for `total` references, of which it saw those at `positions`; `why` is for the rest."""
        unused = [Unused(positions[each.position], each.why) for each in self.unused]
        unused += [Unused(position, why) for position in set(range(total)) - set(positions)]
        used = sorted(positions[position] for position in self.used)
        return replace(self, used=tuple(used), unused=tuple(sorted(unused)))


class Verifier(Protocol):
    """A method fitted to one writer."""

    version: str
    """Identifies the model and parameters; changes whenever scores would."""
    uses_forgeries: bool
    """Whether known forgeries shaped this fit, which selects the calibration."""

    def __init__(
        self, references: Sequence["Signature"], forgeries: Sequence["Signature"], network: "Network"
    ) -> None: ...

    def judge(self, questioned: "Signature") -> Judgement: ...

    def unlike(self, least_score: float) -> list[int]:
        """The positions of references that the method would not take for the writer's usual signature."""

    def groups(self) -> list[list[int]]:
        """The positions in each of two groups that the references fall into; empty if they are one."""

    def reference_scores(self) -> list[float]:
        """Each reference's score against the others; empty when there is only one."""


def verifier_class(method: str) -> type[Verifier]:
    if method not in _VERIFIERS:
        raise SigDeskError(f"There is no method called {method!r}; choose from {', '.join(METHODS)}.")
    module, name = _VERIFIERS[method]
    found: type[Verifier] = getattr(import_module(f"sigdesk.methods.{module}"), name)
    return found
