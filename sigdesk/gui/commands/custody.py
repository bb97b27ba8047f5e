"""Checking the registry, and opening a backup, a bundle or another registry."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sigdesk.casework import cases, custody
from sigdesk.casework.desk import holds_registry
from sigdesk.casework.records import Case
from sigdesk.gui.commands.exporting import ARCHIVES
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.asking import ask_text, confirm, inform
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.progress import Progress


def check(session: Session) -> None:
    def show_result(faults: list[str]) -> None:
        if faults:
            inform(
                session.window,
                "The registry is damaged",
                "Nothing damaged is ever examined. Restore a backup to get it back.",
                faults,
            )
        else:
            inform(
                session.window,
                "The registry is sound",
                "The database, every original's hash, every record's seal and the audit trail all check out.",
            )

    session.jobs.run(
        "Checking the registry",
        lambda progress: custody.check(session.desk, progress=progress),
        show_result,
        lane=Lane.EXPORT,
    )


def with_passphrase(session: Session, archive: Path, then: Callable[[str | None], object]) -> None:
    """Asks for the archive's passphrase, if it has one."""

    def ask(needed: bool) -> None:
        question = f"{archive.name} is encrypted. Its passphrase, which is never stored:"
        if needed:
            ask_text(session.window, "Passphrase", question, then, secret=True)
        else:
            then(None)

    session.work_started.emit()
    session.jobs.run("", lambda _: custody.needs_passphrase(archive), ask, lane=Lane.EXPORT)


def restore(session: Session) -> None:
    if archive := files.choose_file(session.window, "Restore a backup or open a case bundle", ARCHIVES):
        with_passphrase(session, archive, partial(_restore, session, archive))


def _restore(session: Session, archive: Path, passphrase: str | None) -> None:
    """Into this registry if it is empty; otherwise into a new one, in a window of its own."""

    def fill(progress: Progress) -> list[Case]:
        custody.restore(session.desk, archive, passphrase=passphrase, progress=progress)
        return cases.all_cases(session.desk)

    def filled(held: list[Case]) -> None:
        session.notify(f"Restored {archive.name}.")
        if len(held) == 1:
            session.open_case(held[0].id)

    def unpack() -> None:
        if parent := files.choose_folder(session.window, "Where to unpack it"):
            folder = parent / f"{archive.stem} registry"
            session.jobs.run(
                "Unpacking",
                lambda progress: custody.restore(folder, archive, passphrase=passphrase, progress=progress),
                lambda _: session.registry_opened.emit(folder),
                lane=Lane.EXPORT,
            )

    def place(here: bool) -> None:
        question = (
            f"This registry holds data, which is never overwritten. {archive.name} will be unpacked as a "
            "separate registry, in a new folder inside the one you choose, and open in its own window."
        )
        if here:
            session.change(fill, filled, title="Restoring", lane=Lane.CASEWORK)
        else:
            confirm(session.window, "Open separately", question, "Choose folder…", unpack)

    session.jobs.run("", lambda _: custody.is_empty(session.desk), place, lambda damaged: place(False))


def open_registry(session: Session) -> None:
    if folder := files.choose_folder(session.window, "Open a registry folder"):
        if holds_registry(folder):
            session.registry_opened.emit(folder)
        else:
            session.notify(f"{folder}: this folder holds no SigDesk registry.", "error")
