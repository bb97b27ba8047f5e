"""Generated letters, print and PDFs to put signatures on."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from sigdesk.scans.signature import Region

SENTENCE = "The parties agree to the terms set out above, and to each schedule that follows."


def encoded(image, kind, **options):
    file = BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()


def fax(grey, kind="TIFF"):
    """A 300 dpi scan as a standard fax."""
    size = (grey.shape[1] * 204 // 300, grey.shape[0] * 98 // 300)
    coarse = np.asarray(Image.fromarray(grey).resize(size, Image.Resampling.BOX))
    return encoded(coarse > 190, kind, compression="group4", dpi=(204, 98))


def typed(draw, place, text, size=40, fill=20):
    draw.text(place, text, fill, ImageFont.load_default(size))


def letter(*signatures, lines=14):
    """A grey A4 page at 200 dpi and each signature's box. Signatures are grey, at 300 dpi."""
    page = Image.new("L", (1654, 2339), 250)
    draw = ImageDraw.Draw(page)
    draw.ellipse((150, 110, 290, 250), fill=40)
    typed(draw, (320, 140), "SAMPLE COMPANY", 64)
    for line in range(lines):
        typed(draw, (150, 400 + 55 * line), SENTENCE, 32)
    places = [(150, 1500), (950, 1500)][: len(signatures)]
    for x, y in places:
        typed(draw, (x, y - 60), "Yours sincerely,", 32)
        typed(draw, (x, y + 175), "Sample writer A, Director", 32)
    pixels, boxes = np.array(page), []
    for signature, (x, y) in zip(signatures, places, strict=True):
        height, width = (side * 2 // 3 for side in signature.shape)
        small = np.asarray(Image.fromarray(signature).resize((width, height), Image.Resampling.BOX))
        under = pixels[y : y + height, x : x + width]
        under[:] = np.minimum(under, np.where(small > 235, 255, small))
        rows, columns = np.nonzero(small < 200)
        corner = (x + int(columns.min()), y + int(rows.min()))
        boxes.append(Region(*corner, int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1))
    return pixels, boxes


def pdf_bytes(writer):
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def typeset_pdf(pages, drawing=""):
    """A4 pages of real text, with PDF drawing operators added to the last."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Times-Roman"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    for number in range(1, pages + 1):
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        text = f"BT /F 12 Tf 18 TL 60 760 Td {f'({SENTENCE}) Tj T* ' * 20} ET 60 380 m 530 380 l S "
        stream.set_data((text + (drawing if number == pages else "")).encode())
        page[NameObject("/Resources")] = fonts
        page.replace_contents(stream)
    return writer
