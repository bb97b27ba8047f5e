"""What to evaluate. Free of heavy imports, since the command line and the window list these choices."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.methods.verifier import DEFAULT_METHOD, METHODS

THESIS_DESCRIPTORS = (
    *("black-runs", "white-runs", "run-lengths", "autoregressive", "directional-pattern", "binary-pattern"),
    *("derivative-pattern", "contour-direction", "contour-hinge", "curvelets"),
)
HOT_DESCRIPTORS = ("hot", "local-hot")
DESCRIPTOR_NAMES = THESIS_DESCRIPTORS + HOT_DESCRIPTORS
HOT_METHODS = ("hot-airs", "hot-svm", "hot-airs-svm")
EXPECTED_LAYOUTS = (
    "WRITER/genuine/* with WRITER/forged/*",
    "CEDAR (original_1_1.png, forgeries_1_1.png)",
    "BHSig260 (B-S-1-G-01.tif, H-S-1-F-01.tif)",
    "GPDS (c-001-01.bmp, cf-001-01.bmp)",
    "MCYT (0002v00.bmp, 0002f00.bmp)",
)


class Protocol(StrEnum):
    CASEWORK = "casework"
    THESIS = "thesis"
    HOT = "hot"


class Writers(StrEnum):
    UNSEEN = "unseen"
    CALIBRATION = "calibration"
    ALL = "all"


@dataclass(frozen=True)
class Choices:
    """What a protocol offers, and what it runs unless told otherwise."""

    title: str
    methods: tuple[str, ...]
    usual_methods: tuple[str, ...]
    usual_descriptors: tuple[str, ...]
    usual_references: tuple[int, ...]
    usual_forgeries: int = 0


CHOICES = {
    Protocol.CASEWORK: Choices(
        "Casework: verdicts as users get them", METHODS, (DEFAULT_METHOD,), (), (1, 4, 8, 12)
    ),
    Protocol.THESIS: Choices(
        "Bouamra and Zoghbi (2016): one-class SVM", (), (), THESIS_DESCRIPTORS, (1, 4, 8, 12)
    ),
    Protocol.HOT: Choices(
        "Serdouk et al. (2018): AIRS and SVM", HOT_METHODS, HOT_METHODS, HOT_DESCRIPTORS, (10,), 10
    ),
}


@dataclass(frozen=True)
class Study:
    folders: tuple[Path, ...]
    protocol: Protocol = Protocol.CASEWORK
    methods: tuple[str, ...] = ()
    descriptors: tuple[str, ...] = ()
    references: tuple[int, ...] = ()
    forgeries: int | None = None
    """How many known forgeries the HOT methods are given."""
    writers: Writers = Writers.UNSEEN

    def completed(self) -> "Study":
        """With the protocol's usual choices in place of those left open. Refuses what it cannot run."""
        choices = CHOICES[self.protocol]
        descriptors = DESCRIPTOR_NAMES if choices.usual_descriptors else ()
        for kind, chosen, known in (
            ("method", self.methods, choices.methods),
            ("descriptor", self.descriptors, descriptors),
        ):
            for name in chosen:
                if name not in known:
                    advice = f"choose from {', '.join(known)}" if known else f"it takes no {kind}"
                    raise SigDeskError(
                        f"The {self.protocol} protocol has no {kind} called {name!r}; {advice}."
                    )
        methods = tuple(dict.fromkeys(self.methods)) or choices.usual_methods
        forgeries = choices.usual_forgeries if self.forgeries is None else self.forgeries
        if forgeries and not set(methods) & set(HOT_METHODS):
            raise SigDeskError(f"Only {', '.join(HOT_METHODS)} use known forgeries.")
        if self.protocol is Protocol.HOT and not forgeries:
            raise SigDeskError("The hot protocol trains on forgeries; the casework protocol can do without.")
        if min(self.references, default=1) < 1:
            raise SigDeskError("The number of references must be at least 1.")
        return Study(
            self.folders,
            self.protocol,
            methods,
            tuple(dict.fromkeys(self.descriptors)) or choices.usual_descriptors,
            tuple(sorted(set(self.references))) or choices.usual_references,
            forgeries,
            self.writers,
        )
