"""Works the window as a person does: by real drop, mouse and key events, and by the words on its controls."""

import time

from PySide6 import __version_info__ as QT_VERSION
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from sigdesk.gui.frame.window import MainWindow
from sigdesk.gui.session.views import View

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Examiner:
    def __init__(self, desk, case_id=0, size=(1366, 700)):
        self.window = MainWindow(desk, case_id)
        self.clicks = 0
        self.session = self.window.session
        self.page = self.window.workspace.pages.built[View.EXAMINATION]
        self.window.resize(*size)
        self.window.show()
        self.settle()

    @property
    def state(self):
        return self.session.state

    @property
    def verdict(self):
        return self.page.banner.headline.text()

    @property
    def notices(self):
        return self.window.notices.messages

    @property
    def dialog(self):
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    def wait(self, condition, seconds=600):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
            if condition():
                return
            assert time.monotonic() < deadline, "the window never reached the expected state"
            time.sleep(0.002)

    def settle(self):
        for _ in range(3):
            self.wait(lambda: not self.session.jobs.running)

    def drop(self, target, *files, settle=True):
        """Through the window system's entry point, so that Qt decides which widget gets it."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
        spot = target.mapTo(self.window, QPointF(target.rect().center()))
        hover = spot if QT_VERSION >= (6, 12) else spot.toPoint()
        offer = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, PLAIN)
        events = (
            QDragEnterEvent(hover, *offer),
            QDragMoveEvent(hover, *offer),
            QDropEvent(spot, *offer),
        )
        for event in events:
            QApplication.sendEvent(self.window.windowHandle(), event)
        if settle:
            self.settle()

    def enroll(self, name, *files):
        self.choose("New writer…")
        self.answer(name)
        self.drop(self.page.references, *files)

    def examine(self, *files, settle=True):
        self.drop(self.page.questioned, *files, settle=settle)

    def choose(self, text, menu=None):
        """A menu entry. `menu` tells apart those that references and questioned items both have."""
        for entry in self.window.findChildren(QAction):
            titles = [
                each.title().replace("&", "") for each in entry.associatedObjects() if each.inherits("QMenu")
            ]
            if entry.text().replace("&", "") == text and titles and menu in (None, *titles):
                assert entry.isEnabled(), f"{text} is disabled"
                self.clicks += 2
                entry.trigger()
                self.settle()
                return
        raise AssertionError(f"no menu has {text}")

    def press(self, text, settle=True):
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        named = (each for each in buttons if text in (each.text().replace("&", ""), each.accessibleName()))
        button = next(each for each in named if each.isVisible())
        assert button.isEnabled(), f"{text} is disabled"
        self.click(button)
        if settle:
            self.settle()

    def answer(self, text):
        field = self.dialog.findChild(QLineEdit)
        field.clear()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def type(self, name, text):
        """Into the field of this accessible name, after what it holds."""
        field = self.field(name)
        QTest.keyClick(field, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(field, Qt.Key.Key_End)
        QTest.keyClicks(field, text)

    def set(self, name, entry):
        """Chooses from a drop-down list."""
        choice = self.field(name)
        choice.setCurrentIndex(choice.findText(entry))
        assert choice.currentText() == entry
        choice.activated.emit(choice.currentIndex())
        self.settle()

    def field(self, name):
        widgets = (self.dialog or self.window).findChildren(QWidget)
        found = next(each for each in widgets if each.accessibleName() == name and each.isVisible())
        assert found.isEnabled(), f"{name} is disabled"
        return found

    def pause(self):
        """As long as it takes for typing to be saved."""
        self.session.autosave.flush(paused=True)
        self.settle()

    def click(self, widget, spot=None, modifier=PLAIN):
        self.clicks += 1
        QTest.mouseClick(widget, LEFT, modifier, spot or QPoint(8, widget.height() // 2))

    def keys(self, sequence):
        """A shortcut, pressed in whichever window is in front."""
        front = self.dialog or self.window
        front.activateWindow()
        self.wait(front.isActiveWindow)
        QTest.keySequence(front.focusWidget() or front, QKeySequence(sequence))
        self.settle()

    def go(self, title):
        """Clicks the tab, and those that hold it, and returns what it holds."""
        for view in View(title).path[1:]:
            held = self._click_tab(view.value)
        return held

    def _click_tab(self, title):
        for bar in self.window.findChildren(QTabBar):
            for position in range(bar.count()):
                if bar.isVisible() and bar.tabText(position) == title:
                    self.click(bar, bar.tabRect(position).center())
                    self.settle()
                    return bar.parent().built[View(title)]
        raise AssertionError(f"no tab is called {title}")

    def pick(self, view, position, settle=True, column=0, modifier=PLAIN):
        index = view.model().index(position, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center(), modifier)
        if settle:
            self.settle()

    def drag(self, canvas, start, end):
        """Between two points in the canvas's own coordinates."""
        first, last = (canvas.to_screen.map(QPointF(*point)).toPoint() for point in (start, end))
        QTest.mousePress(canvas, LEFT, pos=first)
        for spot in ((first + last) / 2, last):
            QTest.mouseMove(canvas, QPoint(spot))
        QTest.mouseRelease(canvas, LEFT, pos=last)
        self.settle()

    def scroll(self, widget, turn, spot=None):
        spot = spot or QPointF(widget.rect().center())
        still = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(widget, QWheelEvent(spot, spot, QPoint(), QPoint(0, turn), *still))

    def all_text(self):
        """Whatever can be read on screen: labels, captions, cells and lists."""
        texts = [self.words()]
        for view in (self.dialog or self.window).findChildren(QAbstractItemView):
            model = view.model()
            if view.isVisible() and not view.inherits("QHeaderView"):
                columns = range(model.columnCount() if view.inherits("QTableView") else 1)
                texts += [model.index(row, at).data() for row in range(model.rowCount()) for at in columns]
        for box in (self.dialog or self.window).findChildren(QPlainTextEdit):
            texts += [box.toPlainText()] * box.isVisible()
        return "\n".join(texts)

    def words(self, widget=None):
        labels = (widget or self.dialog or self.window).findChildren(QLabel)
        return "\n".join(each.text() for each in labels if each.isVisible())

    def close(self):
        if not isValid(self.window):
            return
        while self.dialog:
            self.dialog.discard()
        if not self.window.close():
            self.dialog.accept()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
