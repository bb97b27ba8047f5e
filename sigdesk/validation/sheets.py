"""Sets that keep whole pages in `pages/`, and each signature's writer and place in `boxes.csv`."""

import csv
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sigdesk.errors import SigDeskError
from sigdesk.scans.document import Document
from sigdesk.scans.signature import Region, Signature
from sigdesk.validation.trials import grouped


class Box(NamedTuple):
    page: Path
    writer: str
    """Empty where unknown."""
    region: Region
    forged: bool


def load_boxes(folder: Path) -> list[Box]:
    table = folder / "boxes.csv"
    try:
        return [
            Box(
                folder / "pages" / row["page"],
                row["writer"],
                Region(*(int(row[side]) for side in ("x", "y", "width", "height"))),
                row.get("kind") == "forged",
            )
            for row in csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
        ]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise SigDeskError(f"{table} needs the columns page,writer,x,y,width,height.") from error


def boxes_by_writer(folder: Path) -> dict[str, list[Box]]:
    return dict(
        sorted(grouped((box for box in load_boxes(folder) if box.writer), lambda box: box.writer).items())
    )


def read_boxes(boxes: Iterable[Box]) -> list[Signature | None]:
    """None for a box that the program refuses."""
    found: list[Signature | None] = []
    for page, own in grouped(boxes, lambda box: box.page).items():
        document = Document.open(page)
        for box in own:
            try:
                # The page's hash would make all its signatures one.
                found.append(replace(document.signature(region=box.region), sha256=""))
            except SigDeskError:
                found.append(None)
    return found
