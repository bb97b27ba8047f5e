"""Asks the segmenter which marks are the signature's, and which are print, background or other writing."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sigdesk.arrays import Floats, Integers, Mask, Pixels
from sigdesk.scans.clean.inks import corrected
from sigdesk.scans.clean.lines import is_typeset, lone_strokes, overhangs, straight_line
from sigdesk.scans.ink import Marks
from sigdesk.scans.locate.boxes import Box, owners, share_within, signature_boxes
from sigdesk.scans.segmenter import View

LIKELY_CLEAN = 0.3
"""The odds, at a glance, from which only a rule, another ink or print from outside is removed."""
PERHAPS_CLEAN = 0.01
_WORKING_DIAGONAL = 320
_LARGEST_VIEW = 600_000
_MOST_ENLARGED = 1.5
_SURELY_PRINT = 0.4
_SURELY_A_RULE = 0.3
_ANOTHER_INK = 0.02  # shape alone never makes a mark so unlikely
_SURELY_ANOTHERS = 0.2


class Sorting(NamedTuple):
    """One value for each mark."""

    own: Mask
    """Whether it is part of the region's signature, or of one of them."""
    hidden: Mask
    """Whether print lies there too, or may be all that is there."""
    signature: Integers
    """Which of the region's whole signatures it belongs to."""


def close_view(pixels: Pixels, diagonal: float, segmenter: Path) -> View:
    """With the signature, thought to be `diagonal` pixels across, at the size that the network knows best."""
    largest = min((_LARGEST_VIEW / (pixels.shape[0] * pixels.shape[1])) ** 0.5, _MOST_ENLARGED)
    view = View.of(pixels, min(_WORKING_DIAGONAL / diagonal, largest), segmenter)
    seen = max((box.diagonal for box in signature_boxes(view)), default=np.inf)
    scale = min(view.scale * _WORKING_DIAGONAL / seen, largest)
    return View.of(pixels, scale, segmenter) if scale > 2 * view.scale else view


def without_print(pixels: Pixels, marks: Marks, view: View, corner: tuple[int, int], clean: float) -> Sorting:
    """All the handwriting among the marks in `pixels`, taken as one signature.

    `corner` is where their top left lies in the viewed image, which may show more of the page.
    `clean` is the odds, at a glance, that there is no print.
    """
    x, y = marks.xy[0] + corner[0], marks.xy[1] + corner[1]
    by_shape = view.sampled(view.pen, x, y)
    pen, printed = corrected(pixels, marks, by_shape, view.sampled(view.printed, x, y), clean)
    is_written = bool(signature_boxes(view)) or marks.tones @ (pen > 0.5) > 0.25 * marks.tones.sum()
    # Losing the writer's ink costs more than keeping a little else, so only what is surely foreign goes.
    if clean > LIKELY_CLEAN:
        from_outside = marks.cut_off & (marks.blot_means(by_shape) < _SURELY_PRINT)
        from_outside &= marks.areas < marks.areas.sum() / 2  # what is most of a clean crop is the signature
        own = ~from_outside[marks.blots] & (pen > _ANOTHER_INK)
        hidden = np.zeros_like(own)
    else:
        pen = _steadied(marks, pen)
        own, hidden = ~_surely(marks, pen, _SURELY_PRINT), (printed > 0.5) | (pen < 0.5)
        if clean > PERHAPS_CLEAN:
            strokes = lone_strokes(marks, ~own)
            own, hidden = own | strokes, hidden & ~strokes
    if (line := straight_line(marks)).any():
        is_within = not overhangs(marks, line, own) and pen[line].mean() > _ANOTHER_INK
        belief = 1 if is_within else by_shape[line].mean()
        own[line], hidden[line] = belief > _SURELY_A_RULE, belief < 0.5
    own &= is_written and not is_typeset(marks, own)
    return Sorting(own, hidden, np.zeros(len(x), np.intp))


def without_other_writing(
    sorting: Sorting, marks: Marks, view: View, corner: tuple[int, int], from_afar: Sequence[Box]
) -> Sorting:
    """The region's whole signatures, numbered. `from_afar` are the signatures as seen from afar."""
    x, y = marks.xy[0] + corner[0], marks.xy[1] + corner[1]
    boxes, own = signature_boxes(view), sorting.own.copy()
    if not boxes or not own.any():
        return sorting
    owner = owners(view, boxes, *view.places(x, y))
    sides = [box.sides / view.scale - corner * 2 for box in boxes]
    numbers = _numbered(sides, np.bincount(owner[own], minlength=len(boxes)), from_afar, marks.shape)[owner]
    belongs, written = (numbers >= 0) * view.sampled(view.signed, x, y), marks.only(own)
    own[sorting.own] = ~_surely(written, _steadied(written, belongs[own]), _SURELY_ANOTHERS)
    return Sorting(own, sorting.hidden, numbers.clip(0))


def _numbered(
    boxes: list[Floats], ink: Integers, from_afar: Sequence[Box], shape: tuple[int, ...]
) -> Integers:
    """A number for each box's signature, or -1 for one that only reaches into the region.

    From close by, the words of a name can pass for two signatures, so what was one from afar stays one.
    """
    numbers = np.arange(len(boxes))
    for far in from_afar:
        parts = np.array([share_within(box, far.sides) > 0.6 for box in boxes])
        numbers[parts] = parts.argmax()
    is_whole = np.array([share_within(box, np.array([0, 0, *shape[::-1]])) > 0.75 for box in boxes])
    return np.where(is_whole | (numbers == numbers[ink.argmax()]), numbers, -1)


def _steadied(marks: Marks, probabilities: Floats) -> Floats:
    """Each mark's probability drawn toward its blot's, since most blots are all of one kind."""
    steadied: Floats = 0.75 * probabilities + 0.25 * marks.blot_means(probabilities)[marks.blots]
    return steadied


def _surely(marks: Marks, probabilities: Floats, limit: float) -> Mask:
    """The marks that are less likely than not, in stretches whose mean probability is under `limit`."""
    unlikely: Mask = probabilities < 0.5
    stretches = marks.only(unlikely)
    if unlikely.any():
        unlikely[unlikely.copy()] = (stretches.blot_means(probabilities[unlikely]) < limit)[stretches.blots]
    return unlikely
