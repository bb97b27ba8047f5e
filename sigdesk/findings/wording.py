"""The words for a likelihood ratio, and for each cause of giving none."""

from collections.abc import Sequence
from typing import NamedTuple

from sigdesk.findings.outcome import Cause, Fault, Withheld
from sigdesk.findings.rates import Condition, MeasuredRates
from sigdesk.words import counted


class Reservation(NamedTuple):
    """Something without which a result would mislead."""

    mark: str
    """A few words to stand beside it in a table; empty where its verdict's own words are enough."""
    sentence: str


COPIED = "It superimposes on a reference more closely than a person can repeat a signature."
ONE_GROUP = Reservation(
    "Rests on one of two groups of references",
    "The references fall into two groups, and this result rests on one of them alone; "
    "check that both are this writer's.",
)
OTHER_MEDIUM = Reservation(
    "Another medium",
    "Its line is unlike the references', as from a screen or a very different pen. That alone could "
    "explain a departure from them, so references in the same medium are needed.",
)
SUPERSEDED = Reservation(
    "Superseded model", "Made with a superseded model, which overstates the evidence when pens differ."
)

# The ENFSI 2015 guideline's scale, by the LR (or its reciprocal) that ends each step.
_SCALE = ((2, "no"), (10, "weak"), (100, "moderate"), (1_000, "moderately strong"), (10_000, "strong"))

FAULTS = {
    Fault.COARSE: "the scan is too coarse",
    Fault.LITTLE_INK: "there is too little ink",
    Fault.HIDDEN: "much of it is hidden by print",
}

_STRETCHED = "The signature is much {} than the references; see that no scan has been stretched."
_OTHER_PEN = (
    "Its strokes are so much {} than the references' that this method would measure the pen "
    "and not the writing."
)
_CAUSES = {
    Cause.POOR_SIGNATURE: "The signature cannot be compared: {faults}.",
    Cause.POOR_REFERENCES: "No reference can bear a comparison; in the first, {faults}.",
    Cause.MIRRORED: "The signature seems to be mirrored; scan it again from the front.",
    Cause.TURNED: "The signature seems to lie turned against the references; rotate it {degrees}° clockwise.",
    Cause.FLATTER: _STRETCHED.format("flatter"),
    Cause.TALLER: _STRETCHED.format("taller"),
    Cause.OTHER_WRITING: (
        "Other writing seems to lie at the {side} of the signature; erase it or draw a tighter box."
    ),
    Cause.PART_MISSING: (
        "The signature cannot be compared: a substantial part seems to be missing at the {side}."
    ),
    Cause.REFERENCES_DIFFER: (
        "The references are too unlike each other to show how this writer usually signs."
    ),
    Cause.LONE_REFERENCE: (
        "It resembles only a reference that is unlike the others; more of that form are needed."
    ),
    Cause.BROADER_PEN: _OTHER_PEN.format("broader"),
    Cause.FINER_PEN: _OTHER_PEN.format("finer"),
    Cause.UNLIKE: (
        "It is unlike the references and cannot be compared with them: it may be another name, or other "
        "writing altogether. This clears nobody of having written it."
    ),
    Cause.INSEPARABLE: (
        "The signature cannot be compared: print or other writing cannot be parted from it. "
        "Erase what is not the signature, or draw a tighter box."
    ),
    Cause.RECORDED: "{text}",
}


def explain(withheld: Withheld) -> str:
    """Why no likelihood ratio is given, and what the examiner can do about it."""
    faults = " and ".join(FAULTS[fault] for fault in withheld.faults)
    return _CAUSES[withheld.cause].format(
        faults=faults, side=withheld.side, degrees=withheld.degrees, text=withheld.text
    )


def superimposed(labels: str) -> Reservation:
    """Of a questioned item, on these others of its case."""
    return Reservation(
        f"Superimposes on {labels}",
        "Nobody signs twice so alike: one may be a tracing, copy or paste of the other, or both may be "
        "images of one signature.",
    )


def two_groups_note(groups: Sequence[Sequence[str]]) -> str:
    """`groups` holds the names of the references in each."""
    first, second = (", ".join(group) for group in groups)
    return (
        f"The references fall into two groups. One is {first}; the other is {second}. They may be two forms, "
        "occasions or people; check that both are this writer's."
    )


def altered_hand(rates: Sequence[MeasuredRates]) -> Reservation:
    """What `different-writer` leaves open, with how often the opposite hand got it if `rates` say."""
    sentence = "An imitation and the writer's own altered hand both give this result"
    for each in rates:
        if each.condition is Condition.OPPOSITE_HAND:
            sentence += (
                f": the opposite hand did in {each.accused:.0%} of "
                f"{counted(each.genuine_trials, 'trial')} on {counted(each.writers, 'writer')}"
            )
            break
    return Reservation("", f"{sentence}.")


def format_lr(log10_lr: float) -> str:
    """Two significant figures, as "340" or "1/340", rounded toward 1 so that it agrees with the words."""
    ratio = 10 ** abs(log10_lr) * (1 + 1e-9)
    step = 10.0 ** (len(str(int(ratio))) - 2)
    number = f"{int(ratio / step) * step:,.{1 if step < 1 else 0}f}"
    return number if log10_lr >= 0 or number == "1.0" else f"1/{number}"


def grade(log10_lr: float) -> str:
    """The step of the verbal scale, from "no" to "very strong"."""
    ratio = 10 ** abs(log10_lr) * (1 + 1e-9)
    return next((words for limit, words in _SCALE if ratio < limit), "very strong")


def strength(log10_lr: float) -> str:
    if (step := grade(log10_lr)) == "no":
        return "no support for either proposition"
    supported = "the same writer" if log10_lr > 0 else "its not being the writer's usual signature"
    return f"{step} support for {supported}"
