"""A window on the test's own registry, with settings of its own and file dialogs that answer at once."""

import gc
import sys
import threading
from collections import deque

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFont, QFontDatabase

from sigdesk.casework.desk import Desk
from sigdesk.gui.dialogs import files
from sigdesk.gui.launch import application
from sigdesk.package_data import data_path
from tests.desks import case, desk, finding, suspects, writer  # noqa: F401
from tests.gui.examiner import Examiner


def keep_settings_in(folder):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


@pytest.fixture(scope="session")
def qapp(tmp_path_factory):
    keep_settings_in(tmp_path_factory.mktemp("settings"))
    app = application()
    if sys.platform == "win32":  # where Qt has no fonts off screen, and would set text in an icon font
        QFontDatabase.addApplicationFont(str(data_path("fonts", "NotoSans-Regular.ttf")))
        app.setFont(QFont("Noto Sans", 9))
    return app


@pytest.fixture(autouse=True)
def settings(qapp, tmp_path):
    keep_settings_in(tmp_path / "settings")
    gc.disable()  # as in the application, Qt objects are collected only on the window's thread
    yield
    gc.collect(1)
    gc.enable()


@pytest.fixture
def open_window(qtbot, registry_folder):
    """`open_window(case)` is an `Examiner`. The test fails if a window leaves a thread behind."""
    opened = []

    def open_one(case=None):  # noqa: F811
        opened.append(Examiner(Desk(registry_folder), case.id if case else 0))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("sigdesk-")]


@pytest.fixture
def examiner(open_window):
    """At an empty registry."""
    return open_window()


@pytest.fixture
def bench(open_window, finding, case):  # noqa: F811
    """At a case whose one item has been examined against three references."""
    return open_window(case)


@pytest.fixture
def answers(monkeypatch):
    """Append what the next file dialog is to return."""
    queue = deque()
    for name in ("choose_files", "choose_file", "choose_folder", "choose_target"):
        monkeypatch.setattr(files, name, lambda *_: queue.popleft())
    return queue
