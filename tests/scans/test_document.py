"""Documents of several pages, PDFs, regions, and folders."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from io import BytesIO
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image, ImageDraw
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, FloatObject, NameObject, NumberObject

import sigdesk
from sigdesk.scans.decode.pdfs import PdfFile
from sigdesk.scans.document import Document
from sigdesk.scans.folders import expand
from sigdesk.scans.locate.locating import overlap
from sigdesk.scans.refusals import ChooseRegion, NeedsPassword
from sigdesk.scans.signature import Region
from sigdesk.simulate import writers as synthetic
from tests.paperwork import encoded, letter, pdf_bytes, typed, typeset_pdf


@pytest.fixture(scope="module")
def signed(samples):
    return letter(samples.pixels(100))


def pen_segments(writer):
    """The pen's true path in sample 100, as short segments in points, low on an A4 page."""
    with patch.object(synthetic, "_scan", lambda paths, *_: paths):
        paths = writer.genuine(100)
    corner = np.concatenate(paths).min(0)
    placed = [(100, 230) + (path - corner) * 0.24 * synthetic._PIXELS_PER_UNIT for path in paths]
    return [segment for path in placed for segment in np.hstack([path[:-1], path[1:]]).tolist()]


def test_a_letter_with_one_signature_needs_no_region(signed, samples, tmp_path, assert_same_finding):
    pixels, (box,) = signed
    Image.fromarray(pixels).save(path := tmp_path / "letter.bmp")
    (found,) = sigdesk.locate(path)
    assert overlap(found, box) > 0.7
    assert not Document.open(path).page().is_crop
    assert_same_finding(path, samples.signature(100))


def test_two_signatures_are_listed_with_options_that_work(samples, samples_of):
    pixels, boxes = letter(samples.pixels(100), samples_of(2).pixels(0))
    document = Document(encoded(pixels, "BMP"), "contract.bmp")
    with pytest.raises(ChooseRegion) as refusal:
        document.signature()
    found = sorted(refusal.value.candidates, key=lambda region: region.x)
    for region, box in zip(found, boxes, strict=True):
        assert overlap(region, box) > 0.7
        assert "--page 1 --region {},{},{},{}".format(*astuple(region)) in str(refusal.value)
        assert document.signature(1, astuple(region)[:4]).region == region


def test_a_sheet_of_specimens_is_not_one_signature(samples):
    sheet = np.full((3000, 2200), 246, np.uint8)
    for number in range(4):
        specimen = samples.pixels(number)
        sheet[300 + 650 * number :, 500:][: specimen.shape[0], : specimen.shape[1]] = specimen
    with pytest.raises(ChooseRegion) as refusal:
        Document(encoded(sheet, "BMP"), "sheet").signature()
    assert len(refusal.value.candidates) == 4


def test_one_signature_on_a_blank_sheet_gets_its_own_box(samples, assert_same_finding):
    sheet = np.pad(samples.pixels(100), ((900, 1500), (600, 700)), constant_values=246)
    signature = Document(encoded(sheet, "BMP"), "sheet").signature()
    assert overlap(signature.region, Region(600, 900, *samples.pixels(100).shape[::-1])) > 0.6
    assert_same_finding(signature, samples.signature(100))


def test_an_unsigned_page_its_logo_and_its_type_are_never_scored():
    document = Document(encoded(letter()[0], "BMP"), "letter")
    assert document.candidates() == []
    for region in (None, (130, 90, 900, 180), (140, 390, 600, 110), (0, 0, 1654, 2339)):
        with pytest.raises(sigdesk.SigDeskError, match=r"no signature|no handwriting|whole page"):
            document.signature(1, region)


@pytest.mark.parametrize("number", [1, 7, 11])
def test_a_neat_hand_is_not_taken_for_type(corpora, number):
    page = Document.open(corpora / "hindi" / "092" / "genuine" / f"{number:02}.png").page()
    cleaning = page.cleaning(page.whole)
    assert cleaning.removed.sum() < 0.02 * cleaning.kept.sum()


@pytest.mark.parametrize("text", ["Authorised signature", "Signed by the company"])
def test_a_crop_of_one_typed_line_is_never_scored(text):
    typed(ImageDraw.Draw(image := Image.new("L", (700, 120), 255)), (30, 35), text)
    with pytest.raises(sigdesk.SigDeskError, match="no handwriting"):
        Document(encoded(np.asarray(image), "PNG"), "line").signature()


def test_a_crop_of_a_table_header_is_never_scored():
    draw = ImageDraw.Draw(image := Image.new("L", (800, 120), 255))
    for column, heading in enumerate(("Name", "Date", "Signature")):
        draw.rectangle((20 + 250 * column, 20, 270 + 250 * column, 100), outline=0, width=3)
        typed(draw, (40 + 250 * column, 35), heading)
    with pytest.raises(sigdesk.SigDeskError, match="no handwriting"):
        Document(encoded(image, "PNG"), "header").signature()


