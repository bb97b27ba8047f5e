"""The system's file dialogs, each opening where the last one was left."""

import re
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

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
    parent = QApplication.activeModalWidget() or parent
    # The question is ours, because a system dialog would ask it before the suffix is added.
    unasked = QFileDialog.Option.DontConfirmOverwrite
    start = Path(_last_folder()) / suggestion
    while name := QFileDialog.getSaveFileName(parent, title, str(start), kinds, options=unasked)[0]:
        suffix = Path(suggestion).suffix
        start = _remember(name if name.lower().endswith(suffix) else name + suffix)
        if not start.exists() or _may_replace(parent, start):
            return start
    return None


def _may_replace(parent: QWidget, path: Path) -> bool:
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    question = QMessageBox(
        QMessageBox.Icon.Warning, "Replace file", f"{path.name} exists. Replace it?", yes | no, parent
    )
    question.setTextFormat(Qt.TextFormat.PlainText)
    question.setDefaultButton(no)
    return question.exec() == yes


def _last_folder() -> str:
    return str(QSettings().value("folder", str(Path.home())))


def _remember(name: str) -> Path:
    QSettings().setValue("folder", str(Path(name).parent))
    return Path(name)
