"""Makes any text printable: what the fonts cannot show is written as its code, never dropped."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from sigdesk.package_data import data_path

_JOINERS = "\u200c\u200d"
# They shape or order the letters around them, and print nothing themselves.
_INVISIBLE = _JOINERS + "\u00ad\u200b\u200e\u200f\u2068\u2069\n"
_LONG_WORD = re.compile(r"[!-~\u00c0-\u052f]{29,}")
_LINE_BREAK = re.compile(r"\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_HASH = re.compile(r"[0-9a-f]{64}")


@cache
def _fonts() -> list[frozenset[str]]:
    coverage = json.loads(data_path("fonts", "coverage.json").read_bytes())
    return [
        frozenset(chr(code) for first, last in ranges for code in range(first, last + 1))
        for ranges in coverage.values()
    ]


def printable(text: str, missing: set[str]) -> str:
    """The text with "[U+XXXX]" for each character that cannot be shown, which is added to `missing`."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(_shown(_LINE_BREAK.sub("\n", text.replace("\t", " ")), missing))
    return _LONG_WORD.sub(_breakable, text)


def _shown(text: str, missing: set[str]) -> list[str]:
    parts = []
    fonts = _fonts()  # those that hold the letter last seen: its accents must come from the same one
    for character in text:
        category = unicodedata.category(character)
        if character not in _INVISIBLE:
            fonts = [font for font in (fonts if category[0] == "M" else _fonts()) if character in font]
        if character in _INVISIBLE or (fonts and category not in ("Cc", "Cf")):
            parts.append(character)
        else:
            missing.add(character)
            parts.append(f"[U+{ord(character):04X}]")
            fonts = []
    return parts


def _breakable(word: re.Match[str]) -> str:
    """A long file name may break across lines rather than leave its column. A hash stays whole."""
    return word[0] if _HASH.fullmatch(word[0].rstrip(",.;")) else re.sub(r"(.{12})", "\\1\u200b", word[0])


def isolated(name: str) -> str:
    """A name to set in a sentence, so that right-to-left letters cannot reorder the figures beside it."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def missing_message(missing: Iterable[str]) -> str:
    names = (f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in sorted(missing))
    return f"The report's fonts cannot show these characters, so it prints their codes: {', '.join(names)}."
