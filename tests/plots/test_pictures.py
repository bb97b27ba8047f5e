import cv2
import numpy as np
import pytest

from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.plots.measurements import compare, measure, one_scale
from sigdesk.plots.pictures import DEVIATION_LEGEND, OVERLAY_LEGEND, deviation_map, overlay
from sigdesk.scans.reading import read_signature
from sigdesk.scans.signature import Region, Signature


def signature_of(ink, page_pixels=1.0, dpi=None):
    return Signature(ink, page_pixels * np.eye(2, 3), Region(0, 0, 1, 1), dpi=dpi)


def bar(**placing):
    ink = np.zeros((60, 200), np.float32)
    ink[20:40, 50:150] = 1
    return signature_of(ink, **placing)


def colour_at(picture, x, y):
    return "#" + picture.pixels[y - picture.origin[1], x - picture.origin[0]].tobytes().hex()


def test_the_overlay_matches_its_legend_and_keeps_all_of_the_reference():
    picture = overlay(bar(), bar(), np.array([[1.0, 0, -80], [0, 1, 0]]))
    assert [colour_at(picture, x, 30) for x in (140, -20, 60)] == [colour for _, colour in OVERLAY_LEGEND]


def test_the_map_matches_its_legend_and_shows_strokes_missing_beyond_the_edge():
    points, missing = np.array([[55.0, 30], [100, 30], [145, 30]]), np.array([[260.0, 30]])
    picture = deviation_map(bar(), Deviation(points, np.array([0, 0.5, 1]), None, missing, None))
    assert [colour_at(picture, x, 30) for x in (55, 100, 145)] == [c for _, c in DEVIATION_LEGEND[:3]]
    assert colour_at(picture, 263, 30) != colour_at(picture, 260, 30) == "#ffffff"


def test_the_map_darkens_with_departure_so_that_it_reads_without_colour():
    greys = [np.dot(list(bytes.fromhex(c[1:])), [0.299, 0.587, 0.114]) for _, c in DEVIATION_LEGEND[:3]]
    assert max(np.diff(greys)) < -20


def test_size_is_in_millimetres_on_the_page():
    size = measure(bar(page_pixels=3, dpi=300))
    assert (size.width, size.height, size.proportion) == pytest.approx((25.4, 5.08, 5))


@pytest.mark.parametrize("degrees", [-25, 0, 15, 45])
def test_slant_ignores_an_underline(degrees):
    ink = np.zeros((200, 600), np.uint8)
    for x in range(100, 450, 40):
        cv2.line(ink, (x, 150), (x + round(100 * np.tan(np.radians(degrees))), 50), 255, 3, cv2.LINE_AA)
    cv2.line(ink, (50, 170), (550, 170), 255, 3, cv2.LINE_AA)
    assert measure(signature_of(ink.astype(np.float32) / 255)).slant == pytest.approx(degrees, abs=2)


def test_a_rising_baseline_is_not_taken_for_the_slant(corpora):
    slants = [measure(read_signature(path)).slant for path in (corpora / "dutch/001/genuine").iterdir()]
    assert -5 < min(slants) < max(slants) < 30


def test_sizes_are_compared_only_when_every_resolution_is_known():
    references = [bar(dpi=254), bar(dpi=127)]
    assert compare(bar(dpi=508), references)[0].cells() == ("Width", "5 mm", "10 to 20 mm", "below")
    assert [each.name for each in compare(bar(), references)] == ["Proportion", "Slant"]
    assert one_scale(references) == (pytest.approx([0.1, 0.2]), True)
    assert one_scale([bar(), *references]) == ([1, 1, 1], False)
