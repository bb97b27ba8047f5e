"""The SQLite file: creating it, transactions from any thread, and its failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sigdesk.errors import SigDeskError
from sigdesk.registry.schema import APPLICATION_ID, FORMAT_VERSION, SEALED, STATEMENTS

FILE_NAME = "registry.sqlite3"
PATIENCE = 60.0
"""Seconds to wait for another program's change to finish."""

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full, so the change was not saved",
    sqlite3.SQLITE_IOERR: "the disk is full or failing, so the change was not saved",
    sqlite3.SQLITE_READONLY: "it is read-only, so the change was not saved",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; see that you may read and write it and its folder",
    sqlite3.SQLITE_BUSY: "another program is keeping it busy; try again when that has finished",
    sqlite3.SQLITE_TOOBIG: "it cannot hold a file of more than 1 GB",
}


class Database:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.read_only = read_only
        self._idle: list[sqlite3.Connection] = []
        self._thread = threading.local()
        self._closed = False

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        """The registry's database, created on first use."""
        path = folder / FILE_NAME
        try:
            if not path.exists():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not any(folder.iterdir()):  # a folder that holds other things is not ours to lock
                    folder.chmod(folder.stat().st_mode & 0o700)
                path.touch(mode=0o600)
        except OSError as error:
            raise SigDeskError(f"{folder}: a registry cannot be kept here ({error.strerror}).") from error
        database = cls(path, read_only=not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)))
        with database.reading():  # refuses a foreign, newer or damaged file at once
            return database

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """One consistent view, whatever others write meanwhile."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. Inside another `writing` of this thread, it is part of that one."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def run(self, statement: str, *values: object) -> int:
        """Executes a change, and returns the id of the row if it inserted one."""
        with self.writing() as connection:
            return connection.execute(statement, values).lastrowid or 0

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
        try:
            connection = self._take_idle() or self._connect()
            try:
                yield connection
            finally:
                self._idle.append(connection)
                if self._closed:  # a worker outlived its window
                    self.close()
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

    def _connect(self) -> sqlite3.Connection:
        options = "mode=rw"
        if self.read_only:  # only as immutable does SQLite read without making files beside the database
            options = "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"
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
            if not self.read_only and not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
                _create(connection)
            self._check_format(connection)
            if not self.read_only:
                _watch_sealed_rows(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_format(self, connection: sqlite3.Connection) -> None:
        [version] = connection.execute("PRAGMA user_version").fetchone()
        if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,) or version < 1:
            raise SigDeskError(f"{self.path}: it is damaged, or was not made by SigDesk.")
        if version > FORMAT_VERSION:
            raise SigDeskError(
                f"{self.path}: it was made by a newer SigDesk (format {version}; this one reads "
                f"{FORMAT_VERSION}), so update SigDesk to open it."
            )


def create_tables(connection: sqlite3.Connection) -> None:
    for statement in STATEMENTS:
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _create(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")  # readers never wait, so the window never stalls
            break
        except sqlite3.OperationalError as error:  # SQLite does not itself wait for this lock
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("BEGIN IMMEDIATE")
    if not connection.execute(
        "SELECT 1 FROM sqlite_master"
    ).fetchall():  # another program may have been first
        create_tables(connection)
    connection.commit()


def _watch_sealed_rows(connection: sqlite3.Connection) -> None:
    """Lists changed rows in `touched`, cascades included, for the next audit entry to seal."""
    connection.execute("CREATE TEMP TABLE touched (name TEXT, id INTEGER)")
    for table in SEALED:
        for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
            connection.execute(
                f"""CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table}
                BEGIN INSERT INTO touched VALUES ('{table}', {row}.id); END"""
            )
