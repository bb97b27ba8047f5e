"""Each descriptor against a slow, obvious implementation or a worked example."""

from itertools import combinations, groupby

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sigdesk.features.autoregressive import autoregressive
from sigdesk.features.contours import contour_direction, contour_hinge
from sigdesk.features.curvelet import curvelet_energies
from sigdesk.features.descriptors import DESCRIPTORS
from sigdesk.features.hot import TEMPLATES, count_templates, matching_pixels
from sigdesk.features.local_patterns import binary_pattern, derivative_pattern, directional_pattern
from sigdesk.features.pen import STROKE_WIDTH, even_pen, smoothed
from sigdesk.features.run_length import count_runs, run_lengths
from sigdesk.features.zones import gravity_cells, overlapping_zones
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import Region, Signature
from sigdesk.simulate.writers import Pen
from sigdesk.validation.study import DESCRIPTOR_NAMES

RING = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)]
SHAPES = st.tuples(st.integers(1, 12), st.integers(1, 12))


@pytest.fixture
def grey():
    levels = np.random.default_rng(0).integers(1, 256, (14, 19))
    levels[:5, :7] = 0
    return levels


def as_ink(grey):
    return (grey / 255).astype(np.float32)


def at(image, row, column):
    return image[row, column] if 0 <= row < image.shape[0] and 0 <= column < image.shape[1] else 0


def zoned(shape, code_of, counted):
    codes = np.array([[code_of(row, column) for column in range(shape[1])] for row in range(shape[0])])
    counts = np.array(
        [[np.sum(codes[zone] == code) for code in counted] for zone in overlapping_zones(shape)]
    )
    return (counts / np.maximum(counts.sum(1, keepdims=True), 1)).ravel()


def test_sizes_are_the_papers(samples):
    sizes = [len(DESCRIPTORS[name](samples.signature(0).ink)) for name in DESCRIPTOR_NAMES]
    assert sizes == [400, 400, 800, 24, 672, 3060, 12240, 12, 1024, 10, 40, 160]


@pytest.mark.parametrize("name", DESCRIPTORS)
def test_a_speck_of_ink_has_finite_values(name):
    assert np.isfinite(DESCRIPTORS[name](np.pad(np.float32([[0.2]]), 4))).all()


@given(arrays(bool, SHAPES))
def test_runs_match_walking_every_line(black):
    height, width = black.shape
    offsets = range(-height, width)
    lines = [black, black.T, [black[::-1].diagonal(k) for k in offsets], [black.diagonal(k) for k in offsets]]
    expected = np.zeros((2, 4, 100), int)
    for direction, own in enumerate(lines):
        for line in own:
            for is_black, run in groupby(line):
                expected[0 if is_black else 1, direction, len(list(run)) - 1] += 1
    np.testing.assert_array_equal(count_runs(black), expected)


def test_runs_over_a_hundred_are_left_out_and_the_rest_sum_to_one():
    row = np.repeat([True, False, True, False, True], [100, 2, 101, 2, 3])[None]
    black, white = run_lengths(row)[:, 0]
    assert (black[99], black[2], white[1]) == (0.5, 0.5, 1)


def test_templates_are_the_pairs_of_neighbours_that_are_not_adjacent():
    apart = {frozenset(pair) for pair in combinations(RING, 2) if np.abs(np.subtract(*pair)).sum() > 1}
    assert len(TEMPLATES) == 20
    assert set(map(frozenset, TEMPLATES)) == apart


def test_hot_matches_sliding_each_template(grey):
    sobel = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    padded, places = np.pad(grey, 1), list(np.ndindex(grey.shape))
    windows = [padded[row : row + 3, column : column + 3] for row, column in places]
    gradient = np.reshape([(w * sobel).sum() ** 2 + (w * sobel.T).sum() ** 2 for w in windows], grey.shape)
    expected = [
        sum(all(layer[r, c] > at(layer, r + dr, c + dc) for dr, dc in template) for r, c in places)
        for layer in (grey, gradient)
        for template in TEMPLATES
    ]
    assert count_templates(as_ink(grey)).tolist() == [expected]
    assert count_templates(as_ink(grey), depth=2).sum(0).tolist() == expected


def test_a_bin_lights_the_pixels_it_counts(samples):
    signature = samples.signature(0)
    lit = [matching_pixels(signature, index).sum() for index in range(40)]
    assert lit == count_templates(smoothed(signature))[0].tolist()


def test_cells_meet_at_the_centre_of_gravity():
    ink = np.zeros((10, 20), np.float32)
    ink[1:3, 12:16] = 1
    assert gravity_cells(ink, 1)[0] == (slice(0, 2), slice(0, 14))


def test_zones_overlap_by_sixty_per_cent_and_reach_every_edge():
    zones = overlapping_zones((90, 110))
    assert (zones[0], zones[5], zones[11]) == tuple(
        (slice(a, a + 50), slice(b, b + 50)) for a, b in ((0, 0), (20, 20), (40, 60))
    )


