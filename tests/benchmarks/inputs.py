"""Generated inputs of ordinary and of ten times the ordinary size."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.simulate.writers import Pen, SyntheticWriter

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


def page(seed, number, dpi, colour=False):
    """An A4 page, signed unless `number` is None, and the signature's box."""
    pen = Pen(dpi=dpi, ink=(20, 40, 140), paper=(246, 246, 246)) if colour else Pen(dpi=dpi)
    pixels = np.full((round(11.69 * dpi), round(8.27 * dpi), 3)[: 2 + colour], 246, np.uint8)
    if number is None:
        return Image.fromarray(pixels), None
    ink = SyntheticWriter(seed).genuine(number, pen)
    x, y, (height, width) = 4 * dpi, 9 * dpi, ink.shape[:2]
    pixels[y : y + height, x : x + width] = ink
    return Image.fromarray(pixels), (x, y, width, height)
