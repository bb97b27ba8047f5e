"""Which references a finding rests on, and why not on the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class WhyUnused(StrEnum):
    COPY = "copy"
    TWIN = "near-twin"
    OTHER_FORM = "other-form"
    OUTLIER = "outlier"
    REPRESENTED = "represented"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    WhyUnused.COPY: "a copy of another reference",
    WhyUnused.TWIN: "so like another reference that the two count once",
    WhyUnused.OTHER_FORM: "another form of the signature",
    WhyUnused.OUTLIER: "far from the other references",
    WhyUnused.REPRESENTED: "one of many, for which those used stand",
}


@dataclass(frozen=True, order=True)
class Unused:
    position: int
    why: WhyUnused


def usage_sentences(used: Sequence[int], unused: Sequence[Unused], labels: Sequence[str]) -> list[str]:
    """One sentence naming the references used, then one for each reason that others were not."""
    if not used:
        return ["Which references it rests on was not recorded."]
    sentences = [f"Rests on {', '.join(labels[position] for position in used)}."]
    for why in WhyUnused:
        if names := [labels[each.position] for each in unused if each.why is why]:
            sentences.append(f"Not used, as {why.words}: {', '.join(names)}.")
    return sentences
