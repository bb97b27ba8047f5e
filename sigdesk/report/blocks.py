"""A report as a run of blocks, each of which `part.typ` knows how to set.

Text is a string, a list of texts, or one of the styled spans made here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sigdesk.progress import Progress

Text: TypeAlias = "str | dict[str, Any] | Sequence[Text]"

_LINES_TO_A_PAGE = 60
_LETTERS_TO_A_LINE = 100
_LONG_ROW = 12  # lines; a longer row may break across pages, or it might not fit one
_TABLE_PAGES = 4


@dataclass(frozen=True)
class Block:
    kind: str
    content: Callable[[], dict[str, Any]]
    """Called when its part is typeset, so that only a few parts' pictures are in memory at once."""
    pages: float
    """Roughly how much room it takes. A block of no pages stays with the next one."""


def block(kind: str, pages: float, **content: Any) -> Block:
    return Block(kind, lambda: content, pages)


def strong(text: str) -> Text:
    return {"style": "strong", "text": text} if text else ""


def muted(text: str) -> Text:
    return {"style": "muted", "text": text} if text else ""


def warning(text: str) -> Text:
    return {"style": "warning", "text": text} if text else ""


def joined(separator: str, *texts: Text) -> Text:
    """Those that are not empty."""
    return [part for text in filter(None, texts) for part in (separator, text)][1:]


def heading(text: str, level: int = 1) -> Block:
    return block("heading", 0, text=text, level=level)


def paragraph(*texts: Text, small: bool = False) -> Block:
    text = joined(" ", *texts)
    return block("paragraph", (_lines(text) + 1) / _LINES_TO_A_PAGE, text=text, small=small)


def introduction(*texts: Text) -> Block:
    """A paragraph that stays on the page of what follows it."""
    return block("introduction", 0, text=joined(" ", *texts))


def table(columns: dict[str, float], rows: Iterable[Sequence[Text]], size: float = 8.5) -> Iterator[Block]:
    """`columns` gives each heading's share of the width. A long table is cut into several blocks."""
    shown = {"header": list(columns), "widths": list(columns.values()), "size": size, "continued": False}
    shares = [width / sum(columns.values()) for width in columns.values()]
    held: list[dict[str, Any]] = []
    pages = 0.0
    for row in rows:
        lines = max(_lines(cell) / share for cell, share in zip(row, shares, strict=True))
        lines += max(_breaks(cell) for cell in row)
        held.append({"cells": row, "long": lines > _LONG_ROW})
        pages += (lines + 1) / _LINES_TO_A_PAGE
        if pages > _TABLE_PAGES:
            yield block("table", pages, rows=held, **shown)
            held, pages, shown = [], 0.0, shown | {"continued": True}
    if held:
        yield block("table", pages, rows=held, **shown)


def in_parts(blocks: Iterable[Block], pages: float) -> list[list[Block]]:
    """Runs of about this many pages. None ends with a heading, and the last is more than the end mark."""
    parts: list[list[Block]] = [[]]
    filled = 0.0
    for each in blocks:
        if filled >= pages and each.kind != "end":
            parts.append([])
            filled = 0.0
        parts[-1].append(each)
        filled += each.pages
    return parts


def contents(part: Sequence[Block], progress: Progress) -> list[dict[str, Any]]:
    """What the template takes for these blocks, with the pieces of a cut table joined again."""
    made: list[dict[str, Any]] = []
    for done, each in enumerate(part):
        progress(done, len(part), "Typesetting")
        content = each.content()
        if made and content.get("continued"):
            made[-1]["rows"] = made[-1]["rows"] + content["rows"]
        else:
            made.append({"kind": each.kind, **content})
    return made


def _plain(text: Text) -> str:
    if isinstance(text, dict):
        return str(text["text"])
    return text if isinstance(text, str) else "".join(map(_plain, text))


def _lines(text: Text) -> float:
    return len(_plain(text)) / _LETTERS_TO_A_LINE


def _breaks(text: Text) -> int:
    return _plain(text).count("\n")
