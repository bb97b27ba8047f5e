"""Brings a database of an earlier format up to date, all or nothing."""

from contextlib import closing, suppress
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.registry.database import Database
from sigdesk.registry.privacy import create_private
from sigdesk.registry.schema import FORMAT_VERSION


def old_copy(folder: Path, version: int) -> Path:
    """Where the file is kept as it was before its migration from this format."""
    return folder / f"registry.format-{version}.sqlite3"


def migrate(database: Database, keep_as: Path | None) -> None:
    """In one transaction, so that a kill leaves the old format whole and the next opening starts again."""
    from sigdesk.registry.migrations import to_format_2  # it uses the stores, which are opened through this

    steps = {1: to_format_2.migrate}
    with database.writing():
        found = database.version()  # another program may have migrated it while this one waited
        if found < FORMAT_VERSION and keep_as:
            _keep_copy(database.path, keep_as)
        for version in range(found, FORMAT_VERSION):
            steps[version](database)


def _keep_copy(path: Path, target: Path) -> None:
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        create_private(partial)
        with closing(Database(path)) as reader:  # SQLite cannot copy through a connection that is writing
            reader.copy_to(partial)
        partial.replace(target)
    except OSError as error:
        raise SigDeskError(
            f"{target}: the registry must be copied here before its format is updated ({error.strerror})."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
