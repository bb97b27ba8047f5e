"""Data and a Typst template to PDF/A. Users' text travels as JSON, so it is never read as markup."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

import typst

from sigdesk.package_data import data_path
from sigdesk.report.drawing import Points, Svg
from sigdesk.report.glyphs import missing_message, printable


@dataclass(frozen=True)
class Pdf:
    data: bytes
    missing: frozenset[str] = frozenset()
    """The characters that the fonts cannot show, which it prints as codes."""

    @property
    def warnings(self) -> list[str]:
        return [missing_message(self.missing)] if self.missing else []


@cache
def _fonts() -> typst.Fonts:
    # Only what ships, so that a report is the same on every machine.
    return typst.Fonts(include_system_fonts=False, font_paths=[str(data_path("fonts"))])


def typeset(
    template: str, data: dict[str, Any], issued: datetime, missing_before: frozenset[str] = frozenset()
) -> Pdf:
    """The same template, data and date always give the same bytes. Nothing is written to disk.

    `missing_before` are the unprintable characters of earlier parts, for a last part to list with its own.
    """
    missing = set(missing_before)
    shown = _printable(data, missing)
    warnings = [missing_message(missing)] if missing else []
    compiler = typst.Compiler(
        data_path("report", template),
        root=data_path("report"),
        font_paths=_fonts(),
        sys_inputs={"data": json.dumps({**shown, "warnings": warnings})},
    )
    # PDF/A-2b asks for no structure tags, and those of separate parts could not be joined.
    pdf = compiler.compile(
        format="pdf", pdf_standards=["a-2b"], timestamp=int(issued.timestamp()), pdf_tags=False
    )
    assert isinstance(pdf, bytes)
    # Typst keeps a document's layout and images in memory until ten more have been compiled.
    for _ in range(11):
        compiler.compile(b"", format="svg", sys_inputs=None)
    return Pdf(pdf, frozenset(missing))


def _printable(value: Any, missing: set[str]) -> Any:
    if isinstance(value, (Svg, Points)):
        return value
    if isinstance(value, dict):
        return {key: _printable(each, missing) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_printable(each, missing) for each in value]
    return printable(value, missing) if isinstance(value, str) else value
