"""The system's file dialogs, each opening where the last one was left."""

import re
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

SCANS = "Scans (*.png *.jpg *.jpeg *.tif *.tiff *.bmp *.gif *.webp *.heic *.heif *.pdf);;All files (*)"


def choose_files(parent: QWidget, title: str, kinds: str = SCANS) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, _last_folder(), kinds)
    return [_remember(name) for name in names]


def choose_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, _last_folder(), kinds)
    return _remember(name) if name else None


def choose_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _last_folder())
    return _remember(name) if name else None


def choose_target(parent: QWidget, title: str, suggestion: str, kinds: str) -> Path | None:
    """Where to save. If that file exists, the user has agreed to replace it."""
    suggestion = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", suggestion)
    dialog = QFileDialog(parent, title, _last_folder(), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks about the name that will really be written.
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    dialog.selectFile(suggestion)
    chosen = _remember(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def _last_folder() -> str:
    return str(QSettings().value("folder", str(Path.home())))


def _remember(name: str) -> Path:
    QSettings().setValue("folder", str(Path(name).parent))
    return Path(name)
