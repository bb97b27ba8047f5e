"""Checking the registry, and opening a backup, a bundle or another registry."""

from pathlib import Path

from sigdesk.casework import custody
from sigdesk.gui.commands.exporting import ARCHIVES
from sigdesk.gui.dialogs import files
from sigdesk.gui.dialogs.asking import confirm, inform
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.session import Session
from sigdesk.registry.database import FILE_NAME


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
                "The database, every original's hash and the audit trail all check out.",
            )

    session.jobs.run(
        "Checking the registry",
        lambda progress: custody.check(session.desk, progress=progress),
        show_result,
        lane=Lane.EXPORT,
    )


def restore(session: Session) -> None:
    """Into this registry if it is empty; otherwise into a new one, in a window of its own."""

    def here(archive: Path) -> None:
        session.change(
            lambda progress: custody.restore(session.desk, archive, progress=progress),
            lambda _: session.notify(f"Restored {archive.name}."),
            title="Restoring",
            lane=Lane.CASEWORK,
        )

    def elsewhere(archive: Path) -> None:
        question = (
            f"This registry holds data, which is never overwritten. {archive.name} will be unpacked as a "
            "separate registry, in a new folder inside the one you choose, and open in its own window."
        )
        confirm(
            session.window, "Open separately", question, "Choose folder…", lambda: _unpack(session, archive)
        )

    if chosen := files.choose_file(session.window, "Restore a backup or open a case bundle", ARCHIVES):
        session.work_started.emit()
        session.jobs.run(
            "",
            lambda _: session.desk.is_empty(),
            lambda empty: here(chosen) if empty else elsewhere(chosen),
            lambda damaged: elsewhere(chosen),
        )


def _unpack(session: Session, archive: Path) -> None:
    if parent := files.choose_folder(session.window, "Where to unpack it"):
        folder = parent / f"{archive.stem} registry"
        session.jobs.run(
            "Unpacking",
            lambda progress: custody.restore(folder, archive, progress=progress),
            lambda _: session.registry_opened.emit(folder),
            lane=Lane.EXPORT,
        )


def open_registry(session: Session) -> None:
    if folder := files.choose_folder(session.window, "Open a registry folder"):
        if (folder / FILE_NAME).is_file():
            session.registry_opened.emit(folder)
        else:
            session.notify(f"{folder}: this folder holds no SigDesk registry.", "error")
