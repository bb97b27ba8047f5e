import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sigdesk.evidence.calibration import Curve
from sigdesk.features.run_length import signature_run_lengths
from sigdesk.findings.outcome import Copy, Ratio
from sigdesk.plots.chart import Axis
from sigdesk.plots.score import score_chart
from sigdesk.plots.texture import hot_chart, hot_templates, run_length_charts
from tests.made_up import made_up_finding


def series_of(finding, lower=-3.0):
    densities = {"scores": (-3.0, 0.0, 3.0), "genuine": (0.0, 0.1, 0.5), "forged": (0.5, 0.1, 0.0)}
    chart = score_chart(finding, Curve(8, 0.5, 2.0, 4.0, lower, 3.0, **densities), [1.0, 1.5])
    return chart, {each.label: each for each in chart.series}


def test_the_inconclusive_band_runs_from_a_tenth_to_ten():
    chart, series = series_of(made_up_finding(Ratio(3.0), score=9.0, threshold=0.5))
    assert list(series["Inconclusive"].x) == [0.0, 0.75]
    assert series["Questioned"].x[0] == 9.0 < chart.x.high


@given(st.floats(-3, 3), st.floats(0, 2), st.floats(0, 2), st.booleans())
def test_a_score_lies_in_the_band_just_when_it_is_inconclusive(score, below, above, other_medium):
    curve = Curve(8, 0.5, 2.0, 4.0, -3.0, 3.0, margin_below=below, margin_above=above)
    curve = curve.for_medium(other_medium)
    finding = made_up_finding(Ratio(curve.log10_lr(score)), score=score)
    low, high = score_chart(finding, curve).series[0].x
    assume(min(abs(score - low), abs(score - high)) > 1e-6)
    assert (low < score < high) == (finding.verdict == "inconclusive")


def test_a_verdict_out_of_reach_leaves_that_side_inconclusive():
    chart, series = series_of(made_up_finding(Ratio(-0.7), score=-2.0, threshold=0.5), lower=-0.7)
    assert series["Inconclusive"].x[0] == chart.x.low


def test_a_score_without_a_ratio_is_not_marked():
    _, series = series_of(made_up_finding(Copy(0), score=9.0, threshold=0.5))
    assert "Questioned" not in series


def test_the_band_spans_the_references_alone(samples):
    questioned, references = samples.signature(0, True), samples.signatures(3)
    band, line = run_length_charts(questioned, references)["white", "vertical"].series
    shares = [100 * signature_run_lengths(each)[1, 1] for each in references]
    assert band.y == pytest.approx(np.min(shares, 0))
    assert band.upper == pytest.approx(np.max(shares, 0))
    assert line.y == pytest.approx(100 * signature_run_lengths(questioned)[1, 1])


def test_every_bin_has_its_template(samples):
    templates = hot_templates()
    assert len(hot_chart(samples.signature(0), samples.signatures(1)).series[-1].x) == len(templates) == 40
    assert templates[0].tolist() == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert len(np.unique(templates, axis=0)) == 20


@given(st.floats(-1e3, 1e3), st.floats(0.1, 1e4))
def test_ticks_are_few_and_within_the_axis(low, span):
    places = [at for at, _ in Axis("", low, low + span).marks()]
    assert 2 <= len(places) <= 7
    assert low - 1e-4 <= places[0] < places[-1] <= low + span + 1e-4
