"""Backups and case bundles: a registry's database without its cache, followed by its SHA-256."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.audit import ENTRIES_OF_CASE, WRITERS_OF_CASE
from sigdesk.registry.checking import faults
from sigdesk.registry.database import Database, create_tables
from sigdesk.registry.names import readable
from sigdesk.registry.schema import TABLES
from sigdesk.registry.store import Registry

_TRAILER = b"\nSigDesk archive SHA-256 "
_TRAILER_LENGTH = len(_TRAILER) + 64

_EVERYTHING = {table: f"SELECT * FROM {table}" for table in (*TABLES, "sqlite_sequence") if table != "cache"}

_ITEMS = "SELECT id FROM items WHERE case_id = ?1"
_CONDITIONS = {
    "originals": f"""sha256 IN (SELECT sha256 FROM items WHERE case_id = ?1
        UNION SELECT sha256 FROM known_signatures WHERE writer_id IN ({WRITERS_OF_CASE}))""",
    "writers": f"id IN ({WRITERS_OF_CASE})",
    "known_signatures": f"writer_id IN ({WRITERS_OF_CASE})",
    "cases": "id = ?1",
    "items": "case_id = ?1",
    "twins": f"item_id IN ({_ITEMS})",
    "calibrations": f"adopted OR id IN (SELECT calibration_id FROM findings WHERE item_id IN ({_ITEMS}))",
    "reference_sets": f"sha256 IN (SELECT reference_set FROM findings WHERE item_id IN ({_ITEMS}))",
    "findings": f"item_id IN ({_ITEMS})",
    "opinions": f"item_id IN ({_ITEMS})",
}
_ONE_CASE = {
    **{table: f"SELECT * FROM {table} WHERE {condition}" for table, condition in _CONDITIONS.items()},
    # Other entries keep only their digests, so the chain can be followed without disclosing them.
    "audit": f"""SELECT number, case_id, writer_id, digest, hash,
        CASE WHEN number IN ({ENTRIES_OF_CASE}) THEN entry END FROM audit""",
    "sqlite_sequence": "SELECT * FROM sqlite_sequence WHERE ?1",
}


def write_archive(
    registry: Registry, path: Path, case_id: int | None = None, progress: Progress = silent
) -> None:
    """Fills an empty file with the registry, or one case of it, and proves that it would restore."""
    with registry.database.reading() as source, closing(sqlite3.connect(path)) as target:
        try:
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
            create_tables(target)
            _copy(source, target, case_id, progress)
            if case_id is not None:
                what = f"Case {registry.cases.get(case_id).details.number} was cut out as this bundle"
                row = registry.audit.next_row(what, {}, case_id, None, cut=True)
                target.execute("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?)", row)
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
def open_archive(path: Path, progress: Progress = silent) -> Iterator[Registry]:
    """The archive, read in place and only once it has passed every check."""
    try:
        length = path.stat().st_size - _TRAILER_LENGTH if path.is_file() else None
        if length is None:
            raise SigDeskError(f"{path}: there is no such file.")
        with path.open("rb") as file:
            file.seek(max(length, 0))
            trailer = file.read()
        if not trailer.startswith(_TRAILER):
            raise SigDeskError(f"{path}: this is not a SigDesk backup or case bundle, or it is cut short.")
        if trailer != _trailer(path, length):
            raise SigDeskError(f"{path}: the file is damaged; it does not match its own SHA-256.")
    except OSError as error:
        raise SigDeskError(f"{path}: the file cannot be read ({error.strerror}).") from error
    with Registry(Database(path, read_only=True)) as archive:
        if found := faults(archive, progress):
            raise SigDeskError(f"{path}: {found[0].removeprefix(f'{path}: ')}")
        yield archive


def restore_archive(archive: Registry, registry: Registry, progress: Progress = silent) -> None:
    with archive.database.reading() as source, registry.database.writing() as target:
        if not registry.is_empty():
            raise SigDeskError(
                f"{registry.folder}: this registry already holds data, so restore into a new folder."
            )
        _copy(source, target, None, progress)
        target.execute("DELETE FROM touched")  # the archive's own entries seal these rows
        registry.audit.record(f"Restored from {readable(archive.database.path.name)}")


def _copy(
    source: sqlite3.Connection, target: sqlite3.Connection, case_id: int | None, progress: Progress
) -> None:
    queries, values = (_EVERYTHING, ()) if case_id is None else (_ONE_CASE, (case_id,))
    for done, (table, query) in enumerate(queries.items()):
        if table == "sqlite_sequence":  # so that the ids of deleted rows are not given out again
            target.execute("DELETE FROM sqlite_sequence")
        for row in source.execute(query, values):
            progress(done, len(queries), "Copying")
            target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _trailer(path: Path, length: int) -> bytes:
    found = sha256()
    with path.open("rb") as file:
        while chunk := file.read(min(1 << 20, length - file.tell())):
            found.update(chunk)
    return _TRAILER + found.hexdigest().encode()
