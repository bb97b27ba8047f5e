"""Calibration on simulated scores, whose true likelihood ratios are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm

from sigdesk import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.rates import Condition, MeasuredRates
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.paths import on_paper
from sigdesk.simulate.pens import felt_tip, trace
from sigdesk.validation.bounds import Side, elub
from sigdesk.validation.examinations import Material, examine_material
from sigdesk.validation.fitting import calibration_plan, fit_methods
from sigdesk.validation.rates import recalibrated, with_rates
from sigdesk.validation.trials import Kind, Trials


def simulated(writers, means, corpus="a", references=4, seed=0, each=40, condition=Condition.ONE_SITTING):
    random = np.random.default_rng(seed)
    return [
        Trials(
            corpus,
            str(number),
            "method",
            references,
            {},
            {
                kind: np.c_[random.normal(mean, 1, each), np.full(each, references), np.zeros(each)]
                for kind, mean in means.items()
            },
            condition=condition,
        )
        for number in range(writers)
    ]


def apart(low, high):
    return {Kind.GENUINE: high, Kind.SKILLED: low}


def fitted(trials):
    return fit_methods(trials)[0].curve(4)


def test_it_recovers_the_true_ratio_of_two_normal_curves():
    curve = fitted(simulated(200, apart(3, 5)))
    scores = np.array([3, 3.5, 4, 4.5, 5])
    assert list(map(curve.log10_lr, scores)) == pytest.approx(2 * (scores - 4) / np.log(10), abs=0.07)
    assert np.trapezoid(curve.genuine, curve.scores) == pytest.approx(1, abs=0.02)
    assert curve.scores[np.argmax(curve.forged)] == pytest.approx(3, abs=0.3)


def test_error_rates_are_counted_for_each_condition_apart():
    def tried(writer, condition, genuine, forged):
        found = {Kind.GENUINE: np.array(genuine), Kind.SKILLED: np.array(forged)}
        return Trials("a", writer, "method", 4, found, condition=condition)

    trials = [
        tried("1", Condition.OTHER_PEN, [1.0, -1.0], [-2.0, 0.0, 0.9]),
        tried("2", Condition.OTHER_PEN, [0.0, 1.5], [1.0]),
        tried("1", Condition.LETTERS, [1.0, 0.0], []),
    ]
    calibration = Calibration("", fit_methods(simulated(8, apart(-2, 2))))
    assert with_rates(calibration, trials, [Condition.OTHER_PEN]).methods[0].rates == (
        MeasuredRates(Condition.LETTERS, 4, 1, 2, 0, accused=0, accepted=None, right=0.5, held_out=True),
        MeasuredRates(
            Condition.OTHER_PEN, 4, 2, 4, 4, accused=0.25, accepted=0.25, right=0.375, held_out=False
        ),
    )


def test_corpora_weigh_alike_whatever_their_size():
    curve = fitted(simulated(100, apart(-2, 0), "large") + simulated(10, apart(0, 2), "small", seed=1))
    assert curve.threshold == pytest.approx(0, abs=0.2)


def test_where_another_pen_sinks_genuine_scores_a_low_score_cannot_accuse():
    sunk = simulated(10, apart(-4, -4), "pens", condition=Condition.OTHER_PEN)
    assert fitted(simulated(50, apart(-2, 2))).log10_lr(-4) < -1
    assert fitted(simulated(50, apart(-2, 2)) + sunk).log10_lr(-4) > -0.5


def test_a_verdict_waits_until_it_rarely_misleads_in_the_hardest_condition():
    easy = simulated(100, apart(-2, 2), condition=Condition.OTHER_PEN)
    hard = simulated(100, apart(-1, 0), "short", seed=1, condition=Condition.SHORT)
    curve = fitted(easy + hard)
    assert curve.score_at(-1) == pytest.approx(norm.ppf(0.04), abs=0.1)
    assert -1 < curve.log10_lr(curve.score_at(-1) + 0.01) < -0.9
    assert curve.margin_below > 0 == fitted(easy).margin_below


def test_useless_scores_give_no_support():
    curve = fitted(simulated(50, apart(0, 0)))
    assert -0.1 < curve.lower <= curve.upper < 0.1


def test_nothing_to_fit_is_refused():
    with pytest.raises(SigDeskError, match="Too few"):
        fitted(simulated(10, apart(np.nan, np.nan)))


def side(values, writers):
    return Side(np.array(values, float), np.full(len(values), 1 / len(values)), np.array(writers))


@pytest.mark.parametrize("count", [9, 100])
def test_a_faultless_system_is_bounded_by_its_number_of_trials(count):
    genuine, forged = (side([value] * count, range(count)) for value in (5, -5))
    assert elub(genuine, forged) == pytest.approx((-np.log10(count), np.log10(count)), abs=0.011)


def test_repeating_each_writers_trial_buys_no_wider_bounds():
    values = np.random.default_rng(0).uniform(4, 5, 30)
    once, repeated = (
        elub(*(side(np.repeat(sign * values, times), np.repeat(range(30), times)) for sign in (1, -1)))
        for times in (1, 50)
    )
    assert repeated == once


def test_recalibrated_scores_are_the_ratios_that_users_get(samples):
    known, forged = samples.signatures(4), samples.signatures(3, forged=True)
    on_glass = signature_from_pixels(
        on_paper(felt_tip(trace(np.pad(forged[0].ink, 10)), np.random.default_rng(4)))
    )
    questioned = {Kind.GENUINE: [samples.signature(100), None], Kind.SKILLED: [*forged, on_glass]}
    material, plan = Material("a", "1", Condition.OTHER_PEN, known, questioned), calibration_plan(["strokes"])
    scored, given = (examine_material(material, each) for each in (plan, replace(plan, calibration=None)))
    for before, wanted in zip(scored, given, strict=True):
        assert before.scores[Kind.SKILLED][-1, 2]
        for kind, ratios in recalibrated(before, Calibration.shipped()).values.items():
            assert ratios.tolist() == wanted.values[kind].tolist() != before.values[kind].tolist()
