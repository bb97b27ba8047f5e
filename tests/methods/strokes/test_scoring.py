import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.methods.strokes.norms import Norms
from sigdesk.methods.strokes.scoring import judge

NORMS = Norms(twin=-3.2, steadiest=-2.7, typical=-2.2, wildest=-1.7, apart=-1.3, point_cost=0.2)
FAR = -0.8


def among(*forms, spread=-2.2):
    """Distances for forms of these sizes, each unlike the others."""
    labels = np.repeat(range(len(forms)), forms)
    return np.where(labels[:, None] == labels, spread, FAR) * (1 - np.eye(len(labels)))


def test_worked_example():
    # Eight references 0.3 more varied than is typical: 0.82 × 7 / 8.4 of that is allowed for.
    judgement = judge(np.full(8, -2.0), among(8, spread=-1.9), NORMS)
    assert (judgement.score, judgement.references) == (pytest.approx(-2.2 + 0.205 + 2.0), 8)


def test_one_reference_is_judged_as_a_typical_writers():
    assert judge(np.array([-2.0]), among(1), NORMS).score == pytest.approx(-0.2)


def test_near_identical_references_do_not_narrow_what_is_usual():
    assert judge(np.full(8, -2.2), among(8, spread=-3.6), NORMS).score == pytest.approx(0)


def test_allowance_for_a_varied_writer_has_a_ceiling():
    scores = [judge(np.full(8, -1.5), among(8, spread=spread), NORMS).score for spread in (-1.7, -1.35)]
    assert scores[0] == pytest.approx(scores[1])


@pytest.mark.parametrize(("distances", "count"), [([-2.2] * 5 + [FAR] * 3, 5), ([FAR] * 5 + [-2.2] * 3, 3)])
def test_only_the_matching_form_counts(distances, count):
    judgement = judge(np.array(distances), among(5, 3), NORMS)
    assert (judgement.score, judgement.references, judgement.obstacle) == (pytest.approx(0), count, "")


@pytest.mark.parametrize("odd", [FAR, -1.6])
def test_an_odd_reference_does_not_help_a_forger(odd):
    table = among(7, 1)
    table[7, :7] = table[:7, 7] = odd
    with_odd = judge(np.array([-1.7] * 7 + [-2.4]), table, NORMS)
    assert with_odd == judge(np.full(7, -1.7), among(7), NORMS)


def test_resembling_only_a_lone_reference_proves_nothing():
    assert "only a reference" in judge(np.array([FAR] * 7 + [-2.4]), among(7, 1), NORMS).obstacle


@pytest.mark.parametrize("spread", [FAR, -1.4])
def test_references_that_all_differ_prove_nothing(spread):
    assert "too unlike" in judge(np.full(5, -1.6), among(5, spread=spread), NORMS).obstacle


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_order_does_not_matter(seed, count):
    random = np.random.default_rng(seed)
    distances, table = random.uniform(-3, -0.5, count), np.triu(random.uniform(-3.4, -0.7, (count, count)), 1)
    table, order = table + table.T, random.permutation(count)
    first, second = (
        judge(distances, table, NORMS),
        judge(distances[order], table[np.ix_(order, order)], NORMS),
    )
    assert (first.score, first.obstacle) == (pytest.approx(second.score), second.obstacle)