def test_autoregression_matches_least_squares_over_every_pixel():
    black = np.random.default_rng(1).random((20, 30)) < 0.3
    black[:, :10] = False
    offsets = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if (r, c) != (0, 0)]
    around = [[at(black, row + r, column + c) for r, c in offsets] for row, column in np.ndindex(black.shape)]
    expected = np.linalg.lstsq(np.array(around, float), black.ravel().astype(float))[0]
    np.testing.assert_allclose(autoregressive(black.astype(np.float32)), expected, atol=1e-9)


def test_binary_pattern_matches_sampling_a_circle(grey):
    def code(row, column):
        def sample(r, c):
            part = 0.5**0.5 if r and c else 1
            down, across = ((0, 1 - part), (r, part)), ((0, 1 - part), (c, part))
            return sum(a * b * at(grey, row + i, column + j) for i, a in down for j, b in across)

        return sum(1 << bit for bit, offset in enumerate(RING) if sample(*offset) >= grey[row, column])

    np.testing.assert_allclose(binary_pattern(as_ink(grey)), zoned(grey.shape, code, range(255)))


def test_directional_pattern_matches_the_kirsch_masks(grey):
    def code(row, column):
        ring = [at(grey, row + r, column + c) for r, c in RING]
        responses = [abs(np.roll([5, 5, -3, -3, -3, -3, -3, 5], turn) @ ring) for turn in range(8)]
        return sum(1 << n for n in sorted(range(8), key=lambda n: -responses[n])[:3]) * any(responses)

    counted = sorted(sum(1 << n for n in three) for three in combinations(range(8), 3))
    np.testing.assert_allclose(directional_pattern(as_ink(grey)), zoned(grey.shape, code, counted))


def test_derivative_pattern_matches_comparing_slopes(grey):
    expected = []
    for dr, dc in RING[:4]:
        slope = np.reshape(
            [grey[r, c] - at(grey, r + dr, c + dc) for r, c in np.ndindex(grey.shape)], grey.shape
        )

        def code(row, column, slope=slope):
            beside = [at(slope, row + r, column + c) for r, c in RING]
            return sum(1 << bit for bit in range(8) if slope[row, column] * beside[bit] <= 0)

        expected += zoned(grey.shape, code, range(255)).tolist()
    np.testing.assert_allclose(derivative_pattern(as_ink(grey)), expected)


def test_a_rectangles_contour_worked_by_hand():
    ink = np.pad(np.ones((11, 21), np.float32), 2)  # 60 contour pixels; legs span 4 steps
    directions = contour_direction(ink) * 60
    assert directions[[0, 6]] == pytest.approx([2 * 17, 2 * 7])
    assert directions[[3, 9]] == pytest.approx([2, 2])  # halfway round each corner
    hinges = contour_hinge(ink).reshape(32, 32) * 60
    assert hinges[[0, 16, 8, 24], [16, 0, 24, 8]] == pytest.approx([13, 13, 3, 3])
    assert sum(hinges[a, (a + turn) % 32] for a in (0, 8, 16, 24) for turn in (8, 24)) == pytest.approx(4)


def test_curvelets_put_a_blob_in_the_coarse_band_and_stripes_in_a_band_of_their_own_angle():
    rows, columns = np.mgrid[:256, :256]
    blob = np.exp(-((rows - 128) ** 2 + (columns - 128) ** 2) / 800).astype(np.float32)
    assert curvelet_energies(blob)[0] > 0.99
    # Half of these stripes' height is their mean, which is two thirds of their energy.
    upright, level = (
        curvelet_energies(np.float32(1 + np.cos(2 * np.pi * 3 / 8 * axis)) / 2) for axis in (columns, rows)
    )
    assert (upright[0], level[0]) == pytest.approx((2 / 3, 2 / 3), abs=0.01)
    assert upright[1:] @ level[1:] < 1e-6


@pytest.mark.parametrize("width", [2, 4, 6])
def test_even_pen_gives_one_stroke_width(width):
    ink = np.zeros((40, 400), np.float32)
    cv2.line(ink, (10, 10), (390, 30), (1.0,), width)
    black = even_pen(Signature(ink, np.eye(2, 3), Region(0, 0, 400, 40)))
    assert black.sum() / 380 == pytest.approx(STROKE_WIDTH, abs=0.7)


def test_a_broader_pen_moves_run_lengths_far_less_after_even_pen(samples):
    fine, broad = (signature_from_pixels(samples.writer.genuine(0, Pen(width=width))) for width in (3, 6))
    raw = np.abs(run_lengths(fine.ink > 0.3) - run_lengths(broad.ink > 0.3))[0].sum()
    assert np.abs(run_lengths(even_pen(fine)) - run_lengths(even_pen(broad)))[0].sum() < raw / 3
