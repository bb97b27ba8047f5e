"""Tabs that come to the front when their view is asked for, and are built when first shown."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from sigdesk.gui.controls.widgets import column, panel
from sigdesk.gui.session.faults import reported
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.views import View


class Tabs(QTabWidget):
    def __init__(self, session: Session, name: str, contents: Mapping[View, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        self._contents = contents
        self.built: dict[View, QWidget] = {}
        self._holders = {view: column() for view in contents}
        for view, holder in self._holders.items():
            self.addTab(panel(holder), view.value)
        self.currentChanged.connect(lambda _: self.build(self.front))
        session.navigated.connect(self._go)

    @property
    def front(self) -> View:
        return list(self._contents)[self.currentIndex()]

    def build(self, view: View) -> None:
        if view not in self.built:
            self.built[view] = self._contents[view]()
            self._holders[view].addWidget(self.built[view])

    def _go(self, wanted: View) -> None:
        for position, view in enumerate(self._contents):
            if view in wanted.path:
                self.setCurrentIndex(position)
                if isinstance(inner := self.built.get(view), Tabs):  # it may have been built only now
                    inner._go(wanted)

    @reported()
    def showEvent(self, event: QShowEvent) -> None:
        self.build(self.front)
        super().showEvent(event)
