"""PDFs and TIFFs that hold a sheet in the less plain ways, each around a known pattern of ink."""

from io import BytesIO

import numpy as np
import tifffile
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
)

INK = np.random.default_rng(0).random((300, 600)) < 0.3
"""Two inches by one at 300 dpi. It is noise, so that no coarser rendering can give it back."""
GREY = np.where(INK, 0, 255).astype(np.uint8)


def pdf_object(value):
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): pdf_object(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(pdf_object, value))
    return {bool: BooleanObject, int: NumberObject, float: FloatObject, str: NameObject}[type(value)](value)


class Pdf:
    def __init__(self):
        self.writer = PdfWriter()

    def stream(self, data, **entries):
        stream = DecodedStreamObject()
        stream.set_data(data)
        stream.update(pdf_object(entries))
        return self.writer._add_object(stream)

    def picture(self, grey, **entries):
        size = {"Width": grey.shape[1], "Height": grey.shape[0]}
        kind = {"Subtype": "/Image", "ColorSpace": "/DeviceGray", "BitsPerComponent": 8}
        return self.stream(grey.astype(np.uint8).tobytes(), **kind, **size, **entries)

    def stencil(self, ink=INK):
        data = np.packbits(~ink, axis=1).tobytes()
        return self.stream(data, Subtype="/Image", ImageMask=True, Width=ink.shape[1], Height=ink.shape[0])

    def form(self, drawing, **objects):
        resources = {"XObject": objects}
        return self.stream(drawing.encode(), Subtype="/Form", BBox=[0, 0, 1, 1], Resources=resources)

    def page(self, size, drawing, objects, password=None, **entries):
        page = self.writer.add_blank_page(*size)
        entries |= {"Resources": {"XObject": objects}, "Contents": self.stream(drawing.encode())}
        page.update(pdf_object(entries))
        if password is not None:
            self.writer.encrypt(password, "the owner's", algorithm="AES-128")
        self.writer.write(file := BytesIO())
        return file.getvalue()


def layered_pdf(kind, unit=1, **options):
    """A page four inches by three, at 75 dpi but for `INK` in its top left corner."""
    pdf, side = Pdf(), 72 // unit
    black, paper = np.zeros((75, 150)), pdf.picture(np.full((225, 300), 255))
    placed = f"{2 * side} 0 0 {side} 0 {2 * side} cm /Ink Do"
    if kind == "stamp":
        form = pdf.form("/Ink Do", Ink=pdf.picture(GREY))
        box = [0, 2 * side, 2 * side, 3 * side]
        options["Annots"] = [{"Subtype": "/Stamp", "Rect": box, "F": 4, "AP": {"N": form}}]
        placed = ""
    ink = {
        "mask": lambda: pdf.picture(black, Mask=pdf.stencil()),
        "soft mask": lambda: pdf.picture(black, SMask=pdf.picture(~GREY)),
        "soft mask on one colour": lambda: pdf.picture(black[:2, :2], SMask=pdf.picture(~GREY)),
        "mask in a form": lambda: pdf.form("/Inner Do", Inner=pdf.picture(black, Mask=pdf.stencil())),
        "stencil": pdf.stencil,
    }.get(kind, lambda: pdf.picture(GREY))()
    drawing = f"q {4 * side} 0 0 {3 * side} 0 0 cm /Paper Do Q {placed}"
    return pdf.page((4 * side, 3 * side), drawing, {"Paper": paper, "Ink": ink}, UserUnit=unit, **options)


def tiff(*frames):
    """Each frame is its pixels and tifffile's options."""
    with tifffile.TiffWriter(file := BytesIO()) as writer:
        for pixels, options in frames:
            writer.write(pixels, metadata=None, **options)
    return file.getvalue()


def sheet(shade):
    return np.full((120, 200), shade, np.uint8), {}


def preview(shade):
    return np.full((30, 50), shade, np.uint8), {"subfiletype": 1}
