"""Remakes the report's fonts from Debian's fonts-noto-core and fonts-noto-cjk. Needs fonttools.

Hinting is dropped, the Chinese face is cut down to Han, kana and their punctuation, and coverage.json
lists the characters that each font can print, as ranges.
"""

import json
from itertools import groupby
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

SOURCE = Path("/usr/share/fonts")
TARGET = Path(__file__).parents[1] / "sigdesk" / "data" / "fonts"
SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Bengali", "Thai")
FACES = ("Sans-Regular", "Sans-Bold", *(f"Sans{script}-Regular" for script in SCRIPTS))
SIMPLIFIED_CHINESE = 2  # its place in the collection; it holds the traditional characters too
CHINESE = {*range(0x2190, 0x2300), *range(0x3000, 0x3130), *range(0x3400, 0xA000), *range(0xFF00, 0xFFA0)}


def save(font: TTFont, name: str, characters: set[int], features: list[str]) -> list[list[int]]:
    """Writes the font, and returns the ranges of characters that it holds."""
    subsetter = Subsetter(Options(hinting=False, layout_features=features, name_IDs=["*"]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(TARGET / name)
    numbered = enumerate(sorted(font.getBestCmap()))
    runs = (list(run) for _, run in groupby(numbered, lambda pair: pair[1] - pair[0]))
    return [[run[0][1], run[-1][1]] for run in runs]


def main() -> None:
    coverage = {}
    for face in FACES:
        font = TTFont(SOURCE / f"truetype/noto/Noto{face}.ttf", recalcTimestamp=False)
        coverage[face] = save(font, f"Noto{face}.ttf", set(font.getBestCmap()), ["*"])
    collection = SOURCE / "opentype/noto/NotoSansCJK-Regular.ttc"
    chinese = TTFont(collection, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False, recalcBBoxes=False)
    coverage["SansCJKsc-Regular"] = save(chinese, "NotoSansCJKsc-Regular.otf", CHINESE, [])
    (TARGET / "coverage.json").write_text(json.dumps(coverage) + "\n")


if __name__ == "__main__":
    main()
