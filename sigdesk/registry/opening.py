"""From a folder to a database of today's format: finding it, creating it and migrating it."""

import os
import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from sigdesk.errors import SigDeskError
from sigdesk.registry.database import FILE_NAME, Database, create_tables
from sigdesk.registry.migrations import migrate, old_copy
from sigdesk.registry.privacy import create_private, make_private
from sigdesk.registry.refusals import RegistryGone
from sigdesk.registry.schema import FORMAT_VERSION

_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afp", "afs", "webdav", "davfs", "sshfs", "ceph", "glusterfs")


def holds_registry(folder: Path) -> bool:
    return os.path.lexists(folder / FILE_NAME)


def open_folder(folder: Path, create: bool) -> Database:
    """A registry of an older format is migrated, or if it is read-only, read through a migrated copy."""
    path = folder / FILE_NAME
    if not holds_registry(folder):
        if not create:
            raise RegistryGone(f"{folder}: there is no registry here.")
        _create(folder)
    if not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)):
        return open_read_only(path)
    with closing(Database(path)) as database:
        version = database.version()
        if is_on_network(folder):
            database.stop_logging_ahead()
        if version < FORMAT_VERSION:
            migrate(database, keep_as=old_copy(folder, version))
    return Database(path)


def open_read_only(path: Path) -> Database:
    """A registry's file or an archive, which is left as it is whatever its format."""
    database = Database(path, read_only=True)
    if database.version() == FORMAT_VERSION:
        return database
    scratch = TemporaryDirectory(prefix="sigdesk-", ignore_cleanup_errors=True)
    copy = Path(scratch.name, path.name)
    try:
        database.copy_to(copy)
        with closing(Database(copy)) as old:
            old.stop_logging_ahead()
            migrate(old, keep_as=None)
    except BaseException:
        scratch.cleanup()
        raise
    return _standing_in(copy, scratch, path.parent)


def open_nothing(folder: Path) -> Database:
    """An empty, read-only stand-in for a registry that has not been made."""
    scratch = TemporaryDirectory(prefix="sigdesk-", ignore_cleanup_errors=True)
    _create(Path(scratch.name))
    return _standing_in(Path(scratch.name, FILE_NAME), scratch, folder)


def is_on_network(folder: Path) -> bool:
    place = folder.resolve()  # on Windows, a mapped drive becomes \\server\share
    if os.name == "nt":
        return place.drive.startswith("\\\\")
    mounts = [one for one in psutil.disk_partitions(all=True) if place.is_relative_to(one.mountpoint)]
    nearest = max(reversed(mounts), key=lambda one: len(one.mountpoint), default=None)
    return nearest is not None and nearest.fstype.removeprefix("fuse.").startswith(_NETWORK_SYSTEMS)


def _standing_in(path: Path, scratch: "TemporaryDirectory[str]", folder: Path) -> Database:
    database = Database(path, read_only=True)
    database.scratch, database.folder = scratch, folder
    return database


def _create(folder: Path) -> None:
    """The file takes its name only when whole, so an empty one can only be damage."""
    path, partial = folder / FILE_NAME, folder / f".sigdesk-{secrets.token_hex(6)}.partial"
    if Path(f"{path}-wal").exists() and not path.exists():  # SQLite would play that log into the new file
        raise RegistryGone(f"{folder}: the registry's file has been deleted; restore into a new folder.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(folder.iterdir()):  # a folder that holds other things is not ours to lock
            make_private(folder)
        create_private(partial)
        with closing(sqlite3.connect(partial)) as connection:
            connection.execute("BEGIN")
            create_tables(connection)
            connection.commit()
            if not is_on_network(folder):
                connection.execute(
                    "PRAGMA journal_mode = WAL"
                )  # readers and writers never wait for each other
        _name_unless_taken(partial, path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise SigDeskError(f"{folder}: a registry cannot be kept here ({cause}).") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _name_unless_taken(file: Path, path: Path) -> None:
    """Another program may be creating the same registry, and may already be using it."""
    if os.name != "nt":  # where a rename would replace that one
        with suppress(OSError):  # FAT has no links
            path.hardlink_to(file)
    if not path.exists():
        with suppress(FileExistsError):
            file.rename(path)
