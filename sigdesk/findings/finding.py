"""The result of one examination, and its strength in words."""

from dataclasses import dataclass
from enum import StrEnum

DECISIVE_LOG10_LR = 1.0

# The ENFSI 2015 guideline's scale, by the LR (or its reciprocal) that ends each step.
_SCALE = ((2, "no"), (10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"))


class Verdict(StrEnum):
    SAME_WRITER = "same-writer"
    INCONCLUSIVE = "inconclusive"
    DIFFERENT_WRITER = "different-writer"
    POSSIBLE_COPY = "possible-copy"

    @classmethod
    def of(cls, log10_lr: float) -> "Verdict":
        if abs(log10_lr) < DECISIVE_LOG10_LR:
            return cls.INCONCLUSIVE
        return cls.SAME_WRITER if log10_lr > 0 else cls.DIFFERENT_WRITER


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    log10_lr: float
    """0 when `reason` says why no likelihood ratio is given."""
    score: float
    threshold: float
    """The score at which the likelihood ratio is 1."""
    reason: str = ""
    method: str = ""
    references: int = 0
    """How many references counted; near-duplicates count once."""
    used_forgeries: bool = False
    copy_of: int | None = None
    """For `possible-copy`, the position (from 0) of the reference it superimposes on."""
    model_version: str = ""
    calibration_id: str = ""

    @property
    def headline(self) -> str:
        if self.copy_of is not None:
            return f"Possible tracing or copy of reference {self.copy_of + 1}"
        return {
            Verdict.SAME_WRITER: "Supports the same writer",
            Verdict.DIFFERENT_WRITER: "Supports a different writer",
        }.get(self.verdict, "Inconclusive")

    @property
    def statement(self) -> str:
        """The likelihood ratio in number and words, or the reason there is none."""
        return self.reason or f"LR {format_lr(self.log10_lr)}: {strength(self.log10_lr)}"


def format_lr(log10_lr: float) -> str:
    """Two significant figures, as "340" or "1/340", rounded toward 1 so that it agrees with the words."""
    ratio = 10 ** abs(log10_lr) * (1 + 1e-9)
    step = 10.0 ** (len(str(int(ratio))) - 2)
    number = f"{int(ratio / step) * step:,.{1 if step < 1 else 0}f}"
    return number if log10_lr >= 0 or number == "1.0" else f"1/{number}"


def strength(log10_lr: float) -> str:
    ratio = 10 ** abs(log10_lr) * (1 + 1e-9)
    grade = next((words for limit, words in _SCALE if ratio < limit), "very strong")
    if grade == "no":
        return "no support for either proposition"
    return f"{grade} support for {'the same' if log10_lr > 0 else 'a different'} writer"
