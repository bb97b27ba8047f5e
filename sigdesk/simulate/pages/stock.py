"""What pages are made of: signatures, words in type and in handwriting, and real paper if there is any."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from sigdesk.arrays import Floats, Pixels
from sigdesk.package_data import data_path
from sigdesk.scans.ink import darkness, normalise, resized, separate
from sigdesk.simulate.pages.sheet import Sheet, pick, stretched, tight
from sigdesk.simulate.pens import MARGIN, noise, reinked
from sigdesk.simulate.writers import SyntheticWriter

LINE = 48
"""The height of a word's image, with room for ascenders and descenders."""
STOCK_RADIUS = 96

Face: TypeAlias = Sequence[Pixels]
"""Words of one type or hand, each `LINE` pixels high, from 0 for paper to 255."""
Signer: TypeAlias = Sequence[Pixels]
"""One person's signatures, at `STOCK_RADIUS`."""

_WORDS = """the of and to in by for signed signature name date place witness yours sincerely faithfully
director authorised signatory please sign above here pay order bearer bank amount only thousand hundred sixty
twenty five eight seven agreement party office manager customer account with this that shall
payment""".split()  # noqa: SIM905
_LETTERS = "eeeettaaooiinnssrrhl" * 2 + string.ascii_lowercase
_SCRIPTS = {
    "NotoSansCJKsc-Regular.otf": "签名日期合同甲方乙公司地址銀行金額印章法定代表人经办理由书年月",
    "NotoSansDevanagari-Regular.ttf": "कखगचजटतदनपबमयरलवसहािीे",
    "NotoSansArabic-Regular.ttf": "ابتجدرسشعفقكلمنهوي",
    "NotoSansBengali-Regular.ttf": "কখগচজটতদনপবমরলসহািে",
}


@dataclass(frozen=True)
class Stock:
    signers: Sequence[Sequence[Signer]]
    """By collection. Each collection is drawn from equally often."""
    typefaces: Sequence[Face]
    hands: Sequence[Face]
    letters: Sequence[Sheet] = field(default=())
    """Real letters, about 1,400 pixels high."""
    cheques: Sequence[Pixels] = field(default=())
    """Real blank cheques."""
    pictures: Sequence[Pixels] = field(default=())
    """Real photographs with no writing in them."""
    logos: Sequence[Face] = field(default=())
    """Printed script, as in letterheads."""

    def signer(self, rng: Generator) -> Signer:
        return pick(rng, pick(rng, self.signers))


def generated_stock(writers: Sequence[int], rng: Generator) -> Stock:
    """From the signature generator and the program's own fonts alone."""
    signers = [
        [stocked(separate(darkness(SyntheticWriter(w).genuine(n)))) for n in range(3)] for w in writers
    ]
    latin = [typeface(data_path("fonts", f"NotoSans-{weight}.ttf"), rng) for weight in ("Regular", "Bold")]
    return Stock([signers], latin, [hand_of([signer[0] for signer in signers])])


def stocked(ink: Floats, pen: Generator | None = None) -> Pixels:
    """Clean ink as the stock holds it; with `pen`, redrawn in a pen chosen by it."""
    ink = normalise(ink)[0]
    ink = ink if pen is None else reinked(np.pad(ink, MARGIN), pen)
    return tight(cv2.convertScaleAbs(resized(ink, STOCK_RADIUS / 128), alpha=255))


def typeface(font: Path, rng: Generator, alphabet: str = "", height: int = LINE) -> Face:
    """Words, names and numbers in one font. With an `alphabet`, random words of it."""
    face, words = ImageFont.truetype(font, 0.75 * height), []
    case = pick(rng, (str.lower, str.lower, str.title, str.title, str.upper))
    for _ in range(36):
        letters = alphabet or pick(rng, (_LETTERS, _LETTERS, _LETTERS, string.digits * 2 + "/.,-"))
        made_up = "".join(rng.choice(list(letters), rng.integers(2, 5 if alphabet else 9)))
        text = made_up if alphabet or rng.random() < 0.5 else pick(rng, _WORDS)
        text = pick(rng, (case, case, case, str.title))(text) + pick(rng, ("",) * 9 + tuple(",.:"))
        image = Image.new("L", (int(face.getlength(text)) + height // 6, height))
        ImageDraw.Draw(image).text((height // 12, 0.76 * height), text, 255, face, anchor="ls")
        words.append(np.array(image))
    return words


def other_scripts(rng: Generator) -> list[Face]:
    return [typeface(data_path("fonts", file), rng, alphabet) for file, alphabet in _SCRIPTS.items()]


def hand_from_font(font: Path, rng: Generator) -> Face:
    """A font that imitates handwriting, made uneven and redrawn in one pen."""
    pen, slant, wide, words = rng.integers(1 << 30), rng.normal(0.1, 0.2), rng.uniform(1, 1.7), []
    for word in typeface(font, rng, height=4 * LINE)[:16]:
        word = np.pad(word, ((0, 0), (2 * MARGIN, 2 * MARGIN)))
        y, x = np.indices(word.shape, np.float32)
        moved = 5 * noise(rng, word.shape, 50, 2) + np.dstack([x + slant * (y - 2 * LINE), y]).astype(
            np.float32
        )
        ink = cv2.remap(word, moved[..., 0], moved[..., 1], cv2.INTER_LINEAR).astype(np.float32) / 255
        drawn = cv2.convertScaleAbs(reinked(ink, np.random.default_rng(pen)), alpha=255)
        words.append(stretched(drawn, word.shape[1] / 4 * wide, LINE))
    return words


def hand_of(signatures: Sequence[Pixels]) -> Face:
    """The words of legible signatures, so that real ink is seen as ordinary writing too."""
    words = []
    for signature in signatures:
        inked = cv2.blur(signature.max(0)[None], (9, 1))[0] > 10
        for part in np.split(signature, np.flatnonzero(np.diff(inked)) + 1, axis=1):
            word = tight(part)
            if word.max() > 100 and len(word) > 30 and word.shape[1] > 1.5 * len(word):
                words.append(stretched(word, word.shape[1] * LINE / len(word), LINE))
    return words


def line_of_words(face: Face, height: float, width: float, rng: Generator, gap: float = 0.15) -> Pixels:
    """As many words as fit in `width`, and at least one. `gap` is in heights."""
    space, words = np.zeros((LINE, int(gap * LINE) + 1), np.uint8), [pick(rng, face)]
    room = width * LINE / height - words[0].shape[1]
    while (room := room - (word := pick(rng, face)).shape[1] - space.shape[1]) > 0:
        words += [space, word]
    line = np.hstack(words)
    return stretched(line, line.shape[1] * height / LINE, height)
