"""Every ordinary way of saving a scan gives the clean scan's finding, and bad files are refused."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps
from pypdf import PdfWriter

import sigdesk
from sigdesk.scans.document import Document
from sigdesk.simulate.writers import Pen
from tests.paperwork import encoded, fax, pdf_bytes, typeset_pdf

DATA = Path(__file__).parent / "data"


def tiff(array, **options):
    file = BytesIO()
    tifffile.imwrite(file, array, **options)
    return file.getvalue()


def one_bit(grey):
    return Image.fromarray(grey > 190)


def exif(orientation):
    tags = Image.Exif()
    tags[274] = orientation
    return tags


def phone_photo(grey):
    y, x = np.indices(grey.shape)
    light = 0.95 - 0.45 / (1 + np.exp((grey.shape[1] / 2 - x + 0.4 * y) / 5))
    photo = (grey[..., None] * light[..., None] * (1, 0.95, 0.85)).astype(np.uint8)
    return encoded(np.rot90(photo), "JPEG", quality=88, exif=exif(6))


FORMATS = {
    "16-bit PNG": lambda grey: encoded(grey.astype(np.uint16) * 257, "PNG"),
    "16-bit little-endian": lambda grey: tiff(grey.astype(np.uint16) * 256, byteorder="<"),
    "16-bit big-endian": lambda grey: tiff(grey.astype(np.uint16) * 256, byteorder=">"),
    "16-bit, white is zero": lambda grey: tiff(~grey * np.uint16(257), photometric="miniswhite"),
    "12 bits in 16": lambda grey: tiff(grey.astype(np.uint16) * 16),
    "48-bit colour": lambda grey: tiff(np.dstack([grey.astype(np.uint16) * 257] * 3), photometric="rgb"),
    "floating point": lambda grey: tiff(grey / np.float32(255)),
    "CMYK JPEG": lambda grey: encoded(Image.fromarray(grey).convert("CMYK"), "JPEG", quality=90),
    "CMYK TIFF": lambda grey: encoded(Image.fromarray(grey).convert("CMYK"), "TIFF", compression="tiff_lzw"),
    "palette": lambda grey: encoded(
        ImageOps.colorize(Image.fromarray(grey), "navy", "ivory").quantize(32), "PNG"
    ),
    "BMP": lambda grey: encoded(grey, "BMP"),
    "GIF": lambda grey: encoded(grey, "GIF"),
    "WebP": lambda grey: encoded(grey, "WEBP", quality=80),
    "ink only in alpha": lambda grey: encoded(np.dstack([0 * grey] * 3 + [~grey]), "PNG"),
    "grey with alpha": lambda grey: encoded(np.dstack([0 * grey, ~grey]), "PNG"),
    "G4, black is zero": lambda grey: encoded(one_bit(grey), "TIFF", compression="group4"),
    "G4, white is zero": lambda grey: encoded(one_bit(grey), "TIFF", compression="group4", tiffinfo={262: 0}),
    "G4, wrong polarity": lambda grey: encoded(Image.fromarray(grey <= 190), "TIFF", compression="group4"),
    "negative": lambda grey: encoded(~grey, "PNG"),
    "negative as PDF": lambda grey: encoded(~grey, "PDF", resolution=300, quality=90),
    "white ink on a dark-mode pad": lambda grey: encoded(
        ImageOps.colorize(Image.fromarray(grey), "white", "#20242c"), "JPEG", quality=90
    ),
    "underexposed": lambda grey: encoded(grey // 3, "PNG"),
    "fax": fax,
    "fax as PDF": lambda grey: fax(grey, "PDF"),
    "1 dpi": lambda grey: encoded(grey, "TIFF", dpi=(1, 1)),
    "1 by 300 dpi": lambda grey: encoded(grey, "PNG", dpi=(1, 300)),
    "phone photo": phone_photo,
    "PDF": lambda grey: encoded(grey, "PDF", resolution=300, quality=90),
}


@pytest.mark.parametrize("forged", [False, True])
@pytest.mark.parametrize("kind", FORMATS)
def test_format_gives_the_clean_finding(kind, forged, samples, tmp_path, assert_same_finding):
    path = tmp_path / "подпись 署名.PNG"
    path.write_bytes(FORMATS[kind](samples.pixels(100, forged)))
    assert_same_finding(path, samples.signature(100, forged))


def test_paper_on_a_dark_desk_is_no_negative(samples):
    photo = np.pad(samples.pixels(100), 400, constant_values=30)
    assert np.array_equal(Document(encoded(photo, "PNG"), "photo").page().pixels, photo)


def test_turned_heic_named_png(tmp_path, assert_same_finding):
    path = tmp_path / "photo.png"
    path.write_bytes((DATA / "synthetic.heic").read_bytes())
    assert Document.open(path).page().whole == Document.open(DATA / "synthetic.png").page().whole
    assert_same_finding(path, DATA / "synthetic.png")


@pytest.mark.parametrize(
    "pen",
    [
        Pen(ink=(30, 50, 170)),
        Pen(ink=(210, 40, 40)),
        Pen(ink=195),
        Pen(ink=(30, 50, 170), paper=(240, 215, 150)),
    ],
    ids=["blue", "red", "pale", "tinted"],
)
def test_ink_and_paper_colour_do_not_matter(pen, samples, assert_same_finding):
    content = encoded(samples.writer.genuine(100, pen), "JPEG", quality=85)
    assert_same_finding(Document(content, "scan").signature(), samples.signature(100))


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_pages_are_upright_as_pillow_turns_them(kind, orientation):
    pixels = np.random.default_rng(0).integers(0, 256, (12, 20, 3), np.uint8)
    content = encoded(pixels, kind, exif=exif(orientation), lossless=True)
    with Image.open(BytesIO(content)) as image:
        assert np.array_equal(Document(content, "scan").page().pixels, ImageOps.exif_transpose(image))


@pytest.mark.parametrize(
    ("tag", "size", "dpi"),
    [
        ((300, 300), (204, 98), 300),
        ((204, 98), (204, 204), 204),
        ((204, 196), (204, 98), 200),
        ((72, 72), (204, 98), None),
        ((1, 1), (204, 98), None),
        ((90_000, 90_000), (204, 98), None),
    ],
)
def test_resolution_tags(tag, size, dpi):
    page = Document(encoded(Image.new("L", (204, 98)), "TIFF", dpi=tag), "scan").page()
    assert ((page.whole.width, page.whole.height), page.dpi) == (size, dpi)


def test_a_fine_fax_keeps_its_pixels_and_gives_ink_in_true_proportion(samples):
    grey = samples.pixels(0)
    plain, fax = (
        Document(encoded(grey, "TIFF", dpi=dpi), "scan").signature() for dpi in ((200, 200), (204, 196))
    )
    assert fax.region == plain.region
    across, down = np.diag(fax.to_page)
    assert across / down == pytest.approx(204 / 196, abs=0.006)


def test_a_page_decoded_in_strips_is_whole():
    pixels = np.random.default_rng(0).integers(0, 256, (2100, 2000), np.uint8)
    assert np.array_equal(Document(encoded(pixels, "BMP"), "scan").page().pixels, pixels)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    size = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + size) + chunk(b"IDAT" + zlib.compress(b"\0"))


def paper(grain):
    random = np.random.default_rng(0)
    pixels = np.linspace(190, 235, 700) + random.normal(0, grain, (300, 700))
    pixels[random.integers(0, 300, 9), random.integers(0, 700, 9)] = 60
    return pixels.clip(0, 255).astype(np.uint8)


def poster():
    writer = PdfWriter()
    writer.add_blank_page(14_000, 14_000)
    return pdf_bytes(writer)


BAD = {
    "empty": (lambda grey: b"", "empty"),
    "text": (lambda grey: b"Dear Sir or Madam", "not an image"),
    "truncated PNG": (lambda grey: encoded(grey, "PNG")[:9000], "truncated"),
    "truncated JPEG": (lambda grey: encoded(grey, "JPEG")[:3000], "truncated"),
    "truncated TIFF": (lambda grey: encoded(grey, "TIFF")[:30000], "truncated"),
    "truncated PDF": (lambda grey: encoded(grey, "PDF")[:3000], "truncated"),
    "blank": (lambda grey: encoded(np.full_like(grey, 255), "PNG"), "blank"),
    "transparent": (lambda grey: encoded(Image.new("RGBA", (300, 100)), "PNG"), "blank"),
    "black": (lambda grey: encoded(0 * grey, "PNG"), "all black"),
    "black, 1-bit": (lambda grey: encoded(Image.new("1", (300, 100)), "PNG"), "all black"),
    "one pixel": (lambda grey: encoded(grey[:1, :1], "PNG"), "too small"),
    "one row": (lambda grey: encoded(grey[100:101], "PNG"), "too small"),
    "smooth paper": (lambda grey: encoded(paper(2), "JPEG"), "blank"),
    "rough paper": (lambda grey: encoded(paper(9), "PNG"), "blank"),
    "noise": (
        lambda grey: encoded(np.random.default_rng(0).integers(0, 256, grey.shape, np.uint8), "PNG"),
        "",
    ),
    "over the limit": (lambda grey: png_header(15_000, 14_000), "200 megapixels"),
    "far over the limit": (lambda grey: png_header(90_000, 90_000), "200 megapixels"),
    "PDF over the limit": (lambda grey: poster(), "200 megapixels"),
}


@pytest.mark.parametrize("kind", BAD)
def test_bad_input_is_refused_in_one_sentence(kind, samples, tmp_path):
    make, cause = BAD[kind]
    path = tmp_path / "bad [1].png"
    path.write_bytes(make(samples.pixels(0)))
    with pytest.raises(sigdesk.SigDeskError, match=rf"^bad \[1\]\.png: [^\n]*{cause}[^\n]*\.$"):
        sigdesk.read_signature(path)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(sigdesk.SigDeskError, match=r"gone\.png: no such file"):
        sigdesk.read_signature(tmp_path / "gone.png")
    with pytest.raises(sigdesk.SigDeskError, match="not a file"):
        sigdesk.read_signature(tmp_path)


MUTATED = {
    **FORMATS,
    "HEIC": lambda grey: (DATA / "synthetic.heic").read_bytes(),
    "typeset PDF": lambda grey: pdf_bytes(typeset_pdf(2)),
    "multi-page TIFF": lambda grey: encoded(grey, "TIFF", save_all=True, append_images=[one_bit(grey)]),
}


@pytest.mark.parametrize("kind", MUTATED)
def test_mutated_files_give_a_signature_or_a_refusal(kind, samples):
    original = MUTATED[kind](samples.writer.genuine(0, Pen(dpi=120)))
    refused = 0
    for seed in range(12):
        random, content = np.random.default_rng(seed), np.frombuffer(original, np.uint8).copy()
        # Headers lie at either end, and are where damage does most.
        span = (np.s_[:200], np.s_[-200:], np.s_[:], np.s_[:])[seed % 4]
        content[span][random.integers(0, len(content[span]), 3)] = random.integers(0, 256, 3)
        content = content[: random.integers(len(content))] if seed % 4 == 3 else content
        try:
            ink = Document(content.tobytes(), "mutant").signature().ink
        except sigdesk.SigDeskError:
            refused += 1
        else:
            assert 0 < ink.max() < 1.001
    assert refused
