"""Tabs that come to the front by name, and build their contents when first shown."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from sigdesk.gui.controls.widgets import column, panel
from sigdesk.gui.session.faults import reported
from sigdesk.gui.session.session import Session


class Tabs(QTabWidget):
    def __init__(self, session: Session, name: str, contents: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        self._contents = contents
        self.built: dict[str, QWidget] = {}
        self._holders = {title: column() for title in contents}
        for title, holder in self._holders.items():
            self.addTab(panel(holder), title)
        self.currentChanged.connect(lambda _: self.build(self.front))
        session.went.connect(self._go)

    @property
    def front(self) -> str:
        return self.tabText(self.currentIndex())

    def build(self, title: str) -> None:
        if title not in self.built:
            self.built[title] = self._contents[title]()
            self._holders[title].addWidget(self.built[title])

    def _go(self, title: str) -> None:
        if title in self._contents:
            self.setCurrentIndex(list(self._contents).index(title))

    @reported()
    def showEvent(self, event: QShowEvent) -> None:
        self.build(self.front)
        super().showEvent(event)
