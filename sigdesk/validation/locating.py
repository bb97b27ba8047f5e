"""Measures how well signatures are found on letters, specimen sheets, cheques and dense grids."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from sigdesk.scans.document import Document
from sigdesk.scans.ink import to_grey
from sigdesk.scans.locate.locating import lone_clear, overlap
from sigdesk.scans.page import Page
from sigdesk.scans.signature import Region
from sigdesk.simulate.pages.scenes import cover_of, in_a_grid
from sigdesk.simulate.pages.stock import generated_stock
from sigdesk.validation.corpora import Split, load_corpora
from sigdesk.validation.letters import load_letters
from sigdesk.validation.sheets import load_boxes
from sigdesk.validation.trials import grouped

_UNTUNED_SIGNERS = ("005", "010", "014", "019")  # a third of `pens`


def share(outcomes: Iterable[object]) -> str:
    hits = [bool(outcome) for outcome in outcomes]
    return f"{sum(hits) / max(len(hits), 1):.1%} ({sum(hits)} of {len(hits)})"


def locating(corpora: Path, split: Split) -> Iterator[str]:
    letters = [letter for letter in load_letters(corpora / "letters") if letter.split == split]
    found, false_boxes, seconds, unsigned, turned = [], 0, [], [], []
    for letter in letters:
        page, start = letter.page(), time.process_time()
        regions = [candidate.region for candidate in page.candidates]
        seconds.append(time.process_time() - start)
        found += _matched([box for _, box in letter.signed_by(split)], regions)
        false_boxes += _matched(regions, [box for _, box in letter.boxes]).count(False)
        if letter.boxes:
            turned.append(page.straightening.turn)
        else:
            unsigned.append(lone_clear(page.candidates))
    yield f"signatures found: {share(found)}"
    yield f"false boxes per page: {false_boxes / len(letters):.2f} ({false_boxes} on {len(letters)} pages)"
    yield f"unsigned pages read as signed: {share(unsigned)}"
    yield f"signed pages taken for turned: {share(turned)}"
    yield f"processor seconds per page: {np.mean(seconds):.2f}, at most {max(seconds):.2f}"


def sheets(corpora: Path, split: Split) -> Iterator[str]:
    """The `pens` specimen sheets: for `test` the signers kept out of tuning, otherwise the rest."""
    boxes = load_boxes(corpora.parent / "conditions" / "pens")
    chosen = (box for box in boxes if (box.writer in _UNTUNED_SIGNERS) == (split == "test"))
    pages = grouped(chosen, lambda box: box.page).items()
    yield from _counted((Document.open(path).page(), [box.region for box in own]) for path, own in pages)


def grids(corpora: Path, split: Split) -> Iterator[str]:
    """Simulated sheets of 75 small signatures, for two writers of each corpus."""
    random = np.random.default_rng(0)
    stock, pages = generated_stock([1], random), []
    for writer in (writer for corpus in load_corpora([corpora]) for writer in corpus.split(split)[:2]):
        covers = [
            cover_of(to_grey(Document.open(scan.path).page().pixels), 50) for scan in writer.genuine[:15]
        ]
        sheet = in_a_grid((covers * 75)[:75], 5, stock, random)
        pages.append((Page(sheet.pixels), sheet.regions()))
    yield from _counted(pages)


def cheques(corpora: Path, split: Split) -> Iterator[str]:
    """Each is signed at the lower right. For `test`, every third, kept out of tuning; otherwise the rest."""
    paths = sorted((corpora.parent / "conditions" / "cheques" / "filled").glob("*"))
    first, unasked = [], []
    for path in (path for position, path in enumerate(paths) if (position % 3 == 2) == (split == "test")):
        page = Document.open(path).page()
        best = page.candidates[0].region if page.candidates else page.whole
        first.append(best.x > 0.6 * page.whole.width and best.y > 0.45 * page.whole.height)
        unasked.append(first[-1] and lone_clear(page.candidates))
    yield f"signature ranked first: {share(first)}"
    yield f"read with no region given: {share(unasked)}"


def _counted(pages: Iterable[tuple[Page, Sequence[Region]]]) -> Iterator[str]:
    found, right = [], []
    for page, boxes in pages:
        found += _matched(boxes, page.specimens)
        right += _matched(page.specimens, boxes)
    yield f"signatures found: {share(found)}"
    yield f"boxes that are false: {share(not each for each in right)}"


def _matched(boxes: Sequence[Region], others: Sequence[Region]) -> list[bool]:
    return [any(overlap(box, other) >= 0.5 for other in others) for box in boxes]
