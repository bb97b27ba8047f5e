"""The public sets in which the pen, the day, the medium or the hand changes, each with its own protocol."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np

from sigdesk.findings.rates import Condition
from sigdesk.progress import Progress
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import Signature
from sigdesk.simulate.paths import line_of, on_paper, read_path
from sigdesk.simulate.pens import ballpoint
from sigdesk.validation.corpora import Corpus, Split, Writer, split_of
from sigdesk.validation.examinations import Material, Plan, examine_materials
from sigdesk.validation.panels import read_file, read_scan, shuffled
from sigdesk.validation.sheets import Box, boxes_by_writer, read_boxes
from sigdesk.validation.trials import Kind, Trials, grouped
from sigdesk.validation.workers import across_cores

SETS = ("pens", "pen-paths", "short", "screens", "opposite-hand", "letters")
"""Each is known by its folder's name."""
SCREENS = {"tablet": "tablet", "phone-1": "phone", "phone-2": "phone"}
_HANDS = 100  # in `short`, a name's number modulo this is the hand
_OTHERS = 2  # other writers whose version of each name is tried on screens


@dataclass(frozen=True)
class Subject:
    """One writer of a set. Nothing is read until `materials` is called, which another process may do."""

    corpus: str
    writer: str
    split: Split
    materials: Callable[[], Iterable[Material]]


def find_sets(folders: Iterable[Path]) -> dict[str, Path]:
    """The sets that these folders are, or hold."""
    candidates = [
        each for folder in folders for each in (folder.resolve(), *map(folder.resolve().joinpath, SETS))
    ]
    return {each.name: each for each in candidates if each.name in SETS and _has_layout(each)}


def _has_layout(folder: Path) -> bool:
    marks = ("boxes.csv", "*/*/first", "*/same-name", "*/tablet", "*/*.png", "boxes.csv")
    return any(folder.glob(marks[SETS.index(folder.name)]))


def subjects(sets: dict[str, Path], corpora: Sequence[Corpus]) -> list[Subject]:
    """`opposite-hand` takes its references from the corpus `persian`, and is left out without it."""
    readers: dict[str, Callable[[Path], Iterable[Subject]]] = {
        "pens": _signers,
        "pen-paths": _path_writers,
        "short": _short_hands,
        "screens": _screen_writers,
        "opposite-hand": partial(_opposite_hands, corpora),
        "letters": _letter_writers,
    }
    return [subject for name, read in readers.items() if name in sets for subject in read(sets[name])]


def examine_subjects(chosen: Iterable[Subject], plan: Plan, progress: Progress) -> list[Trials]:
    tasks = [partial(examine_materials, subject.materials, plan) for subject in chosen]
    return [trials for own in across_cores(tasks, progress, "Examining other conditions") for trials in own]


def numbered(folder: Path) -> list[Path]:
    return sorted(each for each in folder.glob("*") if each.name.isdecimal())


def files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.*"))


def _read(folder: Path) -> list[Signature | None]:
    return list(map(read_file, files(folder)))


def _signers(folder: Path) -> Iterator[Subject]:
    # They are too few to split, so all are calibrated on, and left out in turn for the error rates.
    for writer, boxes in boxes_by_writer(folder).items():
        yield Subject("pens", writer, "calibration", partial(_sheets, writer, boxes))


def _sheets(writer: str, boxes: Sequence[Box]) -> Iterator[Material]:
    """Each genuine sheet in turn is the references, and the other sheets are questioned."""
    forged = read_boxes([box for box in boxes if box.forged])
    sheets = [read_boxes(own) for own in grouped(boxes, lambda box: box.page).values() if not own[0].forged]
    for sheet in sheets:
        others = [each for other in sheets if other is not sheet for each in other]
        yield Material(
            "pens", writer, Condition.OTHER_PEN, sheet, {Kind.GENUINE: others, Kind.SKILLED: forged}
        )


def _path_writers(folder: Path) -> Iterator[Subject]:
    for writer in sorted(later.parent for later in folder.glob("*/*/later")):
        name = f"{writer.parent.name}/{writer.name}"
        yield Subject("pen-paths", name, split_of(int(writer.name)), partial(_sittings, name, writer))


def _sittings(name: str, folder: Path) -> Iterator[Material]:
    """The first sitting is the references. Each signature is drawn in a ballpoint of its own."""
    rng = np.random.default_rng(crc32(name.encode()))
    first, later, forged = (
        [
            signature_from_pixels(on_paper(ballpoint(line_of(read_path(path)), rng)), path.name)
            for path in files(folder / kind)
        ]
        for kind in ("first", "later", "forged")
    )
    yield Material("pen-paths", name, Condition.LATER_DAY, first, {Kind.GENUINE: later, Kind.SKILLED: forged})


def _short_hands(folder: Path) -> Iterator[Subject]:
    for hand, names in grouped(numbered(folder), lambda name: int(name.name) % _HANDS).items():
        yield Subject("short", str(hand), split_of(hand), partial(_short_names, str(hand), names))


def _short_names(hand: str, names: Sequence[Path]) -> Iterator[Material]:
    for name in names:
        genuine, forged, natural = (_read(name / kind) for kind in ("genuine", "forged", "same-name"))
        questioned = {Kind.GENUINE: genuine, Kind.SKILLED: forged, Kind.RANDOM: natural}
        yield Material("short", hand, Condition.SHORT, genuine, questioned)


def _screen_writers(folder: Path) -> Iterator[Subject]:
    for split, writers in grouped(numbered(folder), lambda writer: split_of(int(writer.name))).items():
        for n, writer in enumerate(writers):
            others = (writers[n + 1 :] + writers[:n])[:_OTHERS]
            yield Subject("screens", writer.name, split, partial(_screens, writer, others))


def _screens(writer: Path, others: Sequence[Path]) -> Iterator[Material]:
    """One signature on paper is the reference for the same name on each screen."""
    for paper in files(writer / "paper"):
        reference = [read_file(paper)]
        for device, media in grouped(SCREENS, SCREENS.__getitem__).items():
            own, natural = (
                [read_file(path) for each in hands for m in media if (path := each / m / paper.name).exists()]
                for hands in ([writer], others)
            )
            questioned = {Kind.GENUINE: own, Kind.RANDOM: natural}
            yield Material(f"screens, {device}", writer.name, Condition.SCREEN, reference, questioned)


def _opposite_hands(corpora: Sequence[Corpus], folder: Path) -> Iterator[Subject]:
    for writer in (writer for corpus in corpora if corpus.name == "persian" for writer in corpus.writers):
        if (folder / writer.name).is_dir():
            materials = partial(_opposite_hand, writer, folder / writer.name)
            yield Subject("opposite-hand", writer.name, split_of(int(writer.name)), materials)


def _opposite_hand(writer: Writer, folder: Path) -> Iterator[Material]:
    usual = list(map(read_scan, shuffled(writer.genuine)[:8]))
    yield Material(
        "opposite-hand", writer.name, Condition.OPPOSITE_HAND, usual, {Kind.GENUINE: _read(folder)}
    )


def _letter_writers(folder: Path) -> Iterator[Subject]:
    for writer, boxes in boxes_by_writer(folder).items():
        yield Subject("letters", writer, split_of(int(writer)), partial(_letters, writer, boxes))


def _letters(writer: str, boxes: Sequence[Box]) -> Iterator[Material]:
    found = read_boxes(boxes)
    yield Material("letters", writer, Condition.LETTERS, found, {Kind.GENUINE: found})
