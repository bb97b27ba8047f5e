"""Checking a registry, and what leaves or enters it as a whole: backups and case bundles."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory

from sigdesk.casework.desk import Desk
from sigdesk.casework.files import FileKind, new_file
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry import bundles
from sigdesk.registry.archives import Rows, every_row, open_archive, restore_archive, write_archive
from sigdesk.registry.checking import faults
from sigdesk.registry.encryption import encrypt, is_encrypted
from sigdesk.registry.names import readable


def check(desk: Desk, *, progress: Progress = silent) -> list[str]:
    """A sentence for each thing that is damaged; none when the registry is sound."""
    return faults(desk, progress)


def is_empty(desk: Desk) -> bool:
    """Whether it has never held anything, so that an archive may be restored into it."""
    return desk.is_empty()


def needs_passphrase(path: Path) -> bool:
    return is_encrypted(path)


def backup(
    desk: Desk,
    path: Path,
    overwrite: bool = False,
    *,
    passphrase: str | None = None,
    progress: Progress = silent,
) -> None:
    """The whole registry at one moment, encrypted if there is a passphrase."""
    if desk.is_empty():  # most likely the wrong folder, which must not replace a real backup
        raise SigDeskError(f"{desk.folder}: the registry is empty, so there is nothing to back up.")
    replaces = _replaced_by(FileKind.BACKUP, passphrase)
    what = "a backup" if passphrase is None else "an encrypted backup"
    # A registry that has become read-only cannot record its backup, and is the one most in need of it.
    with (
        new_file(path, overwrite, replaces, private=True)
        if desk.read_only
        else exported(desk, what, None, path, overwrite, replaces, private=True)
    ) as partial:
        _write(desk, partial, lambda: every_row(desk), passphrase, progress)


def bundle_contents(desk: Desk, case_id: int, blind: bool = False) -> list[str]:
    """A sentence for each thing that the case's bundle would hold or leave out. Show them first."""
    return bundles.contents(desk.case_file(case_id), blind)


def export_bundle(
    desk: Desk,
    case_id: int,
    path: Path,
    overwrite: bool = False,
    *,
    blind: bool = False,
    passphrase: str | None = None,
    progress: Progress = silent,
) -> None:
    """One case with what it rests on, for a reviewer. A blind one holds none of the examiner's work."""
    what = f"the case as a {'blind ' * blind}bundle{'' if passphrase is None else ', encrypted,'}"
    replaces = _replaced_by(FileKind.BUNDLE, passphrase)
    with exported(desk, what, case_id, path, overwrite, replaces, private=True) as partial:
        _write(desk, partial, lambda: bundles.bundle_rows(desk, case_id, blind), passphrase, progress)


def restore(
    into: Desk | Path, path: Path, passphrase: str | None = None, *, progress: Progress = silent
) -> None:
    """Fills an empty registry from a backup or bundle. A folder is made only once that has passed."""
    with (
        open_archive(path, progress, passphrase) as archive,
        nullcontext(into) if isinstance(into, Desk) else Desk(into) as desk,
    ):
        restore_archive(archive, desk, progress)


@contextmanager
def exported(
    desk: Desk,
    what: str,
    case_id: int | None,
    path: Path,
    overwrite: bool,
    replaces: Collection[FileKind] = (),
    keep: Callable[[str], None] = lambda sha256: None,
    unkeep: Callable[[], None] = lambda: None,
    *,
    private: bool = False,
) -> Iterator[Path]:
    """As `new_file`. The audit entry comes before the file has its name, so none leaves unrecorded.

    `keep` makes any change that belongs with that entry, and `unkeep` undoes it if the file then fails.
    """
    if desk.read_only:
        raise SigDeskError(f"{desk.folder}: the registry is read-only, so it cannot record an export.")
    name, recorded = readable(path.name), False
    try:
        with new_file(path, overwrite, replaces, private=private) as partial:
            yield partial
            with partial.open("rb") as file:
                fingerprint = file_digest(file, "sha256").hexdigest()
            with desk.database.writing():
                keep(fingerprint)
                desk.audit.record(f"Exported {what} to {name}, SHA-256 {fingerprint}", case_id=case_id)
            recorded = True
    except SigDeskError:
        if recorded:
            with desk.database.writing():
                unkeep()
                desk.audit.record(f"The export to {name} failed and left no file", case_id=case_id)
        raise


def _replaced_by(kind: FileKind, passphrase: str | None) -> list[FileKind]:
    return [kind] if passphrase is None else [kind, FileKind.ENCRYPTED]


def _write(
    desk: Desk, target: Path, rows: Callable[[], Rows], passphrase: str | None, progress: Progress
) -> None:
    if passphrase is None:
        write_archive(desk, target, rows, progress)
        return
    with TemporaryDirectory(prefix="sigdesk-") as folder:  # so that no plain byte touches the target's disk
        write_archive(desk, plain := Path(folder, "archive"), rows, progress)
        encrypt(plain, target, passphrase, progress)
