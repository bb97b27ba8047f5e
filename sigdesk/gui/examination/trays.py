"""The two labelled drop areas, with their thumbnails."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QIcon, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout

from sigdesk.casework.records import Item, Reference, Scan
from sigdesk.gui.bench.specimen import Scanned, source, title
from sigdesk.gui.commands import adding, enrolling
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.drops import DropArea, Offer
from sigdesk.gui.controls.strip import Strip
from sigdesk.gui.controls.verdicts import brief
from sigdesk.gui.controls.widgets import Line, column, context_menu, label, menu_tool, restyle, row, tool
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.thumbnails import THUMBNAIL


class Tray(DropArea):
    def __init__(
        self,
        session: Session,
        name: str,
        receive: Callable[[Session, Offer], object],
        add: QAction,
        menu: Sequence[QAction],
    ) -> None:
        super().__init__(f"{name} drop area", partial(receive, session))
        self.session = session
        self._signatures: Sequence[Scanned] = ()
        self._pictured: dict[int, Scan] = {}
        self.heading, self.strip = Line(name, "heading"), Strip(name, THUMBNAIL, "Q00 · superseded")
        restyle(self.heading, name.lower().removesuffix("s"))
        self.hint = label(role="muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = QStackedLayout()
        self._body.addWidget(self.hint)
        self._body.addWidget(self.strip)
        context_menu(self.strip, menu)
        more = menu_tool(f"More about this {name.lower().removesuffix('s')} signature", menu)
        layout = column(
            row(self.heading, tool(add, text=True), more, spacing=2, grow=self.heading), self._body, spacing=0
        )
        layout.setContentsMargins(8, 3, 4, 0)
        self.setLayout(layout)
        self.hint.setFixedHeight(self.strip.height())
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._settle = QTimer(self, singleShot=True, interval=20)
        self._settle.timeout.connect(self._illustrate)
        self.strip.horizontalScrollBar().valueChanged.connect(lambda _: self._settle.start())
        self.strip.currentRowChanged.connect(lambda position: self.choose(self._signatures[position]))
        session.thumbnails.arrived.connect(self._illustrate)
        session.changed.connect(lambda: self.follow(session.state))

    def follow(self, state: State) -> None:
        raise NotImplementedError

    def choose(self, signature: Scanned) -> None:
        raise NotImplementedError

    def caption(self, signature: Scanned) -> str:
        raise NotImplementedError

    def present(self, signatures: Sequence[Scanned], current: Scanned | None, hint: str) -> None:
        self._signatures = signatures
        self.hint.setText(hint)
        self._body.setCurrentIndex(bool(signatures))
        self.strip.blockSignals(True)
        self.strip.caption([(self.caption(each), f"{title(each)}: {source(each)}") for each in signatures])
        self.strip.setCurrentRow(next((n for n, each in enumerate(signatures) if each is current), -1))
        self.strip.blockSignals(False)
        self._illustrate()

    def _illustrate(self) -> None:
        """Only cells near the view hold a picture, so that memory stays level however many there are."""
        pitch, left = self.strip.cell.width(), self.strip.horizontalScrollBar().value()
        near = range(
            max(left // pitch - 2, 0), min((left + self.width()) // pitch + 3, len(self._signatures))
        )
        wanted = {position: self._signatures[position].scan for position in near}
        for position, scan in list(self._pictured.items()):
            if wanted.get(position) != scan:
                del self._pictured[position]
                if position < self.strip.count():
                    self.strip.item(position).setIcon(QIcon())
        for position, scan in wanted.items():
            if position not in self._pictured and (icon := self.session.thumbnails.get(scan)) is not None:
                self._pictured[position] = scan
                self.strip.item(position).setIcon(icon)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.strip.scrollTo(self.strip.currentIndex())
        self._settle.start()


class ReferenceTray(Tray):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(
            session, "References", enrolling.enroll, actions.add_references, actions.on_reference
        )

    def follow(self, state: State) -> None:
        self.heading.setText(
            f"References of {state.writer.name} ({len(state.in_use)})" if state.writer else "References"
        )
        if state.alone and state.references:
            self.present((), None, "The knowns are out of sight while you study the item alone.")
        else:
            self.present(
                state.references,
                state.reference,
                "Drop known signatures of the writer here: files or a folder.",
            )

    def choose(self, signature: Scanned) -> None:
        self.session.select(reference_id=signature.id)

    def caption(self, signature: Scanned) -> str:
        assert isinstance(signature, Reference)
        if signature.set_aside or signature.forged:
            return f"{signature.label} · {'set aside' if signature.set_aside else 'forgery'}"
        found = self.session.state.examination
        unused = [found.basis.references[each.position].id for each in found.finding.unused] if found else []
        return f"{signature.label} · unused" if signature.id in unused else signature.label


class QuestionedTray(Tray):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session, "Questioned", adding.examine, actions.add_questioned, actions.on_item)

    def follow(self, state: State) -> None:
        self.heading.setText(f"Questioned ({len(state.items)})" if state.items else "Questioned")
        self.present(
            state.items, state.item, "Drop or paste the questioned signature here, cropped or on its page."
        )

    def choose(self, signature: Scanned) -> None:
        self.session.open_item(signature.id)

    def caption(self, signature: Scanned) -> str:
        assert isinstance(signature, Item)
        found = self.session.state.finding_of(signature)
        return f"{signature.label} · {brief(found)}" if found else signature.label
