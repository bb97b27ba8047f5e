"""From a method's score to a bounded likelihood ratio, and the error rates measured for it."""

import json
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from hashlib import sha256
from math import isfinite
from typing import Any

from sigdesk.errors import SigDeskError
from sigdesk.package_data import data_path
from sigdesk.words import counted

SHIPPED_FILE = "calibration.json"
_FORMAT = 1
_SHAPE = ("threshold", "slope_below", "slope_above", "lower", "upper")


@dataclass(frozen=True)
class ErrorRates:
    """Shares from 0 to 1, against skilled forgeries, on writers that the curve was not fitted on."""

    references: int
    """The number of references they were measured with: the nearest at or below the curve's."""
    writers: int
    genuine_trials: int
    forged_trials: int
    eer: float
    false_same: float
    """Forgeries called `same-writer`."""
    false_different: float
    """Genuine signatures called `different-writer`."""
    inconclusive: float

    @property
    def sentence(self) -> str:
        return (
            f"With {counted(self.references, 'reference')}, on {self.writers} test "
            f"writers, {self.false_same:.1%} of {self.forged_trials:,} trials with skilled forgeries "
            f"supported the same writer, {self.false_different:.1%} of {self.genuine_trials:,} with "
            f"genuine signatures were called not the usual one, and {self.inconclusive:.0%} were "
            f"inconclusive (equal error rate {self.eer:.1%}; some trials had the pen or scan changed)."
        )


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
    rates: ErrorRates | None = None
    """None only while the curve is being fitted."""

    def log10_lr(self, score: float) -> float:
        slope = self.slope_above if score > self.threshold else self.slope_below
        return min(max(slope * (float(score) - self.threshold), self.lower), self.upper)

    def score_at(self, log10_lr: float) -> float:
        """The score that gives this LR, or would if it were within the bounds."""
        return self.threshold + log10_lr / (self.slope_above if log10_lr > 0 else self.slope_below)


@dataclass(frozen=True)
class MethodCurves:
    """One method's curves, by rising number of references."""

    method: str
    used_forgeries: bool
    model_version: str
    """The `Verifier.version` whose scores they were fitted on."""
    curves: tuple[Curve, ...]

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
    _text: str = field(default="", init=False, compare=False, repr=False)
    """As it was read, so that its id outlives any later change in how calibrations are written."""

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

    def to_json(self) -> str:
        return self._text or json.dumps({"format": _FORMAT, "calibration": self}, default=_fields)

    @classmethod
    def from_json(cls, text: str) -> "Calibration":
        try:
            stored = json.loads(text)
            if stored["format"] != _FORMAT:
                raise SigDeskError("The calibration was made by a newer version of SigDesk.")
            own = stored["calibration"]
            methods = tuple(_method_curves(**entry) for entry in own["methods"])
            calibration = cls(str(own["population"]), methods, tuple(own["fitted_on"]))
            object.__setattr__(calibration, "_text", text.strip())
            return calibration
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise SigDeskError("The calibration is damaged and cannot be read.") from error

    @staticmethod
    @cache
    def shipped() -> "Calibration":
        return Calibration.from_json(data_path(SHIPPED_FILE).read_text(encoding="utf-8"))


def _fields(record: Any) -> dict[str, Any]:
    return {each.name: getattr(record, each.name) for each in fields(record) if each.init}


def _method_curves(curves: list[dict[str, Any]], **rest: Any) -> MethodCurves:
    if not curves:
        raise ValueError("a method without curves")
    return MethodCurves(curves=tuple(_curve(**curve) for curve in curves), **rest)


def _curve(scores: list[float], genuine: list[float], forged: list[float], rates: Any, **shape: Any) -> Curve:
    curve = Curve(
        **shape, scores=tuple(scores), genuine=tuple(genuine), forged=tuple(forged), rates=ErrorRates(**rates)
    )
    rising = curve.slope_below > 0 and curve.slope_above > 0 and curve.lower <= 0 <= curve.upper
    if not (rising and curve.references >= 1 and all(isfinite(getattr(curve, name)) for name in _SHAPE)):
        raise ValueError("not a rising, bounded curve")
    return curve
