"""How often the program erred on material like a finding's, and where nothing like it was measured."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sigdesk.words import counted


class Condition(StrEnum):
    ONE_SITTING = "one-sitting"
    OTHER_PEN = "other-pen"
    LATER_DAY = "later-day"
    SHORT = "short-signature"
    SCREEN = "screen"
    LETTERS = "letters"
    OPPOSITE_HAND = "opposite-hand"
    LABORATORY = "laboratory"

    @property
    def words(self) -> str:
        return _CONDITIONS[self]


_CONDITIONS = {
    Condition.ONE_SITTING: "One sitting and pen",
    Condition.OTHER_PEN: "Another pen",
    Condition.LATER_DAY: "A later day",
    Condition.SHORT: "Short signatures",
    Condition.SCREEN: "A screen against paper",
    Condition.LETTERS: "Business letters",
    Condition.OPPOSITE_HAND: "The writer's opposite hand",
    Condition.LABORATORY: "The laboratory's own corpus",
}


class Trait(StrEnum):
    """Something about a case on which no error rate may have been measured."""

    SHORT = "short-signature"
    OTHER_MEDIUM = "other-medium"
    PHOTOCOPY = "photocopy"
    FEW_REFERENCES = "few-references"

    @property
    def sentence(self) -> str:
        return f"No error rate was measured for material like this: {_TRAITS[self]}."


_TRAITS = {
    Trait.SHORT: "a signature this short",
    Trait.OTHER_MEDIUM: "a signature in another medium than its references",
    Trait.PHOTOCOPY: "a photocopy or fax",
    Trait.FEW_REFERENCES: "this few references",
}

NOT_HELD_OUT = (
    "These writers also served choices of design, and were left out of the calibration one at a time."
)


@dataclass(frozen=True)
class MeasuredRates:
    """Shares from 0 to 1, under one condition. A refusal counts as inconclusive."""

    condition: Condition
    references: int
    writers: int
    genuine_trials: int
    forged_trials: int
    accused: float
    """The writers' own signatures given `different-writer`."""
    accepted: float | None
    """Imitations given `same-writer`; None where the set has no imitations."""
    right: float
    """Trials given the right verdict."""
    held_out: bool
    """False if the writers also served design choices, and were left out of the calibration in turn."""

    @property
    def sentence(self) -> str:
        tested = f"{counted(self.writers, 'writer')}, {counted(self.references, 'reference')} each"
        clauses = [
            f"{self.accused:.1%} of {self.genuine_trials:,} trials with the writers' own signatures "
            "were called not their usual signature"
        ]
        if self.accepted is not None:
            clauses.append(
                f"{self.accepted:.1%} of {self.forged_trials:,} with imitations supported the same writer"
            )
        # No verdict is right or wrong for an altered hand: it is the writer's, and not their usual one.
        if self.condition is not Condition.OPPOSITE_HAND:
            clauses.append(f"{self.right:.0%} of all got the right verdict")
            if self.accepted is None:
                clauses.append("no imitations were tried")
        sentence = f"{self.condition.words} ({tested}): {'; '.join(clauses)}."
        return sentence if self.held_out else f"{sentence} {NOT_HELD_OUT}"

    @property
    def cells(self) -> list[str]:
        """Its row of a table of rates. A star marks those that `NOT_HELD_OUT` is about."""
        return [
            self.condition.words + ("" if self.held_out else " *"),
            f"{self.writers:,}",
            str(self.references),
            f"{self.accused:.1%} of {self.genuine_trials:,}",
            "none tried" if self.accepted is None else f"{self.accepted:.1%} of {self.forged_trials:,}",
            "–" if self.condition is Condition.OPPOSITE_HAND else f"{self.right:.0%}",
        ]


def in_order(rates: Iterable[MeasuredRates]) -> list[MeasuredRates]:
    return sorted(rates, key=lambda each: (list(Condition).index(each.condition), each.references))


def rate_sentences(rates: Iterable[MeasuredRates], unmeasured: Iterable[Trait]) -> list[str]:
    """One for each rate, then one for each trait that no rate covers."""
    return [each.sentence for each in in_order(rates)] + [each.sentence for each in unmeasured]
