"""Finds a corpus's writers and their genuine and forged signatures."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path
from typing import Literal

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.scans.folders import EXTENSIONS, natural_order
from sigdesk.validation.study import EXPECTED_LAYOUTS

Split = Literal["training", "calibration", "test"]
_SPLITS: tuple[Split, ...] = ("training", "training", "training", "calibration", "test")

_IMAGE = f"({'|'.join(map(re.escape, EXTENSIONS))})"
_DEPTH = 4
# Each pattern ends a file's path; the group `forged` matches only for a forgery.
_LAYOUTS = {
    "": r"(?P<writer>[^/]+)/(genuine|(?P<forged>forged))/[^/.][^/]*",
    "cedar": r"(original|(?P<forged>forgeries))_(?P<writer>\d+)_\d+",
    "bengali": r"B-S-(?P<writer>\d+)-(G|(?P<forged>F))-\d+",
    "hindi": r"H-S-(?P<writer>\d+)-(G|(?P<forged>F))-\d+",
    "gpds": r"c(?P<forged>f)?-(?P<writer>\d+)-\d+",
    "mcyt": r"(?P<writer>\d{4})(v|(?P<forged>f))\d+",
}
_PATTERNS = {name: re.compile(f"/{tail}{_IMAGE}$", re.IGNORECASE) for name, tail in _LAYOUTS.items()}


@dataclass(frozen=True)
class Scan:
    path: Path
    sha256: str


@dataclass(frozen=True)
class Writer:
    corpus: str
    name: str
    genuine: tuple[Scan, ...]
    forged: tuple[Scan, ...]


@dataclass(frozen=True)
class Corpus:
    name: str
    writers: tuple[Writer, ...]
    duplicates: int = 0
    """Files dropped because they repeat another byte for byte."""
    published: bool = False
    """Whether the files carry the names that a public corpus's owners gave them."""

    def split(self, split: Split) -> list[Writer]:
        return [writer for writer in self.writers if split_of(int(writer.name)) == split]


def split_of(number: int) -> Split:
    """The part of the fixed split that a writer of the development corpora belongs to."""
    return _SPLITS[number % 5]


def load_corpora(
    folders: Iterable[Path], progress: Progress = silent, besides: Collection[Path] = ()
) -> list[Corpus]:
    """Every corpus in these folders. A folder is one corpus, or holds several.

    `besides` are resolved folders that are read some other way.
    """
    found: dict[tuple[str, Path], dict[str, dict[Path, bool]]] = defaultdict(lambda: defaultdict(dict))
    for folder in folders:
        if not folder.is_dir():
            raise SigDeskError(f"{folder} is not a folder.")
        files = [each for each in _recognise(folder.resolve(), progress) if each[1] not in besides]
        if not files and not any(each.is_relative_to(folder.resolve()) for each in besides):
            expected = "; ".join(EXPECTED_LAYOUTS)
            raise SigDeskError(f"{folder} holds no corpus in a known layout. Expected: {expected}.")
        for layout, home, writer, path, forged in files:
            found[layout, home][writer][path] = forged
    corpora: list[Corpus] = []
    seen: set[str] = set()
    for (layout, home), writers in found.items():
        name = layout or home.name
        if any(corpus.name == name for corpus in corpora):
            name = f"{name} ({len(corpora) + 1})"
        corpora.append(_corpus(name, bool(layout), writers, seen, progress))
    return corpora


def _files(folder: Path, progress: Progress) -> Iterator[Path]:
    for home, inner, names in os.walk(folder, followlinks=True):
        progress(0, 0, f"Looking through {folder.name}")
        inner[:] = sorted(inner) if len(Path(home).relative_to(folder).parts) < _DEPTH else []
        yield from sorted((Path(home, name) for name in names), key=natural_order)


def _recognise(folder: Path, progress: Progress) -> Iterator[tuple[str, Path, str, Path, bool]]:
    """For each signature: its layout, its corpus's folder, its writer, its path, and whether it is forged."""
    for path in _files(folder, progress):
        for layout, pattern in _PATTERNS.items():
            if match := pattern.search(path.as_posix()):
                writer = f"{int(match['writer']):03}" if layout else match["writer"]
                yield layout, folder if layout else path.parents[2], writer, path, bool(match["forged"])
                break


def _corpus(
    name: str, published: bool, files: dict[str, dict[Path, bool]], seen: set[str], progress: Progress
) -> Corpus:
    writers, duplicates = [], 0
    for done, writer in enumerate(sorted(files, key=lambda writer: (len(writer), writer))):
        progress(done, len(files), f"Checking {name} for duplicates")
        kept: dict[bool, list[Scan]] = {False: [], True: []}
        # Genuine first, so that a file filed under both labels stays genuine.
        for path, forged in sorted(files[writer].items(), key=lambda item: item[1]):
            digest = _digest(path)
            if digest in seen:
                duplicates += 1
            else:
                seen.add(digest)
                kept[forged].append(Scan(path, digest))
        writers.append(Writer(name, writer, tuple(kept[False]), tuple(kept[True])))
    return Corpus(name, tuple(writers), duplicates, published)


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SigDeskError(f"{path} cannot be read: {error.strerror}.") from error
