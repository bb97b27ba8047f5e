"""What training scenes are made of: clean signatures, real letters and generated forms."""

import string
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from sigdesk.arrays import Floats, Pixels
from sigdesk.package_data import data_path
from sigdesk.scans.document import Document
from sigdesk.scans.ink import darkness, normalise, separate, to_grey
from sigdesk.simulate.writers import SyntheticWriter
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.letters import load_letters
from sigdesk.validation.overprint import draw_rule

_PAGE_HEIGHT = 1600
_PER_CORPUS = 700
_FORMS = 70
_LATIN = "eeeeettaaooiinnssrrhl" * 2 + string.ascii_lowercase + "0123456789.,:/()-"
_FONTS = (
    *[("NotoSans-Regular.ttf", _LATIN), ("NotoSans-Bold.ttf", _LATIN), ("", _LATIN)] * 4,
    ("NotoSansCJKsc-Regular.otf", "签名日期合同甲方乙公司地址銀行金額印"),
    ("NotoSansDevanagari-Regular.ttf", "कखगचजटतदनपबमयरलवसहािीे"),
    ("NotoSansArabic-Regular.ttf", "ابتجدرسشعفقكلمنهوي"),
)


@dataclass(frozen=True)
class Sheet:
    marks: Pixels
    """White on black."""
    boxes: Floats
    """Left, top, right and bottom of each real signature."""
    letters: Floats
    """Where the small marks are."""
    oddities: Floats
    """Where the large marks are: logos, stamps and notes, which could be mistaken for a signature."""


def as_bytes(ink: Floats) -> Pixels:
    return cv2.convertScaleAbs(normalise(ink)[0], alpha=255)


def load_pens(corpora: Path, random: Generator) -> dict[str, list[Pixels]]:
    """Clean signatures of training writers, by corpus."""
    pens = {"synthetic": [SyntheticWriter(1000 + seed).genuine(0) for seed in range(120)]}
    for corpus in load_corpora([corpora]):
        scans = [scan for writer in corpus.split("training") for scan in writer.genuine + writer.forged]
        chosen = random.permutation(len(scans))[:_PER_CORPUS]
        pens[corpus.name] = [to_grey(Document.open(scans[n].path).page().pixels) for n in chosen]
    return {name: [as_bytes(separate(darkness(grey))) for grey in greys] for name, greys in pens.items()}


def load_sheets(letters: Path, random: Generator) -> list[Sheet]:
    sheets = [_sheet(_form(random), np.zeros((0, 4))) for _ in range(_FORMS)]
    for letter in load_letters(letters):
        if letter.split == "training":
            pixels = letter.page().pixels
            scale = _PAGE_HEIGHT / max(pixels.shape)
            marks = cv2.resize(~pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            boxes = [(box.x, box.y, box.x + box.width, box.y + box.height) for _, box in letter.boxes]
            sheets.append(_sheet(marks, scale * np.reshape(boxes, (-1, 4))))
    return sheets


def _sheet(marks: Pixels, boxes: Floats) -> Sheet:
    stats, centres = (part[1:] for part in cv2.connectedComponentsWithStats(marks // 128)[2:])
    heights = stats[:, cv2.CC_STAT_HEIGHT]
    large = centres[heights > 24]
    return Sheet(marks, boxes, centres[(heights > 5) & (heights <= 24)], large if len(large) else centres)


def _form(random: Generator) -> Pixels:
    """Crisp type, rules, tables and emblems, which photocopied letters lack."""
    sheet = Image.new("L", (1000, 1000))
    draw, top = ImageDraw.Draw(sheet), 10
    while top < sheet.height:
        file, alphabet = _FONTS[random.integers(len(_FONTS))]
        size = int(np.exp(random.uniform(np.log(13), np.log(50))))
        font = ImageFont.truetype(data_path("fonts", file), size) if file else ImageFont.load_default(size)
        case = (str.lower, str.title, str.title, str.upper)[random.integers(4)]
        for _ in range(random.integers(1, 4)):
            words = ["".join(random.choice(list(alphabet), n)) for n in random.integers(2, 10, 14)]
            text = case(" ".join(words[: random.integers(1, 15)]))
            draw.text((random.uniform(0, 400), top), text, 255, font)
            top += int(size * random.uniform(1.15, 1.8))
        top += int(random.uniform(0, 110))
    marks = np.array(sheet)
    for _ in range(5):
        corner, extent = random.uniform(0, 800, 2), random.uniform((150, 30), (600, 200))
        draw_frame(marks, corner, corner + extent, random)
        centre, sides = random.uniform(0, 1000, 2), int(random.choice([3, 4, 5, 6, 40, 40]))
        angles = np.linspace(0, 2 * np.pi, sides, endpoint=False) + random.uniform(0, 6)
        outline = centre + random.uniform(15, 80) * np.column_stack([np.cos(angles), np.sin(angles)])
        cv2.drawContours(marks, [outline.astype(np.int32)], 0, (255,), int(random.choice([-1, 2, 4, 8])))
    return marks


def draw_frame(canvas: Pixels, low: Floats, high: Floats, random: Generator) -> None:
    """A form's box, a little skewed, of which some sides may be missing."""
    box = (tuple((low + high) / 2), tuple(high - low), random.normal(0, 1.5))
    corners, style = cv2.boxPoints(box), int(random.integers(1 << 30))
    for side in np.flatnonzero(random.random(4) < 0.8):
        draw_rule(canvas, corners[side - 1], corners[side], np.random.default_rng(style))
