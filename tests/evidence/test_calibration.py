import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk import SigDeskError
from sigdesk.evidence.calibration import Calibration, Curve, MethodCurves
from sigdesk.findings.rates import Condition
from sigdesk.methods.verifier import METHODS, verifier_class
from sigdesk.validation.study import HOT_METHODS

CURVE = Curve(references=2, threshold=1, slope_below=2, slope_above=4, lower=-1.5, upper=2)


@pytest.mark.parametrize(("score", "log10_lr"), [(1, 0), (1.25, 1), (0.5, -1), (9, 2), (-9, -1.5)])
def test_a_worked_curve(score, log10_lr):
    assert CURVE.log10_lr(score) == log10_lr
    assert CURVE.log10_lr(CURVE.score_at(log10_lr)) == log10_lr


def test_curves_are_interpolated_in_the_reciprocal_and_never_extrapolated():
    curves = MethodCurves("m", False, "1", (CURVE, replace(CURVE, references=6, threshold=2)))
    assert [curves.curve(n).threshold for n in (1, 2, 3, 6, 100)] == pytest.approx([1, 1, 1.5, 2, 2])


@given(st.sampled_from(METHODS), st.integers(1, 200), st.floats(-1e6, 1e6), st.floats(0, 1e6))
def test_shipped_ratios_rise_with_the_score_and_stay_bounded(method, references, score, step):
    curve = Calibration.shipped().curve(method, references, method in HOT_METHODS)
    assert -3 < curve.log10_lr(score) <= curve.log10_lr(score + step) < 3


@pytest.mark.parametrize("method", METHODS)
def test_every_method_was_measured_on_another_pen_and_day(method):
    rates = Calibration.shipped().curves(method).rates
    held_out = {each.condition: each.held_out for each in rates if each.references == 8}
    assert (held_out[Condition.OTHER_PEN], held_out[Condition.LATER_DAY]) == (False, True)


@pytest.mark.parametrize("method", METHODS)
def test_the_shipped_calibration_was_fitted_to_the_shipped_methods(method, samples):
    version = verifier_class(method)(samples.signatures(1)).version
    advice = f"run python -m sigdesk.training.calibrate CORPORA CONDITIONS FOLDER --method {method}"
    assert Calibration.shipped().curves(method).model_version == version, advice


def test_one_fitted_to_another_version_is_refused():
    with pytest.raises(SigDeskError, match="another version of the strokes method"):
        Calibration.shipped().curve("strokes", 8, version="some other")


def test_the_id_survives_storage_and_follows_any_change():
    shipped = Calibration.shipped()
    changed = replace(shipped, population="Another population.")
    assert Calibration.from_json(shipped.to_json()).id == shipped.id != changed.id
    assert Calibration.from_json(changed.to_json()) == changed
    assert Calibration.from_json(changed.to_json()).id == changed.id


@pytest.mark.parametrize(
    ("name", "value"),
    [("slope_above", 0), ("upper", float("inf")), ("threshold", "1"), ("references", 0), ("lower", None)],
)
def test_a_damaged_curve_is_refused(name, value):
    stored = json.loads(Calibration.shipped().to_json())
    stored["calibration"]["methods"][0]["curves"][0][name] = value
    with pytest.raises(SigDeskError, match="damaged"):
        Calibration.from_json(json.dumps(stored))


@pytest.mark.parametrize(("text", "cause"), [("", "damaged"), ("[]", "damaged"), ('{"format": 2}', "newer")])
def test_what_is_not_a_calibration_is_refused(text, cause):
    with pytest.raises(SigDeskError, match=cause):
        Calibration.from_json(text)
