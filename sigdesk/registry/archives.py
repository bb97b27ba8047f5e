"""Backups and case bundles: a registry's database without its cache, followed by its SHA-256."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.checking import faults
from sigdesk.registry.database import Database, create_tables
from sigdesk.registry.encryption import decrypted, is_encrypted
from sigdesk.registry.names import readable
from sigdesk.registry.opening import open_read_only
from sigdesk.registry.schema import TABLES
from sigdesk.registry.store import Registry

_TRAILER = b"\nSigDesk archive SHA-256 "
_TRAILER_LENGTH = len(_TRAILER) + 64

Rows = Iterable[tuple[str, Iterable[tuple[object, ...]]]]
"""Tables by name, parents first, each with its rows."""


def every_row(registry: Registry) -> Rows:
    """All but the cache. Iterate over it inside one `reading`."""
    tables = (table for table in (*TABLES, "sqlite_sequence") if table != "cache")
    return ((table, registry.database.stream(f"SELECT * FROM {table}")) for table in tables)


def write_archive(
    registry: Registry, path: Path, rows: Callable[[], Rows], progress: Progress = silent
) -> None:
    """Fills an empty file with rows of the registry at one moment, and proves that it would restore."""
    with registry.database.reading(), closing(sqlite3.connect(path)) as target:
        try:
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
            create_tables(target)
            _copy(rows(), target, progress)
            target.commit()
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise OSError(0, "the disk is full or failing") from error
            raise
    with Registry(Database(path, read_only=True)) as copy:
        if found := faults(copy, progress):
            raise SigDeskError(
                f"Nothing was written, because it could not be restored. {found[0]} "
                f"To keep the registry as it stands, close SigDesk and copy {registry.folder}."
            )
    trailer = _trailer(path, path.stat().st_size)
    with path.open("ab") as file:
        file.write(trailer)


@contextmanager
def open_archive(
    path: Path, progress: Progress = silent, passphrase: str | None = None
) -> Iterator[Registry]:
    """The archive in today's format, only once it has passed every check. The file is left as it is."""
    with decrypted(path, passphrase, progress) as plain, ExitStack() as opened:
        try:
            _verify_trailer(plain)
            archive = opened.enter_context(Registry(open_read_only(plain)))
            found = faults(archive, progress)
        except Cancelled:
            raise
        except SigDeskError as error:
            found = [str(error)]
        if found:  # under the name that the user gave, not that of a temporary copy
            raise SigDeskError(f"{path}: {found[0].rpartition(f'{path.name}: ')[2]}")
        yield archive


def archive_kind(path: Path) -> Literal["backup", "bundle", "encrypted"] | None:
    """What a file claims to be, unchecked. None if it is not an archive."""
    if is_encrypted(path):
        return "encrypted"
    if not _stated_trailer(path).startswith(_TRAILER):
        return None
    with suppress(SigDeskError), closing(Database(path, read_only=True)) as database:
        if database.column(
            "SELECT json_extract(entry, '$.withholds') FROM audit ORDER BY -number LIMIT 1"
        ) == [1]:
            return "bundle"
    return "backup"


def restore_archive(archive: Registry, registry: Registry, progress: Progress = silent) -> None:
    with archive.database.reading(), registry.database.writing() as target:
        if not registry.is_empty():
            raise SigDeskError(
                f"{registry.folder}: this registry already holds data, so restore into a new folder."
            )
        _copy(every_row(archive), target, progress)
        target.execute("DELETE FROM touched")  # the archive's own entries seal these rows
        registry.audit.record(f"Restored from {readable(archive.database.path.name)}")


def _copy(tables: Rows, target: sqlite3.Connection, progress: Progress) -> None:
    for done, (table, rows) in enumerate(tables):
        if table == "sqlite_sequence":  # so that the ids of deleted rows are not given out again
            target.execute("DELETE FROM sqlite_sequence")
        for row in rows:
            progress(done, len(TABLES), "Copying")
            target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _verify_trailer(path: Path) -> None:
    try:
        if not path.is_file():
            raise SigDeskError(f"{path}: there is no such file.")
        trailer = _stated_trailer(path)
        if not trailer.startswith(_TRAILER):
            raise SigDeskError(f"{path}: this is not a SigDesk backup or case bundle, or it is cut short.")
        if trailer != _trailer(path, path.stat().st_size - _TRAILER_LENGTH):
            raise SigDeskError(f"{path}: the file is damaged; it does not match its own SHA-256.")
    except OSError as error:
        raise SigDeskError(f"{path}: the file cannot be read ({error.strerror}).") from error


def _stated_trailer(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TRAILER_LENGTH, 0))
        return file.read()


def _trailer(path: Path, length: int) -> bytes:
    found = sha256()
    with path.open("rb") as file:
        while chunk := file.read(min(1 << 20, length - file.tell())):
            found.update(chunk)
    return _TRAILER + found.hexdigest().encode()
