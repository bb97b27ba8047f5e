"""Generated inputs of ordinary and of ten times the ordinary size."""

import os
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.simulate.writers import Pen, SyntheticWriter
from tests.paperwork import letter
from tests.scans.decode.layered import Pdf

CORPORA = Path(os.environ.get("SIGDESK_CORPORA", Path(__file__).parents[3] / "shared" / "corpora"))


def signature_files(folder, seed, count, first=0):
    """PNG crops by one synthetic writer. Those already in the folder are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    writer = SyntheticWriter(seed)
    files = [folder / f"{seed}-{number}.png" for number in range(first, first + count)]
    for number, file in enumerate(files, first):
        if not file.exists():
            Image.fromarray(writer.genuine(number)).save(file, dpi=(300, 300), compress_level=1)
    return files


def crowded_registry(folder, writers, references=1):
    """Many writers, who share the originals of thirty so that making them takes seconds."""
    with Desk(folder) as desk:
        scans = folder.with_name(f"{folder.name}-scans")
        real = [
            enroll(desk, f"Writer {seed}", signature_files(scans, 100 + seed, references)).added
            for seed in range(min(writers, 30))
        ]
        with desk.database.writing():
            for number in range(len(real), writers):
                writer = desk.writers.add(f"Writer {number}")
                for known in real[number % len(real)]:
                    scan = replace(known.scan, name=f"{number}-{known.scan.name}")  # not found in memory
                    desk.references.add(writer.id, scan, False, known.provenance)
    return folder


def letter_page(dpi, signed=True):
    """A typed A4 letter in grey, and its signature's box."""
    pixels, boxes = letter(*[SyntheticWriter(1).genuine(900)] * signed)
    page = Image.fromarray(pixels).resize((round(8.27 * dpi), round(11.69 * dpi)), Image.Resampling.BICUBIC)
    return page, [round(side * dpi / 200) for box in boxes for side in (box.x, box.y, box.width, box.height)]


def letter_file(path, dpi):
    """In colour. Gives the path, and the box as the command line takes it."""
    page, box = letter_page(dpi)
    page.convert("RGB").save(path, dpi=(dpi, dpi), quality=90)
    return path, ",".join(map(str, box))


def specimen_sheet(path, count):
    """A ruled grid at 200 dpi, with one signature in each cell."""
    columns, (width, height) = 2 if count < 20 else 5, (620, 260)
    sheet = np.full((height * (count // columns) + 200, width * columns + 200), 246, np.uint8)
    for number in range(count):
        ink = SyntheticWriter(3).genuine(number, Pen(dpi=200))[: height - 20, : width - 20]
        top, left = 100 + height * (number // columns), 100 + width * (number % columns)
        sheet[top + 15 :, left + 15 :][: ink.shape[0], : ink.shape[1]] = ink
        cv2.rectangle(sheet, (left, top), (left + width, top + height), 60, 2)
    Image.fromarray(sheet).save(path, dpi=(200, 200), compress_level=1)
    return path


def photograph(path, megapixels):
    """The letter on a dark desk, seen at a slant."""
    page = np.asarray(letter_page(300)[0].convert("RGB"))
    size = np.array([3, 4]) * (megapixels * 1e6 / 12) ** 0.5
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(page.shape[1::-1])
    seen = np.float32([(0.16, 0.08), (0.88, 0.11), (0.95, 0.93), (0.05, 0.9)] * size)
    slant = cv2.getPerspectiveTransform(corners, seen)
    picture = cv2.warpPerspective(page, slant, size.astype(int), borderValue=(90, 60, 40))
    Image.fromarray(picture).save(path, quality=88)
    return path


def compact_pdf(path, pages):
    """As an office scanner makes it: the writing in a 300 dpi mask over 75 dpi. The last page is signed."""
    pdf, drawing = Pdf(), "595.44 0 0 841.68 0 0 cm /Writing Do"
    unsigned, signed = (
        pdf.picture(np.zeros((877, 620)), Mask=pdf.stencil(np.asarray(letter_page(300, last)[0]) < 160))
        for last in (False, True)
    )
    for writing in [unsigned] * (pages - 1) + [signed]:
        content = pdf.page((595.44, 841.68), drawing, {"Writing": writing})
    path.write_bytes(content)
    return path
