import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

from sigdesk.methods.strokes.blending import RIDGE, blend_costs, blend_gain
from sigdesk.methods.strokes.network import SHIPPED


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.integers(2, 8))
def test_the_closed_form_agrees_with_a_general_optimiser(seed, count):
    gaps = np.random.default_rng(seed).normal(0.1, 0.2, (count, 12))
    best = minimize(
        lambda shares: np.square(shares @ gaps).sum() + RIDGE * np.square(shares - 1 / count).sum(),
        np.full(count, 1 / count),
        constraints={"type": "eq", "fun": lambda shares: shares.sum() - 1},
        tol=1e-10,
    )
    assert blend_costs((gaps @ gaps.T)[None]) == pytest.approx([best.fun / 2], abs=1e-6)


@pytest.mark.parametrize(("second", "cost"), [(-1.0, 0.0), (1.0, 0.5)])
def test_a_point_between_two_references_costs_nothing_and_one_beside_them_all_it_did(second, cost):
    gaps = np.array([[1.0], [second]])
    assert blend_costs((gaps @ gaps.T)[None]) == pytest.approx([cost])


def test_one_reference_gains_nothing(samples):
    assert blend_gain(samples.signature(9), samples.signatures(1), SHIPPED) == pytest.approx(0, abs=1e-4)


def test_a_genuine_signature_gains_more_than_an_imitation(samples):
    references = samples.signatures(8)
    genuine = [blend_gain(samples.signature(n), references, SHIPPED) for n in range(8, 12)]
    assert min(genuine) > max(
        blend_gain(each, references, SHIPPED) for each in samples.signatures(4, forged=True)
    )