def test_a_crop_is_its_own_candidate_and_blank_paper_has_none(genuine_file):
    (found,) = sigdesk.locate(genuine_file)
    assert overlap(found, Document.open(genuine_file).page().whole) > 0.5
    assert Document(encoded(Image.new("L", (900, 1200), 250), "PNG"), "blank").candidates() == []


@pytest.mark.parametrize(("kind", "options"), [("TIFF", {"dpi": (200, 200)}), ("PDF", {"resolution": 200})])
def test_the_signature_is_found_on_a_later_page(kind, options, signed):
    pixels, (box,) = signed
    content = encoded(letter()[0], kind, save_all=True, append_images=[Image.fromarray(pixels)], **options)
    document = Document(content, "contract")
    signature = document.signature()
    assert (document.page_count, signature.region.page, signature.dpi) == (2, 2, 200)
    assert overlap(signature.region, box) > 0.7
    assert np.array_equal(Document(content, "again").signature(region=signature.region).ink, signature.ink)
    with pytest.raises(sigdesk.SigDeskError, match="no page 3"):
        document.page(3)


@pytest.mark.parametrize("turns", range(4))
def test_a_scanned_pdf_page_is_upright_and_pixel_for_pixel(turns, samples):
    scan = samples.pixels(0) > 150
    writer = PdfWriter(clone_from=BytesIO(encoded(np.rot90(scan, turns), "PDF", resolution=240)))
    writer.pages[0].rotate(90 * turns)
    assert np.array_equal(Document(pdf_bytes(writer), "scan").page().pixels[..., 0] > 127, scan)


def test_vector_ink_on_the_last_of_300_pages(samples, assert_same_finding, monkeypatch):
    strokes = "".join("{:.2f} {:.2f} m {:.2f} {:.2f} l ".format(*s) for s in pen_segments(samples.writer))
    rendered, decode = [], PdfFile.decode
    monkeypatch.setattr(PdfFile, "decode", lambda pdf, number: rendered.append(number) or decode(pdf, number))
    signature = Document(pdf_bytes(typeset_pdf(300, f"0.8 w 1 J {strokes} S")), "long").signature()
    assert rendered == [signature.region.page] == [300]
    assert_same_finding(signature, samples.signature(100))


def test_ink_annotation(samples, assert_same_finding):
    def numbers(values):
        return ArrayObject(map(FloatObject, values))

    writer = typeset_pdf(1)
    ink = {
        "/Subtype": NameObject("/Ink"),
        "/Rect": numbers((90, 200, 350, 310)),
        "/F": NumberObject(4),
        "/C": numbers((0, 0, 0.6)),
        "/InkList": ArrayObject(map(numbers, pen_segments(samples.writer))),
    }
    writer.add_annotation(0, ink)
    assert_same_finding(Document(pdf_bytes(writer), "annotated").signature(), samples.signature(100))


def test_an_encrypted_pdf_needs_its_password(samples, tmp_path, assert_same_finding):
    writer = PdfWriter(clone_from=BytesIO(encoded(samples.pixels(100), "PDF", resolution=300)))
    writer.encrypt("sésame")
    writer.write(path := tmp_path / "locked.pdf")
    with pytest.raises(NeedsPassword, match=r"locked\.pdf.*needs its password"):
        sigdesk.read_signature(path)
    with pytest.raises(NeedsPassword, match="does not open it"):
        sigdesk.read_signature(path, password="barley")
    assert_same_finding(sigdesk.read_signature(path, password="sésame"), samples.signature(100))


def test_pdfs_may_be_read_from_several_threads(samples):
    content = encoded(samples.pixels(0), "PDF", resolution=300)
    with ThreadPoolExecutor(4) as pool:
        inks = list(pool.map(lambda _: Document(content, "scan").signature().ink, range(16)))
    assert all(np.array_equal(ink, inks[0]) for ink in inks)


def test_regions_are_clipped_to_the_page(genuine_file):
    document = Document.open(genuine_file)
    assert document.signature(region=(-50, -50, 5000, 5000)).region == document.page().whole
    for region in ((4000, 0, 10, 10), (10, 10, 0, 50), Region(10, 10, 50, -5)):
        with pytest.raises(sigdesk.SigDeskError, match="covers no part"):
            document.signature(region=region)


def test_folders_skip_litter_and_count_as_people_do(tmp_path):
    wanted = ["a1.TIF", "A2.jpg", "a10.png", "b.pdf"]
    for name in (*wanted[::-1], "Thumbs.db", ".DS_Store", "._a10.png", "desktop.ini", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "forged").mkdir()
    assert [path.name for path in expand([tmp_path, tmp_path / "notes.txt"])] == [*wanted, "notes.txt"]
    with pytest.raises(sigdesk.SigDeskError, match="no images"):
        expand([tmp_path / "forged"])
