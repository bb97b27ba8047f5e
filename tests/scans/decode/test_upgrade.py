"""Regions stored by 0.2.0 keep to the same ink. The old page sizes here are those that it gave."""

import pytest

from sigdesk.scans.decode.upgrade import upgraded
from sigdesk.scans.refusals import NeedsPassword
from sigdesk.scans.signature import NO_EDITS, Brush, Edits, Region
from tests.paperwork import encoded
from tests.scans.decode.layered import GREY, Pdf, layered_pdf, preview, sheet, tiff

EDITS = Edits((Brush(((10.0, 20.0), (30.5, 40.0)), 3.0, restore=True),), rotation=90)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("PNG", {}),
        ("JPEG", {"dpi": (300, 300)}),
        ("TIFF", {"dpi": (204, 98)}),
        ("TIFF", {"dpi": (204, 196)}),
        ("PDF", {"resolution": 75}),
        ("PDF", {"dpi": (204, 196)}),
    ],
)
def test_an_ordinary_file_s_regions_stay(kind, options):
    region = Region(11, 23, 301, 107)
    assert upgraded(encoded(GREY, kind, **options), "scan", region, EDITS) == (region, EDITS)


def test_a_box_and_brush_on_a_coarse_rendering_grow_with_the_page():
    region, edits = upgraded(layered_pdf("mask"), "scan", Region(5, 10, 145, 65), EDITS)
    assert region == Region(20, 40, 580, 260)
    assert edits == Edits((Brush(((40, 80), (122, 160)), 12, restore=True),), rotation=90)


@pytest.mark.parametrize(
    ("content", "then", "today"),
    [
        (lambda: layered_pdf("pasted", unit=4), (300, 225, 1), (1200, 900, 1)),
        (lambda: Pdf().page((14.4, 7.2), "", {}, UserUnit=10), (60, 30, 1), (600, 300, 1)),
        (
            lambda: tiff((sheet(0)[0], {"resolution": (2, 1), "resolutionunit": "none"})),
            (200, 120, 1),
            (200, 240, 1),
        ),
        (lambda: tiff((sheet(0)[0], {"resolution": (204, 98)}), sheet(0)), (200, 250, 1), (200, 250, 1)),
        (lambda: tiff(sheet(1), preview(1), sheet(2), preview(2)), (200, 120, 3), (200, 120, 2)),
        (lambda: tiff(sheet(1), preview(1), sheet(2), preview(2)), (50, 30, 2), (200, 120, 1)),
        (lambda: tiff(preview(1), sheet(1), preview(2), sheet(2)), (200, 120, 2), (200, 120, 1)),
        (lambda: tiff(preview(1), sheet(1), preview(2), sheet(2)), (50, 30, 3), (200, 120, 2)),
    ],
)
def test_a_whole_page_stays_the_whole_of_that_page(content, then, today):
    assert upgraded(content(), "scan", Region(0, 0, *then), NO_EDITS)[0] == Region(0, 0, *today)


def test_an_encrypted_pdf_needs_its_password():
    content, region = layered_pdf("mask", password="secret"), Region(0, 0, 150, 75)
    with pytest.raises(NeedsPassword):
        upgraded(content, "scan", region, NO_EDITS)
    assert upgraded(content, "scan", region, NO_EDITS, "secret")[0] == Region(0, 0, 600, 300)
