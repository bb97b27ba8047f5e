"""Which questioned items look like one hand. A lead, which the examiner may regroup."""

from sigdesk.casework import grouping
from sigdesk.casework.records import Item
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.fields import Options
from sigdesk.gui.controls.table import Cell
from sigdesk.gui.controls.widgets import button, column, form, label, row
from sigdesk.gui.dialogs.asking import confirm
from sigdesk.gui.pages.messages import NO_CASE, NO_ITEMS
from sigdesk.gui.pages.shared_opinion import SharedOpinion
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Follower
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.tables import picture_table, pictured
from sigdesk.gui.session.views import View
from sigdesk.words import counted

_LEAD = "Grouping is a lead, not evidence, and has no likelihood ratio."


class GroupsPage(Follower):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._listed: list[tuple[int, Item]] = []
        """Each item after the number of its group, which is 0 for none."""
        self.table = picture_table(session, "Groups", ("Group", "Item", "Bears the name of", "File"))
        self.table.reselected.connect(self._selected)
        self.table.clicked.connect(lambda index: None if index.column() else self._select_groups())
        self.table.opened.connect(self._open)
        self.summary, self.writer = label(wrap=True), Options({})
        self._writer_chosen = False
        self.writer.edited.connect(self._choose_writer)
        self.opinion = SharedOpinion(session, form({"Writer": self.writer}))
        self._suggest = button("Suggest groups", self._ask_to_suggest, primary=True)
        self._join = button("Make one group", lambda: self._regroup([[item.id for item in self._items]]))
        self._part = button("Set apart", lambda: self._regroup([[item.id] for item in self._items]))
        self._beside = button("Side by side", self._set_side_by_side)
        top = row(self.summary, self._beside, self._join, self._part, self._suggest, grow=self.summary)
        hint = label(
            "Click a group's name to select all of it; hold Ctrl to add or take away items.", "muted"
        )
        body = row(self.table, self.opinion, grow=self.table)
        self.setLayout(column(top, body, hint, margin=6, grow=body))

    def follow(self, state: State) -> None:
        groups = state.file.groups if state.file else ()
        numbers = {item_id: number for number, group in enumerate(groups, 1) for item_id in group}
        self._listed = sorted(
            ((numbers.get(item.id, 0), item) for item in state.items), key=lambda one: one[0]
        )
        names = state.writer_names
        rows = [
            (
                Cell(f"Group {number}" if number else "None", number),
                pictured(item),
                names.get(item.exhibit.writer_id, ""),
                item.scan.name,
            )
            for number, item in self._listed
        ]
        self.table.fill(rows, keys=[item.id for _, item in self._listed])
        chosen = self.writer.value
        self.writer.offer(names)
        self.writer.display(chosen if chosen in names else state.focus.writer_id)
        if not (state.file and state.items):
            self.summary.setText(NO_ITEMS if state.file else NO_CASE)
        elif groups:
            whose = "as you arranged them" if state.file.regrouped else "suggested by the program"
            self.summary.setText(f"{counted(len(groups), 'group')}, {whose}. {_LEAD}")
        else:
            self.summary.setText(f"The items have not been grouped. {_LEAD}")
        self._selected()

    @property
    def _items(self) -> list[Item]:
        return [self._listed[position][1] for position in self.table.selected]

    def _choose_writer(self) -> None:
        self._writer_chosen = True
        self._selected()

    def _selected(self) -> None:
        """Until the examiner chooses a writer, it is the one whose name the selected items all bear."""
        state, items = self.session.state, self._items
        bearers = {item.exhibit.writer_id for item in items}
        if len(bearers) == 1 and 0 not in bearers and not self._writer_chosen:
            self.writer.display(bearers.pop())
        writer_id = self.writer.value
        self._suggest.setEnabled(len(state.items) > 1 and not state.locked)
        self._join.setEnabled(len(items) > 1 and not state.locked)
        self._part.setEnabled(bool(items) and not state.locked)
        self._beside.setEnabled(len(items) == 2)
        pairs = [(item.id, writer_id) for item in items] if writer_id else []
        self.opinion.present(pairs, "Select a group and a writer to give it one opinion.")

    def _select_groups(self) -> None:
        numbers = {self._listed[position][0] for position in self.table.selected} - {0}
        if numbers:
            self.table.select(
                position for position, (number, _) in enumerate(self._listed) if number in numbers
            )

    def _ask_to_suggest(self) -> None:
        session, file = self.session, self.session.state.file
        assert file

        def suggest() -> None:
            session.change(
                lambda progress: grouping.group(session.desk, file.case.id, afresh=True, progress=progress),
                title="Grouping",
                lane=Lane.CASEWORK,
            )

        if file.regrouped:
            confirm(self, "Suggest groups", "Replace your own groups with the program's?", "Replace", suggest)
        else:
            suggest()

    def _regroup(self, new: list[list[int]]) -> None:
        session, file = self.session, self.session.state.file
        assert file
        moved = {item_id for group in new for item_id in group}
        grouped = moved.union(*file.groups)
        rest = [[item_id for item_id in group if item_id not in moved] for group in file.groups]
        loose = [[item.id] for item in file.items if item.id not in grouped]
        groups = sorted(filter(None, [*rest, *new, *loose]), key=min)
        session.change(lambda _: grouping.regroup(session.desk, file.case.id, groups))

    def _set_side_by_side(self) -> None:
        first, second = self._items
        self.session.select(item_id=first.id, other_item_id=second.id)
        self.session.go(View.SIDE_BY_SIDE)

    def _open(self, position: int) -> None:
        self.session.open_item(self._listed[position][1].id)
        self.session.go(View.EXAMINATION)
