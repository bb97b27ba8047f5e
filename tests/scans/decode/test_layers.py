"""A page comes out at its finest layer's resolution, with square pixels, and previews are not pages."""

import re
import struct
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from sigdesk.errors import SigDeskError
from sigdesk.scans.decode.files import decoder
from tests.paperwork import encoded
from tests.scans.decode.layered import GREY, INK, Pdf, layered_pdf, preview, sheet, tiff

KINDS = ["mask", "soft mask", "soft mask on one colour", "mask in a form", "stencil", "pasted", "stamp"]


def decoded(content, password=None):
    return decoder(content, "scan", password).decode(1)


def assert_holds_the_ink(pixels, dpi):
    assert (pixels.shape, dpi) == ((900, 1200, 3), 300)
    assert np.array_equal(pixels[:300, :600, 0] < 128, INK)


@pytest.mark.parametrize("unit", [1, 4])
@pytest.mark.parametrize("kind", KINDS)
def test_fine_ink_on_a_coarse_page_comes_out_pixel_for_pixel(kind, unit):
    assert_holds_the_ink(*decoded(layered_pdf(kind, unit)))


@pytest.mark.parametrize(("password", "given"), [("sésame", "sésame"), ("", None), ("", "another file's")])
def test_masks_are_seen_in_an_encrypted_pdf(password, given):
    assert_holds_the_ink(*decoded(layered_pdf("mask", 4, password=password), given))


def test_masks_are_seen_despite_a_broken_index():
    content = layered_pdf("mask")
    assert_holds_the_ink(*decoded(content[: content.rindex(b"startxref")]))


def test_a_drawn_page_has_its_true_size_in_any_unit():
    pixels, dpi = decoded(Pdf().page((14.4, 7.2), "1 1 m 5 5 l S", {}, UserUnit=10))
    assert (pixels.shape, dpi) == ((300, 600, 3), 300)


@pytest.mark.parametrize(
    ("scan_dpi", "addition", "dpi"),
    [
        (100, "", 100),
        (100, "10 10 m 20 30 40 5 50 20 c S", 300),
        (200, "10 10 m 20 30 40 5 50 20 c S", 200),
        (100, "6 0 0 6 9 9 cm /Fine Do", 100),  # a bullet
        (100, "36 0 0 18 9 9 cm /Fine Do", 600),  # 1,200 dpi
        (290, "144 0 0 72 0 0 cm /Fine Do", 290),
    ],
)
def test_what_lifts_a_scan_above_its_own_resolution(scan_dpi, addition, dpi):
    pdf = Pdf()
    objects = {"Scan": pdf.picture(np.full((3 * scan_dpi, 4 * scan_dpi), 255)), "Fine": pdf.picture(GREY)}
    assert decoded(pdf.page((288, 216), f"q 288 0 0 216 0 0 cm /Scan Do Q {addition}", objects))[1] == dpi


def test_a_form_that_draws_itself_ends():
    pdf = Pdf()
    form = pdf.stream(b"/Again Do", Subtype="/Form", BBox=[0, 0, 1, 1])
    assert decoded(pdf.page((72, 72), "/Again Do", {"Again": form}))[1] == 300


def unitless_png(across, down):
    plain = encoded(sheet(200)[0], "PNG")
    PngImagePlugin.putchunk(chunk := BytesIO(), b"pHYs", struct.pack(">IIB", across, down, 0))
    return plain[:33] + chunk.getvalue() + plain[33:]  # after the header chunk


def unitless_jpeg(across, down):
    plain = encoded(sheet(200)[0], "JPEG")
    return plain[:13] + struct.pack(">BHH", 0, across, down) + plain[18:]


def unitless_tiff(across, down):
    return tiff((sheet(200)[0], {"resolution": (across, down), "resolutionunit": "none"}))


@pytest.mark.parametrize("make", [unitless_png, unitless_jpeg, unitless_tiff])
@pytest.mark.parametrize(
    ("density", "shape"),
    [((2, 1), (240, 200)), ((100, 200), (120, 400)), ((300, 300), (120, 200)), ((1, 300), (120, 200))],
)
def test_an_aspect_with_no_unit_squares_the_pixels_and_gives_no_resolution(make, density, shape):
    pixels, dpi = decoded(make(*density))
    assert (pixels.shape, dpi) == (shape, None)


@pytest.mark.parametrize("kind", ["TIFF", "JPEG", "PNG"])
def test_a_turned_fax_is_stretched_along_its_coarse_side(kind):
    turned = Image.Exif()
    turned[274] = 6
    pixels, dpi = decoded(encoded(np.zeros((98, 408), np.uint8), kind, dpi=(204, 98), exif=turned))
    assert (pixels.shape, dpi) == ((408, 204), 204)


def test_a_page_does_not_inherit_the_first_page_s_resolution():
    file = decoder(tiff((sheet(10)[0], {"resolution": (204, 98)}), sheet(20)), "scan")
    assert [(pixels.shape, dpi) for pixels, dpi in map(file.decode, (1, 2))] == [
        ((250, 200), 204),
        ((120, 200), None),
    ]


@pytest.mark.parametrize(
    ("frames", "shades"),
    [
        ([sheet(10), preview(1)], [10]),
        ([preview(1), sheet(10)], [10]),
        ([sheet(10), preview(1), sheet(20), preview(2)], [10, 20]),
        ([sheet(10), (np.ones((120, 200), bool), {"subfiletype": 4, "photometric": "mask"})], [10]),
        ([sheet(10), (preview(1)[0], {})], [10, 1]),  # a small page, not marked
        ([sheet(10), (sheet(20)[0], {"subfiletype": 1})], [10, 20]),  # marked, but no smaller
        ([preview(1), preview(2)], [1, 2]),
    ],
)
def test_previews_are_not_pages(frames, shades):
    file = decoder(tiff(*frames), "scan")
    assert [file.decode(number + 1)[0][0, 0] for number in range(file.page_count)] == shades


@pytest.mark.parametrize("kind", ["mask in a form", "stamp", "TIFF"])
def test_damage_to_the_structure_gives_a_page_or_a_refusal(kind):
    sound = tiff(preview(1), sheet(10), sheet(20)) if kind == "TIFF" else layered_pdf(kind, 4)
    marks = rb"[\0\1\3\4]\0" if kind == "TIFF" else rb"(?<=[ \n])[\d/\[]"  # where values and names begin
    places, random = [found.start() for found in re.finditer(marks, sound)], np.random.default_rng(0)
    places = places if kind == "TIFF" else [at for at in places if sound[at - 9 : at + 3].isascii()]
    outcomes = set()
    for place in random.choice(places, 40):
        content = sound[:place] + bytes([random.choice(list(b"0-9/[(\xff"))]) + sound[place + 1 :]
        try:
            outcomes.add(decoded(content)[0].ndim > 1)
        except SigDeskError:
            outcomes.add(False)
    assert True in outcomes
