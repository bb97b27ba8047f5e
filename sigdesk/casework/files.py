"""Writes files whole or not at all, and never over another unasked."""

import csv
import io
import os
import re
import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from os import PathLike
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.registry.archives import archive_kind
from sigdesk.registry.database import FILE_NAME
from sigdesk.registry.privacy import create_private


class AlreadyExists(SigDeskError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: a file of this name already exists.")


class FileKind(StrEnum):
    """What must not be lost to a mistyped name. An export replaces one only if it is of its own kind."""

    SCAN = "a scan or document"
    REGISTRY = "a database"
    CERTIFICATE = "a certificate"
    BACKUP = "a backup"
    BUNDLE = "a case bundle"
    ENCRYPTED = "an encrypted archive"
    REPORT = "a report"


_OURS = (FileKind.BACKUP, FileKind.BUNDLE, FileKind.ENCRYPTED, FileKind.REPORT)
_REPORT_TITLE = re.compile(rb'"x-default">(Signature examination report, case |Validation report<)')


def write_file(path: str | PathLike[str], data: bytes, overwrite: bool = False) -> None:
    with new_file(Path(path), overwrite, [FileKind.REPORT] if data.startswith(b"%PDF") else ()) as partial:
        partial.write_bytes(data)


def check_target(path: Path, overwrite: bool, replaces: Collection[FileKind] = _OURS) -> None:
    """Lets a long job fail before it starts."""
    try:
        if path.name.casefold().startswith(FILE_NAME) or (os.name == "nt" and _is_reserved(path)):
            raise SigDeskError(f"{path}: this name is reserved; choose another.")
        if not path.parent.is_dir():
            raise SigDeskError(f"{path}: there is no such folder.")
        if path.exists() and not path.is_file():
            raise SigDeskError(f"{path}: this is a folder or a device; name a file.")
        if not overwrite and os.path.lexists(path):
            raise AlreadyExists(path)
        if path.exists() and (kind := _kind_of(path)) and kind not in replaces:
            raise SigDeskError(
                f"{path}: this is {kind}, which this export never replaces; choose another name."
            )
    except OSError as error:
        raise _unwritable(path, error) from error


@contextmanager
def new_file(
    path: Path, overwrite: bool, replaces: Collection[FileKind] = (), *, private: bool = False
) -> Iterator[Path]:
    """Gives an empty hidden file to fill, which takes the name `path` only when complete and on disk."""
    check_target(path, overwrite, replaces)
    partial = path.with_name(f".sigdesk-{secrets.token_hex(6)}.partial")
    try:
        if private:
            create_private(partial)
        else:
            partial.touch(exist_ok=False)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        check_target(path, overwrite, replaces)  # the job may have taken minutes
        partial.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the byte-order mark that Excel needs, and no text that a spreadsheet would run as a formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _kind_of(path: Path) -> FileKind | None:
    """By its content, whatever it is called. None for anything else, such as a table."""
    from sigdesk.scans.document import Document
    from sigdesk.scans.refusals import NeedsPassword

    if archive := archive_kind(path):
        return FileKind[archive.upper()]
    with path.open("rb") as file:
        if file.read(16) == b"SQLite format 3\0":
            return FileKind.REGISTRY
    if path.suffix.lower() in (".p12", ".pfx"):
        return FileKind.CERTIFICATE
    try:
        content = Document.open(path).content
    except SigDeskError as error:
        return FileKind.SCAN if isinstance(error, NeedsPassword) else None
    return FileKind.REPORT if _REPORT_TITLE.search(content) else FileKind.SCAN


def _inert(cell: object) -> object:
    risky = isinstance(cell, str) and (
        cell.lstrip().startswith(tuple("=+-@")) or cell.startswith(("\t", "\r"))
    )
    return f"'{cell}" if risky else cell


def _is_reserved(path: Path) -> bool:
    """On Windows, CON.pdf is the console and a:b.pdf a hidden stream of the file a."""
    devices = {"CON", "PRN", "AUX", "NUL", *(f"{port}{n}" for port in ("COM", "LPT") for n in range(1, 10))}
    return ":" in path.name or path.name.partition(".")[0].strip().upper() in devices


def _unwritable(path: Path, error: OSError) -> SigDeskError:
    return SigDeskError(f"{path}: the file cannot be written ({error.strerror}).")
