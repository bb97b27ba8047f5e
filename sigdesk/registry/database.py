"""The SQLite file: connections, transactions from any thread, and its failures in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from sigdesk.errors import SigDeskError
from sigdesk.registry.encoding import row_digest
from sigdesk.registry.refusals import RegistryGone
from sigdesk.registry.schema import APPLICATION_ID, FORMAT_VERSION, SEALED, STATEMENTS

FILE_NAME = "registry.sqlite3"
PATIENCE = 60.0
"""Seconds to wait for another program's change to finish."""

_JOURNALS = ("wal", "journal")
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full, so the change was not saved",
    sqlite3.SQLITE_IOERR: "the disk is full or failing, so the change was not saved",
    sqlite3.SQLITE_READONLY: "it is read-only, so the change was not saved",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; see that you may read and write it and its folder",
    sqlite3.SQLITE_BUSY: "another program is keeping it busy; try again when that has finished",
    sqlite3.SQLITE_TOOBIG: "it cannot hold a file of more than 1 GB",
}


class Database:
    """An existing file. `opening.py` creates one, and brings an older format up to date."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.folder = path.parent
        """Where the user knows the registry to be."""
        self.read_only = read_only
        self.scratch: TemporaryDirectory[str] | None = None
        """The folder to erase on closing, when this file only stands in for the user's."""
        self._idle: list[sqlite3.Connection] = []
        self._thread = threading.local()
        self._closed = False
        self._identity = self._stat()[:2]

    def version(self) -> int:
        """Of the format. Refuses a foreign, newer or damaged file."""
        [version], [application] = self.column("PRAGMA user_version"), self.column("PRAGMA application_id")
        if application != APPLICATION_ID or version < 1:
            raise SigDeskError(f"{self.path}: it is damaged, or was not made by SigDesk.")
        if version > FORMAT_VERSION:
            raise SigDeskError(
                f"{self.path}: it was made by a newer SigDesk (format {version}; this one reads "
                f"{FORMAT_VERSION}), so update SigDesk to open it."
            )
        return int(version)

    def is_made_by(self, statements: tuple[str, ...]) -> bool:
        """Whether it holds exactly these tables and indexes, and no view or trigger."""
        layout = self.column("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {sql for sql in layout if not str(sql).startswith("CREATE TABLE sqlite_s")} == set(statements)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent view, whatever others write meanwhile."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. Inside another `writing` of this thread, it is part of that one."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def stream(self, query: str, *values: object) -> sqlite3.Cursor:
        """Rows one at a time. Only for use inside a transaction."""
        connection: sqlite3.Connection = self._thread.connection
        return connection.execute(query, values)

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def run(self, statement: str, *values: object) -> int:
        """Executes a change, and returns the id of the row if it inserted one."""
        with self.writing() as connection:
            return connection.execute(statement, values).lastrowid or 0

    def insert(self, table: str, *values: object) -> int:
        """Adds a row of these values after a new id, and returns the id."""
        return self.run(f"INSERT INTO {table} VALUES (NULL{', ?' * len(values)})", *values)

    def copy_to(self, path: Path) -> None:
        """Fills an empty file with all that has been committed."""
        with self._connection() as source, closing(sqlite3.connect(path)) as target:
            source.backup(target)

    def stop_logging_ahead(self) -> None:
        """Changes for good to a rollback journal, which relies on file locks and not on shared memory."""
        with self._connection() as connection:
            connection.execute("PRAGMA journal_mode = DELETE")

    def flush(self) -> None:
        """Empties the write-ahead log, which would otherwise keep copies of erased pages."""
        with self._connection() as connection:
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise SigDeskError(
                    f"{self.path}: the deletion is saved, but the images stay in the file "
                    "until every program that is reading it has closed."
                )

    def close(self) -> None:
        self._closed = True
        while connection := self._take_idle():
            connection.close()
        if self.scratch:
            self.scratch.cleanup()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        with self._connection() as connection:
            connection.execute(begin)
            self._thread.connection = connection
            try:
                yield connection
                connection.commit()
            finally:
                self._thread.connection = None
                connection.rollback()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        before = self._stat()
        if before[:2] != self._identity:  # SQLite would go on writing to the file that is no longer there
            raise RegistryGone(f"{self.folder}: the registry was replaced while it was open; open it again.")
        # Only as immutable does SQLite read a logged database without making files beside it. It then takes
        # no locks, so such a connection serves one transaction, and only if the file stays as it was.
        unlocked = self.read_only and not any(Path(f"{self.path}-{end}").exists() for end in _JOURNALS)
        try:
            connection = self._take_idle() or self._connect(unlocked)
            try:
                yield connection
            finally:
                if self.read_only:
                    connection.close()
                else:
                    self._idle.append(connection)
                if self._closed:  # a worker outlived its window
                    self.close()
                elif unlocked and self._stat() != before:
                    raise SigDeskError(f"{self.path}: another program changed it as it was read; try again.")
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError):
            raise
        except (sqlite3.Error, UnicodeDecodeError) as error:  # the latter when the message quotes the damage
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise SigDeskError(f"{self.path}: {_CAUSES.get(code, f'it is damaged ({error})')}.") from error

    def _take_idle(self) -> sqlite3.Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _stat(self) -> tuple[int, int, int, int]:
        """Two numbers that identify the file, and two that change when it is written."""
        try:
            found = self.path.stat()
        except OSError as error:
            raise RegistryGone(
                f"{self.folder}: the registry is no longer there ({error.strerror}), so nothing can be saved."
            ) from error
        if not found.st_size:
            raise RegistryGone(f"{self.path}: it is damaged (the file has been emptied); restore a backup.")
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns

    def _connect(self, unlocked: bool) -> sqlite3.Connection:
        options = "immutable=1" if unlocked else "mode=ro" if self.read_only else "mode=rw"
        address = f"file:{quote(os.fsencode(self.path.absolute()), safe='')}"  # as_uri() fails on shares
        connection = sqlite3.connect(
            f"{address}?{options}", PATIENCE, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            connection.executescript(
                """PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA foreign_keys = ON;
                PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8000000"""
            )
            if not self.read_only and connection.execute("PRAGMA user_version").fetchone() == (
                FORMAT_VERSION,
            ):
                watch_sealed_rows(connection)
        except BaseException:
            connection.close()
            raise
        return connection


def create_tables(connection: sqlite3.Connection) -> None:
    for statement in STATEMENTS:
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def watch_sealed_rows(connection: sqlite3.Connection) -> None:
    """Lists changed rows in `touched`, cascades included, each with the digest that it had before."""
    connection.create_function("row_digest", -1, lambda *row: row_digest(row))
    connection.execute("CREATE TEMP TABLE IF NOT EXISTS touched (name TEXT, id INTEGER, was TEXT)")
    for table in SEALED:
        old = ", ".join(f'old."{column[1]}"' for column in connection.execute(f"PRAGMA table_info({table})"))
        was = f"old.id, row_digest({old})"
        for event, row in (("INSERT", "new.id, ''"), ("UPDATE", was), ("DELETE", was)):
            connection.execute(
                f"""CREATE TEMP TRIGGER IF NOT EXISTS {table}_{event} AFTER {event} ON main.{table}
                BEGIN INSERT INTO touched VALUES ('{table}', {row}); END"""
            )
