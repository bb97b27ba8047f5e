"""From a method's score to a bounded likelihood ratio, and the error rates measured for it."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from hashlib import sha256
from math import copysign, isfinite
from typing import Any

import msgspec

from sigdesk.errors import SigDeskError
from sigdesk.findings.finding import DECISIVE_LOG10_LR, Finding
from sigdesk.findings.rates import MeasuredRates
from sigdesk.package_data import data_path

SHIPPED_FILE = "calibration.json"
_FORMAT = 1
_SHAPE = ("threshold", "slope_below", "slope_above", "lower", "upper", "margin_below", "margin_above")
_HELD = 0.95 * DECISIVE_LOG10_LR
# No imitation on a screen has been measured, and genuine signatures on one often score as low as imitations.
_LOWER_FOR_OTHER_MEDIUM = -0.5


@dataclass(frozen=True)
class Curve:
    """log10 LR against score: a straight line on each side of the threshold, held between two bounds."""

    references: int
    threshold: float
    """The score at which the LR is 1."""
    slope_below: float
    slope_above: float
    lower: float
    upper: float
    """The bounds on log10 LR. One that lies within ±1 puts that side's verdict out of reach."""
    scores: tuple[float, ...] = ()
    genuine: tuple[float, ...] = ()
    forged: tuple[float, ...] = ()
    """The densities, at `scores`, of the genuine and forged trials that the curve was fitted on."""
    margin_below: float = 0.0
    margin_above: float = 0.0
    """How much further the line must go, in log10 LR, before it gives a verdict. Until then the LR is
    held just short of one, and beyond it is that much weaker."""

    def __post_init__(self) -> None:
        rising = self.slope_below > 0 and self.slope_above > 0 and self.lower <= 0 <= self.upper
        rising &= min(self.margin_below, self.margin_above) >= 0
        if not (rising and self.references >= 1 and all(isfinite(getattr(self, name)) for name in _SHAPE)):
            raise ValueError("not a rising, bounded curve")

    def log10_lr(self, score: float) -> float:
        beyond = float(score) - self.threshold
        slope, margin = self._side(beyond)
        line = slope * abs(beyond)
        return min(max(copysign(min(line, max(_HELD, line - margin)), beyond), self.lower), self.upper)

    def score_at(self, log10_lr: float) -> float:
        """The score that gives this LR, or would if it were within the bounds."""
        slope, margin = self._side(log10_lr)
        return self.threshold + copysign(abs(log10_lr) + margin * (abs(log10_lr) > _HELD), log10_lr) / slope

    def _side(self, sign: float) -> tuple[float, float]:
        return (self.slope_above, self.margin_above) if sign > 0 else (self.slope_below, self.margin_below)

    def for_medium(self, is_other: bool) -> "Curve":
        """Signing on glass changes a hand as much as imitation does, so it counts little against a writer."""
        return replace(self, lower=max(self.lower, _LOWER_FOR_OTHER_MEDIUM)) if is_other else self


@dataclass(frozen=True)
class MethodCurves:
    """One method's curves, by rising number of references."""

    method: str
    used_forgeries: bool
    model_version: str
    """The `Verifier.version` whose scores they were fitted on."""
    curves: tuple[Curve, ...]
    rates: tuple[MeasuredRates, ...] = ()
    """By condition, and within it by rising number of references."""

    def __post_init__(self) -> None:
        if not self.curves:
            raise ValueError("a method without curves")

    def curve(self, references: int) -> Curve:
        """Interpolated in 1/references between the fitted numbers, and never extrapolated."""
        below = next((c for c in reversed(self.curves) if c.references <= references), self.curves[0])
        above = next((c for c in self.curves if c.references >= references), below)
        if above is below:
            return replace(below, references=references)
        part = (1 / references - 1 / below.references) / (1 / above.references - 1 / below.references)
        shape: dict[str, Any] = {n: (1 - part) * getattr(below, n) + part * getattr(above, n) for n in _SHAPE}
        return replace(below, references=references, **shape)


@dataclass(frozen=True)
class Calibration:
    population: str
    """A sentence that says whose signatures it was fitted on."""
    methods: tuple[MethodCurves, ...]
    fitted_on: tuple[str, ...] = ()
    """For a laboratory's own, short hashes of the signatures behind it, so that no test reuses them."""

    @cached_property
    def _text(self) -> str:
        return msgspec.json.encode({"format": _FORMAT, "calibration": self}).decode()

    @cached_property
    def id(self) -> str:
        """Changes whenever any figure does; recorded with each finding."""
        return sha256(self.to_json().encode()).hexdigest()[:12]

    def curves(self, method: str, used_forgeries: bool = False) -> MethodCurves:
        for entry in self.methods:
            if (entry.method, entry.used_forgeries) == (method, used_forgeries):
                return entry
        case = " with known forgeries" if used_forgeries else ""
        raise SigDeskError(f"Calibration {self.id} does not cover the {method} method{case}.")

    def curve(
        self, method: str, references: int, used_forgeries: bool = False, version: str | None = None
    ) -> Curve:
        """Refused if `version`, that of the verifier whose scores it will read, is not the one fitted."""
        curves = self.curves(method, used_forgeries)
        if version not in (None, curves.model_version):
            raise SigDeskError(
                f"Calibration {self.id} was fitted to another version of the {method} method; "
                "calibrate again, or go back to the shipped one with `sigdesk calibrate --shipped`."
            )
        return curves.curve(references)

    def curve_of(self, finding: Finding) -> Curve:
        """The one that gave this finding its LR."""
        curve = self.curve(finding.method, finding.references, finding.used_forgeries)
        return curve.for_medium(finding.other_medium)

    def to_json(self) -> str:
        """As it was read, if it was, so that its id outlives any change in how calibrations are written."""
        return self._text

    @classmethod
    def from_json(cls, text: str) -> "Calibration":
        try:
            stored = msgspec.json.decode(text, type=_Stored)
            if stored.format != _FORMAT:
                raise SigDeskError("The calibration was made by a newer version of SigDesk.")
            calibration = msgspec.json.decode(stored.calibration, type=cls)
        except (ValueError, RecursionError) as error:
            raise SigDeskError("The calibration is damaged and cannot be read.") from error
        object.__setattr__(calibration, "_text", text.strip())
        return calibration

    @staticmethod
    @cache
    def shipped() -> "Calibration":
        return Calibration.from_json(data_path(SHIPPED_FILE).read_text(encoding="utf-8"))


class _Stored(msgspec.Struct):
    format: int
    calibration: msgspec.Raw = msgspec.Raw()
