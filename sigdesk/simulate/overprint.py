"""Makes a clean corpus scan look like a signature on a photocopied business letter."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.scans.ink import darkness, normalise, separate
from sigdesk.scans.signature import Region
from sigdesk.simulate.pages.capture import photocopy
from sigdesk.simulate.pages.printing import dashed
from sigdesk.simulate.pages.sheet import pick


class Overprinter:
    """Lays a scan over the typed lines beneath and above real signatures."""

    def __init__(self, letters: Iterable[tuple[Pixels, Sequence[Region]]]) -> None:
        """`letters` are grey pages, each with the boxes of its signatures."""
        self._blocks: list[tuple[Pixels, int, int]] = []
        for grey, boxes in letters:
            page = ~grey
            for box in boxes:
                page[max(box.y - 4, 0) : box.y + box.height + 4, box.x : box.x + box.width] = 0
            for box in boxes:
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
            rule = dashed(
                np.column_stack([(0, width), ends]), pick(random, (0, 0, 0, 0.3)), random.uniform(5, 14)
            )
            cv2.polylines(
                printed, [piece.astype(np.int32) for piece in rule], False, (255,), pick(random, (1, 1, 2, 3))
            )
        return np.where((photocopy(ink, random) > 0) | (printed > 100), 0, 255).astype(np.uint8)
