"""The questioned items as they were received. Several can be described at once."""

from collections.abc import Sequence
from functools import partial

from sigdesk.casework import items, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Exhibit, Item, Medium
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.commands.adding import add_items
from sigdesk.gui.controls.drops import DropArea
from sigdesk.gui.controls.fields import Field, Options, TextLine
from sigdesk.gui.controls.table import Row
from sigdesk.gui.controls.widgets import Line, column, form, label, panel, push, row
from sigdesk.gui.pages.messages import NO_CASE
from sigdesk.gui.session.binding import Binding
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.tables import picture_table, pictured
from sigdesk.gui.session.views import View

_LABELS = {
    "number": "Exhibit",
    "description": "Description",
    "dated": "Dated",
    "medium": "Medium",
    "condition": "Condition",
    "writer_id": "Bears the name of",
}
_HINT = "Drop files here to add them without examining them. Select several rows to describe them together."


class ExhibitsPage(Pane[dict[int, str]]):
    lane = Lane.LISTS

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._listed: Sequence[Item] = ()
        self.table = picture_table(session, "Exhibits", ("Item", *_LABELS.values(), "File"))
        self.table.reselected.connect(self._describe)
        self.table.chosen.connect(lambda position: session.select(item_id=self._listed[position].id))
        self.table.opened.connect(self._open)
        self.area = DropArea("Exhibits drop area", partial(add_items, session))
        self.area.setLayout(column(self.table, margin=3))
        self._bearer = Options({0: "nobody enrolled"})
        self.fields: dict[str, Field] = {name: TextLine() for name in _LABELS}
        self.fields |= {"medium": Options({each: str(each) for each in Medium}), "writer_id": self._bearer}
        self._binding = Binding(session, self.fields)
        self.heading, self.message = Line(role="heading"), label(role="muted", wrap=True)
        note = label("An item is compared with the writer whose name it bears.", "muted", wrap=True)
        fields = form({_LABELS[name]: field for name, field in self.fields.items()})
        side = panel(column(self.heading, fields, note, None, margin=10), "card")
        side.setFixedWidth(330)
        top = row(self.message, push(actions.add_items), push(actions.examine_outstanding), grow=self.message)
        body = row(self.area, side, grow=self.area)
        self.setLayout(column(top, body, margin=6, grow=body))

    def request(self, state: State) -> Request[dict[int, str]] | str:
        self._listed = state.items
        current = state.items.index(state.item) if state.item else None
        rows = [_cells(item, state.writer_names) for item in state.items]
        self.table.fill(rows, current, keys=[item.id for item in state.items])
        self.message.setText(_HINT if state.case else NO_CASE)
        self._describe()
        return Request(_writer_names, (), depends=state.revision)

    def present(self, content: dict[int, str]) -> None:
        self._bearer.offer({0: "nobody enrolled", **content})
        self._describe()

    def empty(self, message: str) -> None:
        self._describe()

    def _describe(self) -> None:
        chosen = [self._listed[position] for position in self.table.selected]
        self.heading.setText(chosen[0].label if len(chosen) == 1 else f"{len(chosen) or 'No'} items selected")
        if not chosen:
            self._binding.empty()
            return
        ids = tuple(item.id for item in chosen)
        write = partial(items.describe, self.session.desk, ids)
        self._binding.present(
            (Exhibit, ids), [item.exhibit for item in chosen], chosen, write, self.session.state.locked
        )

    def _open(self, position: int) -> None:
        self.session.open_item(self._listed[position].id)
        self.session.go(View.EXAMINATION)


def _cells(item: Item, names: dict[int, str]) -> Row:
    exhibit = item.exhibit
    medium = "" if exhibit.medium is Medium.UNKNOWN else exhibit.medium
    bearer = names.get(exhibit.writer_id, "")
    return (
        pictured(item),
        exhibit.number,
        exhibit.description,
        exhibit.dated,
        medium,
        exhibit.condition,
        bearer,
        item.scan.name,
    )


def _writer_names(desk: Desk) -> dict[int, str]:
    return {writer.id: writer.name for writer in writers.all_writers(desk)}
