import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llreval.quick_eval import tarnon_2_eer_cllr_mincllr
from scipy.stats import norm

from sigdesk.progress import silent
from sigdesk.validation.bootstrap import Bootstrap
from sigdesk.validation.measures import cllr_min, eer, least_hter
from sigdesk.validation.summary import OF_RATIOS, stability, summarise
from sigdesk.validation.trials import Kind, Trials


def writer(genuine, forged, corpus="a", name="1"):
    values = {Kind.GENUINE: np.array(genuine, float), Kind.SKILLED: np.array(forged, float)}
    return Trials(corpus, name, "system", 8, values)


@given(st.integers(0, 10**6), st.integers(0, 3))
def test_cllr_and_its_minimum_agree_with_llreval(seed, decimals):
    random = np.random.default_rng(seed)
    genuine, forged = random.normal(1, 1, 60).round(decimals), random.normal(-1, 1, 90).round(decimals)
    _, cost, least = tarnon_2_eer_cllr_mincllr(genuine * np.log(10), forged * np.log(10))
    assert cllr_min(genuine, forged) == pytest.approx(least, abs=1e-6)
    assert OF_RATIOS["cllr"](Bootstrap([writer(genuine, forged)]))[0] == pytest.approx(cost)


def test_eer_of_two_normal_curves():
    quantiles = norm.ppf(np.linspace(0, 1, 5002)[1:-1])
    assert eer(quantiles + 2, quantiles) == pytest.approx(norm.cdf(-1), abs=1e-3)


@pytest.mark.parametrize(
    ("genuine", "forged", "expected"),
    [([2, 3], [0, 1], 0), ([0, 1], [2, 3], 1), ([0, 0], [0, 0, 0], 0.5), ([1, 3, 4, 5], [-1, 0, 0, 2], 0.25)],
)
def test_eer_worked_by_hand(genuine, forged, expected):
    assert eer(np.array(genuine), np.array(forged)) == expected


def test_the_threshold_of_least_half_total_error_lies_midway():
    assert least_hter(np.array([1.0, 6, 7, 8]), np.array([0.0, 2, 3, 4])) == (0.125, 5)


def test_a_row_worked_by_hand():
    trials = [writer([2, 1, 0, -1], [-2, -3]), writer([3, 3], [1, 2], name="2")]
    (row,) = summarise(trials, OF_RATIOS, silent)
    expected = {"frr": 2 / 6, "far": 2 / 4, "accuracy": 6 / 10, "right": 6 / 10, "false_different": 1 / 6}
    assert {name: row[name] for name in expected} == pytest.approx(expected)
    assert row["eer_per_writer"] == 0 < row["eer"]
    assert (row["far_low"], row["far_high"]) == (0, 1)
    assert "eer_random" not in row


def test_the_mean_weighs_corpora_alike_and_the_pool_weighs_trials():
    trials = [writer([1], [1] * 9, "a"), writer([1], [-1], "b")]
    assert [row["far"] for row in summarise(trials, OF_RATIOS, silent)] == [1, 0, 0.5, 0.9]


def test_intervals_match_resampling_whole_writers():
    random = np.random.default_rng(0)
    trials = [writer(random.normal(ease, 1, 30), random.normal(0, 1, 30)) for ease in random.normal(2, 1, 20)]
    slow = []
    for drawn in random.integers(20, size=(500, 20)):
        slow.append(eer(*(np.concatenate([trials[n].values[k] for n in drawn]) for k in trials[0].values)))
    (row,) = summarise(trials, OF_RATIOS, silent)
    assert [row["eer_low"], row["eer_high"]] == pytest.approx(np.percentile(slow, [2.5, 97.5]), abs=0.01)


def test_stability_grows_from_two_writers_to_the_whole_figure():
    trials = [writer([1, n - 2], [0], name=str(n)) for n in range(5)]
    rows = stability(trials, silent)
    assert [row["writers"] for row in rows] == [2, 3, 4, 5]
    assert rows[-1]["frr"] == 0.3
