"""Makes a clean corpus scan look like a signature on a photocopied business letter."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.ink import darkness, normalise, separate
from sigdesk.validation.corpora import Split
from sigdesk.validation.letters import load_letters


def photocopy(ink: Floats, random: Generator) -> Floats:
    """Black and white, with the ragged, thickened or broken line that a copier leaves."""
    blurred = cv2.GaussianBlur(ink, (0, 0), random.uniform(0.5, 1.1))
    level = float(np.percentile(blurred[blurred >= 0.05 * blurred.max()], 80))
    height, width = ink.shape
    noise = cv2.resize(random.standard_normal((height // 2 + 1, width // 2 + 1), np.float32), (width, height))
    ragged = blurred * (1 + random.uniform(0.05, 0.3) * noise)
    return (ragged > level * random.uniform(0.2, 0.8)).astype(np.float32)


def draw_rule(canvas: Pixels, start: Floats, end: Floats, random: Generator) -> None:
    """A solid, dotted or dashed line, in white on black."""
    thickness = int(random.choice([1, 1, 1, 2, 2, 3]))
    period = random.uniform(3, 12) + thickness
    count, inked = max(1, int(np.hypot(*(end - start)) / period)), random.choice([0.05, 0.3, 0.6])
    if random.random() < 0.7:
        count, inked = 1, 1.0
    steps = np.arange(count)[:, None, None] + np.array([0, inked])[:, None]
    dashes = np.round(16 * (start + steps / count * (end - start))).astype(np.int32)
    style = cv2.LINE_AA if random.random() < 0.5 else cv2.LINE_8
    cv2.polylines(canvas, list(dashes), False, (255,), thickness, style, 4)


class Overprinter:
    """Lays a scan over the typed lines beneath and above real signatures, from one split's pages."""

    def __init__(self, letters: Path, split: Split) -> None:
        self._blocks: list[tuple[Pixels, int, int]] = []
        for letter in load_letters(letters):
            if letter.split == split and letter.boxes:
                page = ~letter.page().pixels
                for _, box in letter.boxes:
                    page[max(box.y - 4, 0) : box.y + box.height + 4, box.x : box.x + box.width] = 0
                for _, box in letter.boxes:
                    reach, columns = len(page) // 12, slice(max(box.x - 20, 0), box.x + len(page) // 2)
                    below = page[box.y + box.height :][:reach, columns]
                    above = page[: box.y][-reach:, columns]
                    if np.count_nonzero(below) > 500 and above.size:
                        self._blocks.append((np.vstack([above, below]), len(above), box.width))

    def __call__(self, grey: Pixels, random: Generator) -> Pixels:
        """A tight black-and-white crop, as wide as the signature whose place it takes."""
        block, middle, width = self._blocks[random.integers(len(self._blocks))]
        ink = normalise(separate(darkness(grey)))[0]
        scale = max(width, 200) / max(ink.shape[1], 2 * ink.shape[0])
        ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        height, width = ink.shape
        above, below = block[:middle, :width], block[middle:, :width]
        printed = np.zeros((height, width), np.uint8)
        # Each side's nearest typed line reaches into the box, as in nine real boxes out of ten.
        for lines, canvas, chance in ((below, printed[::-1], 0.85), (above[::-1], printed, 0.5)):
            rows = np.flatnonzero(np.count_nonzero(lines, axis=1) > 10)
            if len(rows) and random.random() < chance:
                part = lines[rows[0] :][: int(random.uniform(0.05, 0.35) * height)][::-1]
                canvas[: len(part), : part.shape[1]] |= part
        if random.random() < 0.2:
            ends = height * (random.uniform(0.6, 0.95) + random.normal(0, 0.015, 2))
            draw_rule(printed, np.array([0, ends[0]]), np.array([width, ends[1]]), random)
        return np.where((photocopy(ink, random) > 0) | (printed > 100), 0, 255).astype(np.uint8)
