"""The `letters` corpus: whole business letters, with a box around each signature."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from sigdesk.scans.document import Document
from sigdesk.scans.page import Page
from sigdesk.scans.refusals import NoInk
from sigdesk.scans.signature import Region, Signature
from sigdesk.simulate.overprint import Overprinter
from sigdesk.validation.corpora import Split, split_of
from sigdesk.validation.sheets import load_boxes


@dataclass(frozen=True)
class Letter:
    path: Path
    boxes: tuple[tuple[str, Region], ...]
    """Each signature's signer (empty where unknown) and place."""

    @property
    def split(self) -> Split:
        """That of its most held-out signer, so that no held-out ink is trained on; else by page number."""
        splits = [split_of(int(signer)) for signer, _ in self.boxes if signer]
        return max(splits or [split_of(int(self.path.stem))], key=get_args(Split).index)

    def page(self) -> Page:
        return Document.open(self.path).page()

    def signed_by(self, split: Split) -> list[tuple[str, Region]]:
        return [(signer, box) for signer, box in self.boxes if signer and split_of(int(signer)) == split]


def load_letters(folder: Path) -> list[Letter]:
    boxes = defaultdict(list)
    for box in load_boxes(folder):
        boxes[box.page].append((box.writer, box.region))
    return [Letter(path, tuple(boxes[path])) for path in sorted(folder.glob("pages/*.tif"))]


def overprinter(folder: Path, split: Split) -> Overprinter:
    """With the type of one split's signed letters."""
    signed = (letter for letter in load_letters(folder) if letter.split == split and letter.boxes)
    return Overprinter((letter.page().pixels, [box for _, box in letter.boxes]) for letter in signed)


def signers(folder: Path, split: Split) -> dict[str, list[Signature]]:
    """Each signer's signatures, cleaned. A box in which no handwriting is found is left out."""
    found = defaultdict(list)
    for letter in load_letters(folder):
        for signer, box in letter.signed_by(split):
            try:
                signature = letter.page().signature(box)
            except NoInk:
                continue
            found[signer].append(signature)
    return dict(sorted(found.items()))
