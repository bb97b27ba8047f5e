"""Redraws the icons and the synthetic case's screenshots: `python -m resources.make_pictures`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.25"}

from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFont, QFontDatabase

from sigdesk.casework.demo import create_demo
from sigdesk.casework.desk import Desk
from sigdesk.gui.controls.theme import apply_theme
from sigdesk.gui.dialogs.laboratory import OPINION_FIRST
from sigdesk.gui.launch import application
from sigdesk.package_data import data_path
from tests.gui.examiner import Examiner

HERE = Path(__file__).parent


def write_icons(app):
    icon = Image.fromqimage(app.windowIcon().pixmap(1024, 1024).toImage())
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(HERE / "icon.png", optimize=True)
    icon.save(HERE / "icon.ico")
    icon.resize((512, 512), Image.Resampling.LANCZOS).save(HERE / "icon.icns")


def use_theme(theme):
    QSettings().setValue("theme", theme)
    apply_theme()


def write_screenshots(examiner):
    def save(name):
        examiner.settle()
        picture = Image.fromqimage((examiner.dialog or examiner.window).grab().toImage())
        picture.convert("RGB").save(HERE / "screenshots" / f"{name}.png", optimize=True)

    items = examiner.page.questioned.strip
    save("main")
    examiner.pick(items, 1)
    examiner.go("Second opinions")
    examiner.go("Deviation map")
    save("deviation-map")
    use_theme("dark")
    examiner.go("Run-lengths")
    examiner.go("Light table")
    save("light-table")
    use_theme("light")
    examiner.go("Worksheet")
    examiner.go("Side by side")
    save("side-by-side")
    examiner.pick(items, 3)
    for command, name in (("Adjust box on page…", "page"), ("Edit cleaning…", "cleaning")):
        examiner.choose(command, "Questioned")
        save(name)
        examiner.press("Cancel")
    for page in ("Exhibits", "References"):
        examiner.go(page)
        save(page.lower())
    table = examiner.go("Groups").table
    examiner.press("Suggest groups")
    examiner.pick(table, 0)
    save("groups")
    examiner.go("Overview")
    save("overview")
    examiner.pick(examiner.go("Review and closing").table, 0)
    save("review")
    examiner.choose("New case…")
    examiner.answer("SAMPLE-2")
    examiner.press(OPINION_FIRST)
    examiner.pause()
    examiner.go("Examination")
    examiner.examine(HERE / "samples" / "questioned" / "imitation.png")
    examiner.set("Adequacy", "adequate")
    examiner.set("Distortion", "possible")
    examiner.type("Note on distortion", "Slow, wavering line")
    examiner.pause()
    save("opinion-first")


def main():
    account = patch("psutil.Process.username", return_value="sample")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, account:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        app = application()
        for font in data_path("fonts").glob("NotoSans-*"):  # so that the pictures are alike on any machine
            QFontDatabase.addApplicationFont(str(font))
        app.setFont(QFont("Noto Sans", 9))
        use_theme("light")
        write_icons(app)
        registry = Path(folder) / "registry"
        number, desk = create_demo(registry), Desk(registry)
        (HERE / "screenshots").mkdir(exist_ok=True)
        examiner = Examiner(desk, desk.cases.numbered(number).id, (1366, 740))
        write_screenshots(examiner)
        examiner.close()


if __name__ == "__main__":
    main()
