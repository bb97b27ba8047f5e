from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.findings.finding import Verdict
from sigdesk.findings.leading import leading, leading_by_pair
from sigdesk.findings.outcome import Cause, Copy, Fault, Ratio, Side, Withheld
from sigdesk.findings.rates import Condition, MeasuredRates, Trait
from sigdesk.findings.usage import Unused, WhyUnused
from sigdesk.findings.wording import format_lr, strength
from tests.made_up import RECIPE, made_up_finding


@pytest.mark.parametrize(
    ("log10_lr", "verdict", "statement"),
    [
        (0.0, "inconclusive", "LR 1.0: no support for either proposition"),
        (-0.01, "inconclusive", "LR 1.0: no support for either proposition"),
        (0.5, "inconclusive", "LR 3.1: weak support for the same writer"),
        (0.999, "inconclusive", "LR 9.9: weak support for the same writer"),
        (1.0, "same-writer", "LR 10: moderate support for the same writer"),
        (
            -1.0,
            "different-writer",
            "LR 1/10: moderate support for its not being the writer's usual signature",
        ),
        (2.54, "same-writer", "LR 340: moderately strong support for the same writer"),
        (
            -3.0,
            "different-writer",
            "LR 1/1,000: strong support for its not being the writer's usual signature",
        ),
    ],
)
def test_the_scale(log10_lr, verdict, statement):
    finding = made_up_finding(Ratio(log10_lr))
    assert (finding.verdict, finding.figure) == (verdict, statement)


@given(st.floats(0, 4))
def test_the_number_never_overstates_and_agrees_with_the_words(log10_lr):
    shown = float(format_lr(log10_lr).replace(",", ""))
    assert 0.9 * 10**log10_lr < shown <= 10**log10_lr * (1 + 1e-8)
    assert ("weak" in strength(log10_lr)) == (2 <= shown < 10)


OPPOSITE = MeasuredRates(Condition.OPPOSITE_HAND, 4, 20, 79, 0, 62 / 79, None, 0.0, held_out=True)
PENS = MeasuredRates(Condition.OTHER_PEN, 5, 30, 1200, 400, 0.031, 0.02, 0.6, held_out=False)


def test_a_low_ratio_never_says_who_wrote_it():
    finding = made_up_finding(Ratio(-2.0), rates=(PENS, OPPOSITE))
    assert finding.statement.endswith(
        "usual signature. An imitation and the writer's own altered hand both give this result: "
        "the opposite hand did in 78% of 79 trials on 20 writers."
    )
    words = " ".join([finding.headline, finding.statement, *finding.error_rates])
    assert not any(claim in words for claim in ("different writer", "someone else"))


def test_a_result_on_one_group_says_so_in_its_statement():
    assert "two groups" in made_up_finding(Ratio(2.0), one_group=True).statement
    assert "two groups" not in made_up_finding(Ratio(2.0)).statement


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_is_worded_and_gives_no_ratio(cause):
    finding = made_up_finding(Withheld(cause, Side.TOP, 90, (Fault.COARSE,), "As {stored}."))
    assert (finding.verdict, finding.log10_lr, finding.has_ratio) == (Verdict.INCONCLUSIVE, 0, False)
    assert finding.statement == finding.reason
    assert finding.reason.endswith(".")


def test_a_copy_of_the_first_reference_is_a_copy():
    finding = made_up_finding(Copy(0))
    assert (finding.verdict, finding.copy_of, finding.log10_lr) == ("possible-copy", 0, 0)
    assert finding.headline == "Possible tracing or copy of reference 1"


def test_error_rates_name_their_writers_and_their_gaps():
    measured, gap = made_up_finding(Ratio(2.0), rates=(PENS,), unmeasured=(Trait.PHOTOCOPY,)).error_rates
    assert measured.startswith("Another pen (30 writers, 5 references each): 3.1% of 1,200 trials")
    assert all(part in measured for part in ("2.0% of 400", "60% of all", "also served"))
    assert gap.endswith("a photocopy or fax.")


def test_references_are_named_with_why_they_were_not_used():
    finding = made_up_finding(Ratio(2.0), used=(0, 2), unused=(Unused(1, WhyUnused.COPY),))
    assert finding.usage(["R1", "R4", "R5"]) == [
        "Rests on R1, R5.",
        "Not used, as a copy of another reference: R4.",
    ]


def test_a_recipe_names_what_differs():
    now = replace(RECIPE, cleaning="c2", libraries=(("numpy", "2.1.0"),))
    assert list(map(str, RECIPE.differences(now))) == ["cleaning c1 (now c2)", "numpy 2.0.0 (now 2.1.0)"]
    assert RECIPE.differences(RECIPE) == []


@pytest.mark.parametrize(
    ("program", "superseded"), [("0.1.0", True), ("0.2.0", True), ("0.3.0", False), ("0.10.0", False)]
)
def test_early_models_are_superseded(program, superseded):
    assert replace(RECIPE, program=program).superseded is superseded


def stored(number, outdated="", method="strokes", writer_id=1):
    finding = made_up_finding(Ratio(0.0), recipe=replace(RECIPE, method=method))
    return SimpleNamespace(id=number, finding=finding, outdated=outdated, item_id=1, writer_id=writer_id)


@pytest.mark.parametrize(
    ("findings", "leader"),
    [
        ([stored(1), stored(2)], 2),
        ([stored(1), stored(2, "Earlier references.")], 1),
        ([stored(1, "Earlier references."), stored(2, "Earlier references.")], 2),
        ([stored(1), stored(2, method="run-length")], 1),
        ([stored(1, "Earlier references."), stored(2, method="run-length")], 2),
    ],
)
def test_the_latest_finding_on_today_s_material_leads(findings, leader):
    assert leading(findings).id == leader
    leaders = leading_by_pair([*findings, stored(9, writer_id=2)])
    assert {pair: one.id for pair, one in leaders.items()} == {(1, 1): leader, (1, 2): 9}
