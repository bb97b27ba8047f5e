"""Checking a registry, and what leaves or enters it as a whole: backups and case bundles."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from hashlib import file_digest
from pathlib import Path

from sigdesk.casework.desk import Desk
from sigdesk.casework.files import new_file
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.archives import open_archive, restore_archive, write_archive
from sigdesk.registry.checking import faults
from sigdesk.registry.names import readable

_PRIVATE = 0o600


def check(desk: Desk, *, progress: Progress = silent) -> list[str]:
    """A sentence for each thing that is damaged; none when the registry is sound."""
    return faults(desk, progress)


def backup(desk: Desk, path: Path, overwrite: bool = False, *, progress: Progress = silent) -> None:
    # A registry that has become read-only cannot record its backup, and is the one most in need of it.
    target = (
        new_file(path, overwrite, _PRIVATE)
        if desk.database.read_only
        else exported(desk, "a backup", None, path, overwrite, _PRIVATE)
    )
    with target as partial:
        write_archive(desk, partial, None, progress)


def export_bundle(
    desk: Desk, case_id: int, path: Path, overwrite: bool = False, *, progress: Progress = silent
) -> None:
    """One case with its writers, calibrations and audit trail, for a reviewer."""
    with exported(desk, "the case as a bundle", case_id, path, overwrite, _PRIVATE) as partial:
        write_archive(desk, partial, case_id, progress)


def restore(into: Desk | Path, path: Path, *, progress: Progress = silent) -> None:
    """Fills an empty registry from a backup or bundle. A folder is made only once that has passed."""
    with (
        open_archive(path, progress) as archive,
        nullcontext(into) if isinstance(into, Desk) else Desk(into) as desk,
    ):
        restore_archive(archive, desk, progress)


@contextmanager
def exported(
    desk: Desk, what: str, case_id: int | None, path: Path, overwrite: bool, mode: int = 0o666
) -> Iterator[Path]:
    """As `new_file`. The audit entry comes before the file has its name, so none leaves unrecorded."""
    if desk.database.read_only:
        raise SigDeskError(f"{desk.folder}: the registry is read-only, so it cannot record an export.")
    name, recorded = readable(path.name), False
    try:
        with new_file(path, overwrite, mode) as partial:
            yield partial
            with partial.open("rb") as file:
                fingerprint = file_digest(file, "sha256").hexdigest()
            desk.audit.record(f"Exported {what} to {name}, SHA-256 {fingerprint}", case_id=case_id)
            recorded = True
    except SigDeskError:
        if recorded:
            desk.audit.record(f"The export to {name} failed and left no file", case_id=case_id)
        raise
