"""The real material that simulated training pages are made of. Only training writers and pages are read."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from sigdesk.arrays import Floats, Pixels
from sigdesk.scans.document import Document
from sigdesk.scans.ink import darkness, resized, separate, to_grey
from sigdesk.scans.segmenter import View
from sigdesk.simulate.pages.sheet import Sheet, pick, stretched
from sigdesk.simulate.pages.stock import (
    Signer,
    Stock,
    generated_stock,
    hand_from_font,
    hand_of,
    other_scripts,
    stocked,
    typeface,
)
from sigdesk.simulate.paths import line_of, read_path
from sigdesk.simulate.pens import any_pen
from sigdesk.validation.corpora import split_of
from sigdesk.validation.letters import Letter, load_letters

_LETTER_HEIGHT = 1400
_PER_COLLECTION = 560
_CORPORA = ("cedar", "dutch", "bengali", "hindi", "persian")
_LEGIBLE = {"cedar": 4, "dutch": 4, "letters": 4, "susig-visual": 4, "hindi": 1}
_SHARES = {"letters": 3, "dutch": 3} | dict.fromkeys(
    ("cedar", "hindi", "persian", "susig-blind", "susig-visual"), 2
)
"""Casework is mostly in Latin script. Any other collection has one share."""
_PICTURES = ("astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel", "horse", "ihc")
"""Public-domain and CC0 photographs that come with scikit-image."""


def load_stock(corpora: Path, conditions: Path, fonts: Path, rng: Generator) -> Stock:
    """`fonts` has the folders `type`, `hand` for fonts that imitate handwriting, and `logo` for script."""
    generated = generated_stock(range(1000, 1040), rng)
    letters = [_labelled(page) for page in load_letters(corpora / "letters") if page.split == "training"]
    collections = _collections(corpora, conditions, rng)
    collections["letters"] = [[signature] for letter in letters for signature in _signatures_on(letter)]
    signers = [found for name, found in collections.items() for _ in range(_SHARES.get(name, 1))]
    typefaces = [typeface(font, rng) for font in sorted(fonts.glob("type/*")) * 2] + other_scripts(rng) * 3
    hands = [hand_from_font(font, rng) for font in sorted(fonts.glob("hand/*")) * 3] + [*generated.hands] * 3
    for name, share in _LEGIBLE.items():
        hands += [hand_of([pick(rng, signer) for signer in collections[name]])] * share
    return Stock(
        [*generated.signers, *signers],
        [*generated.typefaces, *typefaces],
        hands,
        letters,
        [_pixels(path) for path in sorted(conditions.glob("cheques/blank/*"))],
        [_pixels(Path(str(files("skimage") / "data" / f"{name}.png"))) for name in _PICTURES],
        [typeface(font, rng) for font in sorted(fonts.glob("logo/*")) * 2],
    )


def _collections(corpora: Path, conditions: Path, rng: Generator) -> dict[str, list[Signer]]:
    def drawn(path: Path) -> Floats:
        return any_pen(line_of(read_path(path)), rng)

    found = {name: _signers(corpora / name, ("genuine", "forged"), _scanned_ink, rng) for name in _CORPORA}
    found["short"] = _signers(conditions / "short", ("genuine", "forged"), _scanned_ink, rng)
    found["screens"] = _signers(conditions / "screens", ("paper", "tablet", "phone-1"), _scanned_ink, rng)
    for folder in sorted(conditions.glob("pen-paths/*/")):
        found[folder.name] = _signers(folder, ("first", "forged"), drawn, rng)
    return found


def _pixels(path: Path) -> Pixels:
    pixels = Document.open(path).page().pixels
    return pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)


def _scanned_ink(path: Path) -> Floats:
    return separate(darkness(to_grey(Document.open(path).page().pixels)))


def _signers(
    folder: Path, kinds: Iterable[str], ink: Callable[[Path], Floats], rng: Generator
) -> list[Signer]:
    """Some signatures of each training writer and of their forgers; a third of these sets in another pen."""
    number = 100 if folder.name == "short" else 10_000  # there, the last two digits are the hand
    writers = [
        writer for writer in sorted(folder.glob("*/")) if split_of(int(writer.name) % number) == "training"
    ]
    sets = [paths for writer in writers for kind in kinds if (paths := sorted((writer / kind).glob("*")))]
    count = int(np.clip(_PER_COLLECTION // len(sets), 2, 10))
    signers: list[Signer] = []
    for paths in sets:
        pen = int(rng.integers(1 << 30)) if rng.random() < 0.33 else None
        chosen: Sequence[Path] = [paths[n] for n in rng.permutation(len(paths))[:count]]
        signers.append(
            [stocked(ink(path), None if pen is None else np.random.default_rng(pen)) for path in chosen]
        )
    return signers


def _labelled(letter: Letter) -> Sheet:
    """The boxes are the corpus's own. Which pixels are handwriting is the shipped segmenter's answer."""
    grey = letter.page().pixels
    scale = _LETTER_HEIGHT / max(grey.shape)
    grey = resized(grey, scale)
    marks = ~grey
    pen = View.of(grey, 1).pen
    blots = cv2.connectedComponents((marks > 40).view(np.uint8))[1].astype(np.intp)
    votes = (np.bincount(blots.ravel(), pen.ravel()) / np.maximum(np.bincount(blots.ravel()), 1))[blots]
    written = (blots > 0) & ((votes > 0.85) | ((votes > 0.25) & (pen > 0.4)))
    written = cv2.dilate(written.view(np.uint8), np.ones((2, 2), np.uint8)) > 0
    sheet = Sheet.of(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))
    for sheet.count, (_, box) in enumerate(letter.boxes, 1):
        left, top, right, bottom = (
            round(scale * side) for side in (box.x, box.y, box.x + box.width, box.y + box.height)
        )
        sheet.owners[max(top, 0) : bottom, max(left, 0) : right] = sheet.count
    boxed = cv2.dilate(sheet.owners, np.ones((7, 7), np.uint8)) > 0
    sheet.layers = cv2.merge([marks * (written & boxed), marks * (written & ~boxed), marks * ~written])
    return sheet


def _signatures_on(letter: Sheet) -> list[Pixels]:
    parts = [
        letter.part(box.x, box.y, box.x + box.width, box.y + box.height).layers for box in letter.regions()
    ]
    inks = [layers[..., 0] for layers in parts if layers[..., 0].sum() > 0.5 * layers.sum()]
    return [stocked(stretched(ink, 2 * ink.shape[1], 2 * len(ink)) / np.float32(255)) for ink in inks]
