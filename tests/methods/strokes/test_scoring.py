from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.findings.outcome import Cause
from sigdesk.findings.usage import Unused, WhyUnused
from sigdesk.methods.strokes import scoring
from sigdesk.methods.strokes.network import Norms

NORMS = Norms(twin=-3.2, steadiest=-2.7, typical=-2.2, wildest=-1.7, apart=-1.3, unlike=-1.0, point_cost=0.2)
FAR = -0.8


def among(*forms, spread=-2.2):
    """Distances for forms of these sizes, each unlike the others."""
    labels = np.repeat(range(len(forms)), forms)
    return np.where(labels[:, None] == labels, spread, FAR) * (1 - np.eye(len(labels)))


def judge(distances, table, gain=lambda chosen: 0.33 * np.log(chosen.sum())):
    return scoring.judge(distances, table, gain, NORMS)


def test_worked_example():
    # 0.2 further than is typical, but blends gain 0.9 where 0.33 ln 8 = 0.6862 would be even.
    judgement = judge(np.full(8, -2.0), among(8), lambda _: 0.9)
    assert (judgement.score, judgement.references) == (pytest.approx(-0.2 + 2.4 * 0.2138, abs=1e-3), 8)


def test_one_reference_is_judged_as_a_typical_writers():
    assert judge(np.array([-2.0]), among(1)).score == pytest.approx(-0.2)


def test_near_identical_references_count_once():
    judgement = judge(np.full(8, -2.0), among(8, spread=-3.6))
    assert (judgement.score, judgement.references) == (judge(np.array([-2.0]), among(1)).score, 1)
    assert [each.why for each in judgement.unused] == [WhyUnused.TWIN] * 7


def test_blends_of_very_steady_references_count_for_less():
    scores = [judge(np.full(8, -2.2), among(8, spread=s), lambda _: 0).score for s in (-2.6, -2.95, -3.19)]
    assert scores == pytest.approx([-1.647, -1.647 / 2, -1.647 / 50], abs=1e-3)


def test_only_the_references_that_count_are_blended():
    asked = []
    judge(np.array([FAR] * 5 + [-2.2] * 3), among(5, 3), lambda chosen: asked.append(chosen.tolist()) or 0)
    assert asked == [[False] * 5 + [True] * 3]


@pytest.mark.parametrize(("distances", "count"), [([-2.2] * 5 + [FAR] * 3, 5), ([FAR] * 5 + [-2.2] * 3, 3)])
def test_only_the_matching_form_counts(distances, count):
    judgement = judge(np.array(distances), among(5, 3))
    assert (judgement.score, judgement.references, judgement.obstacle) == (pytest.approx(0), count, None)
    assert judgement.one_group


@pytest.mark.parametrize(("odd", "why"), [(FAR, WhyUnused.OTHER_FORM), (-1.6, WhyUnused.OUTLIER)])
def test_an_odd_reference_does_not_help_a_forger(odd, why):
    table = among(7, 1)
    table[7, :7] = table[:7, 7] = odd
    with_odd = judge(np.array([-1.7] * 7 + [-2.4]), table)
    assert with_odd == replace(judge(np.full(7, -1.7), among(7)), unused=(Unused(7, why),))


def test_resembling_only_a_lone_reference_proves_nothing():
    assert judge(np.array([FAR] * 7 + [-2.4]), among(7, 1)).obstacle.cause is Cause.LONE_REFERENCE


@pytest.mark.parametrize("spread", [FAR, -1.4])
def test_references_that_all_differ_prove_nothing(spread):
    assert judge(np.full(5, -1.6), among(5, spread=spread)).obstacle.cause is Cause.REFERENCES_DIFFER


def test_an_imitator_among_the_references_is_a_group_apart_and_widens_nothing():
    table = np.where(among(5, 3) == FAR, -1.6, among(5, 3))
    judgement = judge(np.array([-2.2] * 5 + [-1.6] * 3), table)
    assert (judgement.used, judgement.one_group, judgement.score) == ((0, 1, 2, 3, 4), True, pytest.approx(0))


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_order_does_not_matter(seed, count):
    random = np.random.default_rng(seed)
    distances, table = random.uniform(-3, -0.5, count), np.triu(random.uniform(-3.4, -0.7, (count, count)), 1)
    table, order = table + table.T, random.permutation(count)
    first, second = (
        judge(distances, table),
        judge(distances[order], table[np.ix_(order, order)]),
    )
    assert (first.score, first.obstacle) == (pytest.approx(second.score), second.obstacle)
    assert sorted([*first.used, *(each.position for each in first.unused)]) == list(range(count))
