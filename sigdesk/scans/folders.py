"""Turns what a user drops or types into the files to read."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from sigdesk.errors import SigDeskError

EXTENSIONS = (
    *(".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".tif", ".tiff", ".bmp"),
    *(".gif", ".webp", ".heic", ".heif", ".pdf"),
)


def expand(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    """Files as given, and each folder's own scans with 2 before 10.

    Subfolders are left alone: one may hold forgeries, or another writer.
    """
    return [file for path in map(Path, paths) for file in (_scans_in(path) if path.is_dir() else [path])]


def natural_order(path: Path) -> list[str | int]:
    parts = re.split(r"(\d+)", path.name.casefold())
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def _scans_in(folder: Path) -> list[Path]:
    try:
        files = [
            file
            for file in folder.iterdir()
            if file.suffix.lower() in EXTENSIONS and not file.name.startswith((".", "~$")) and file.is_file()
        ]
    except OSError as error:
        raise SigDeskError(f"{folder}: the folder cannot be read ({error.strerror}).") from error
    if not files:
        raise SigDeskError(f"{folder}: the folder itself holds no images or PDFs.")
    return sorted(files, key=natural_order)
