"""What the commands that take scans share: their options, and telling what became of each file."""

import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sigdesk.cli.console import (
    read_case,
    say,
)
from sigdesk.words import counted

if TYPE_CHECKING:
    from sigdesk.casework.desk import Desk
    from sigdesk.casework.intake import Incoming
    from sigdesk.casework.questioned import CaseId
    from sigdesk.casework.records import Examination

FilesArgument = Annotated[
    list[Path], typer.Argument(metavar="FILE_OR_FOLDER", readable=False, help="Images or PDFs.")
]
PageOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="The page, counting from 1.")]
RegionOption = Annotated[
    str | None, typer.Option(metavar="X,Y,WIDTH,HEIGHT", help="The signature's box, in the page's pixels.")
]
RotateOption = Annotated[
    float | None, typer.Option(metavar="DEGREES", help="Turn the signature clockwise; 0 undoes a turn.")
]
AllOption = Annotated[bool, typer.Option("--all", help="Take every signature found on each sheet.")]


def incoming_files(
    files: list[Path],
    page: int | None,
    region: str | None,
    rotate: float | None,
    password: str | None,
    take_all: bool = False,
) -> list["Incoming"]:
    from sigdesk.casework.intake import Incoming

    box = None
    if region is not None:
        if take_all:
            raise typer.BadParameter("it cannot go with --all.", param_hint="--region")
        if not re.fullmatch(r"-?\d{1,9}(?: *[, ] *-?\d{1,9}){3}", region.strip()):
            raise typer.BadParameter(
                "give four whole numbers, such as 120,840,600,200.", param_hint="--region"
            )
        x, y, width, height = map(int, re.findall(r"-?\d+", region))
        box = x, y, width, height
    if not math.isfinite(rotate or 0):
        raise typer.BadParameter("give a number of degrees.", param_hint="--rotate")
    if os.name == "nt":
        files = [match for file in files for match in _matching(file)]
    return [
        Incoming(file, None, page, box, password=password, rotation=rotate, take_all=take_all)
        for file in files
    ]


def _matching(file: Path) -> list[Path]:
    """Windows leaves * and ? to the program. Brackets are ordinary there, as in scan[1].png."""
    from sigdesk.scans.folders import natural_order

    wild = "*" in file.name or "?" in file.name
    return (wild and sorted(file.parent.glob(file.name.replace("[", "[[]")), key=natural_order)) or [file]


def print_finding(subject: str, examination: "Examination") -> None:
    say(f"{subject}: {examination.headline}. {examination.finding.statement.rstrip('.')}.")
    if examination.usage:
        say(f"  {examination.usage}")


def print_twins(subject: str, labels: str) -> None:
    from sigdesk.findings.wording import superimposed

    mark, sentence = superimposed(labels)
    say(f"{subject}: {mark}. {sentence}")


def print_rates(examinations: list["Examination"]) -> None:
    """Each sentence once, saying which files it fits where that is not all of them."""
    fits, rated = defaultdict(list), [one for one in examinations if one.finding.has_ratio]
    for one in rated:
        for sentence in one.finding.error_rates:
            fits[sentence].append(one.basis.questioned.name)
    for sentence, names in fits.items():
        say(f"Error rates{'' if len(names) == len(rated) else ' for ' + ', '.join(names)}: {sentence}")


def case_to_fill(desk: "Desk", number: str) -> "CaseId":
    """A case that is new is opened only when the first file succeeds."""
    from sigdesk.casework.cases import find_or_open, numbered

    existing = numbered(desk, number)
    return existing.id if existing else lambda: find_or_open(desk, number).id


@contextmanager
def telling_stored(desk: "Desk", number: str | None) -> Iterator[None]:
    """Gives Ctrl-C the sentence that says what a batch had stored in its case, as read back from there."""
    from sigdesk.casework.cases import numbered

    before = numbered(desk, number) if number else None
    try:
        yield
    except KeyboardInterrupt:
        if not (number and numbered(desk, number)):
            raise
        added = read_case(desk, number).items[before.items if before else 0 :]
        names = "".join(f" {item.label} ({item.scan.name})," for item in added).rstrip(",")
        raise KeyboardInterrupt(
            f"Stored {counted(len(added), 'new item')} in case {number}{':' if names else ''}{names}. "
            "The same command again does the rest, and adds nothing twice."
        ) from None
