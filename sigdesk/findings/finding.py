"""The result of one examination."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sigdesk.findings.outcome import Cause, Copy, Outcome, Ratio, Withheld
from sigdesk.findings.rates import MeasuredRates, Trait, rate_sentences
from sigdesk.findings.recipe import Recipe
from sigdesk.findings.usage import Unused, usage_sentences
from sigdesk.findings.wording import (
    COPIED,
    ONE_GROUP,
    OTHER_MEDIUM,
    Reservation,
    altered_hand,
    explain,
    format_lr,
    strength,
)

DECISIVE_LOG10_LR = 1.0


class Verdict(StrEnum):
    SAME_WRITER = "same-writer"
    INCONCLUSIVE = "inconclusive"
    DIFFERENT_WRITER = "different-writer"
    """Not the writer's usual signature. It does not say who wrote it."""
    POSSIBLE_COPY = "possible-copy"

    @classmethod
    def of(cls, log10_lr: float) -> "Verdict":
        if abs(log10_lr) < DECISIVE_LOG10_LR:
            return cls.INCONCLUSIVE
        return cls.SAME_WRITER if log10_lr > 0 else cls.DIFFERENT_WRITER

    @property
    def words(self) -> str:
        return _HEADLINES[self]


_HEADLINES = {
    Verdict.SAME_WRITER: "Supports the same writer",
    Verdict.INCONCLUSIVE: "Inconclusive",
    Verdict.DIFFERENT_WRITER: "Supports its not being the writer's usual signature",
    Verdict.POSSIBLE_COPY: "Possible tracing or copy",
}


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    score: float
    threshold: float
    """The score at which the likelihood ratio is 1."""
    recipe: Recipe
    references: int
    """How many references it rests on."""
    used: tuple[int, ...] = ()
    """Their positions, from 0. Empty for a finding of 0.2.0, which kept only their number."""
    unused: tuple[Unused, ...] = ()
    """Every other reference."""
    one_group: bool = False
    """Whether the references fall into two groups, and it rests on one alone."""
    used_forgeries: bool = False
    rates: tuple[MeasuredRates, ...] = ()
    """What was measured on material like this."""
    unmeasured: tuple[Trait, ...] = ()
    """The traits of this case on which nothing like it was measured."""
    other_medium: bool = False
    """Whether its line is unlike every used reference's, which limits an LR below 1."""

    @property
    def has_ratio(self) -> bool:
        return isinstance(self.outcome, Ratio)

    @property
    def log10_lr(self) -> float:
        """0 where no likelihood ratio is given."""
        return self.outcome.log10_lr if isinstance(self.outcome, Ratio) else 0.0

    @property
    def copy_of(self) -> int | None:
        """For `possible-copy`, the position (from 0) of the reference it superimposes on."""
        return self.outcome.source if isinstance(self.outcome, Copy) else None

    @property
    def cause(self) -> Cause | None:
        return self.outcome.cause if isinstance(self.outcome, Withheld) else None

    @property
    def verdict(self) -> Verdict:
        return Verdict.POSSIBLE_COPY if isinstance(self.outcome, Copy) else Verdict.of(self.log10_lr)

    @property
    def method(self) -> str:
        return self.recipe.method

    @property
    def model_version(self) -> str:
        return self.recipe.network

    @property
    def calibration_id(self) -> str:
        return self.recipe.calibration

    @property
    def superseded(self) -> bool:
        return self.recipe.superseded

    @property
    def reason(self) -> str:
        """Why no likelihood ratio is given, else empty."""
        if isinstance(self.outcome, Withheld):
            return explain(self.outcome)
        return COPIED if isinstance(self.outcome, Copy) else ""

    @property
    def headline(self) -> str:
        if isinstance(self.outcome, Copy):
            return f"{self.verdict.words} of reference {self.outcome.source + 1}"
        return self.verdict.words

    @property
    def figure(self) -> str:
        """The likelihood ratio in number and words, or the reason there is none."""
        return self.reason or f"LR {format_lr(self.log10_lr)}: {strength(self.log10_lr)}"

    @property
    def reservations(self) -> list[Reservation]:
        candidates = (
            (self.verdict is Verdict.DIFFERENT_WRITER, altered_hand(self.rates)),
            (self.other_medium and self.log10_lr < 0, OTHER_MEDIUM),
            (self.one_group and self.has_ratio, ONE_GROUP),
        )
        return [reservation for applies, reservation in candidates if applies]

    @property
    def statement(self) -> str:
        """The figure with its reservations."""
        sentences = " ".join(each.sentence for each in self.reservations)
        return f"{self.figure}. {sentences}" if sentences else self.figure

    @property
    def error_rates(self) -> list[str]:
        """A sentence for each rate that fits the case, and for each trait that no rate covers."""
        return rate_sentences(self.rates, self.unmeasured)

    def usage(self, labels: Sequence[str]) -> list[str]:
        """Sentences on the references used and unused. `labels` name the references, by position."""
        return usage_sentences(self.used, self.unused, labels)
