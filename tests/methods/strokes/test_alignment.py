import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from sigdesk.methods.strokes.alignment import align, pull, rigid_fit
from sigdesk.methods.strokes.frame import centre_line, mapped, rotation, to_frame

ALONG = np.linspace(0, 1, 160)
CURVE = np.stack([4 * ALONG - 2 + 0.3 * np.cos(25 * ALONG), np.sin(25 * ALONG)], 1).astype(np.float32)


def test_pull_is_the_squared_distance():
    points, others = np.random.default_rng(0).normal(size=(2, 1, 30, 2))
    assert pull(points, others, 2.0)[0] == pytest.approx(
        -2 * cdist(points[0], others[0], "sqeuclidean"), abs=1e-4
    )


@given(st.floats(-170, 170), st.floats(0.3, 3), st.floats(-50, 50))
def test_rigid_fit_recovers_a_turn_scaling_and_shift(degrees, scale, shift):
    truth = np.column_stack([scale * rotation(degrees), (shift, -shift)])
    assert rigid_fit(CURVE, mapped(CURVE, truth)) == pytest.approx(truth, abs=1e-4)


@given(st.floats(-20, 20), st.floats(0.85, 1.2), st.floats(0, 0.15))
def test_alignment_follows_a_turn_a_stretch_and_a_bend(degrees, stretch, bend):
    bent = CURVE * (stretch, 1) + bend * np.sin(CURVE[:, ::-1] * 1.3)
    target = (bent @ rotation(degrees).T).astype(np.float32)
    similarity = np.exp(-(((ALONG[:, None] - ALONG) / 0.01) ** 2)).astype(np.float32)
    placed = align(CURVE[None], target[None], similarity[None])[0]
    assert np.linalg.norm(placed - target, axis=1).mean() < 0.05


def test_the_frame_centres_the_ink_and_halves_its_elongation():
    ink = np.zeros((100, 400), np.float32)
    ink[20:60, 100:260] = 1
    points = mapped(np.argwhere(ink)[:, ::-1], to_frame(ink)[0])
    assert points.mean(0) == pytest.approx((0, 0), abs=1e-6)
    assert points.std(0) == pytest.approx((2**0.5, 2**-0.5), rel=0.01)


@pytest.mark.parametrize("half_width", [1, 2, 3])
def test_points_lie_evenly_on_the_middle_of_a_stroke(half_width):
    canvas = np.zeros((48, 240), np.float32)
    canvas[24 - half_width : 25 + half_width, 20:220] = 1
    points = centre_line(canvas, 20)
    assert np.median(np.abs(points[:, 1] - 24)) == 0
    assert np.diff(np.sort(points[:, 0])).max() < 16
