"""A writer's known signatures: where each came from, whether it is used, and what the set can support."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from sigdesk.casework import writers
from sigdesk.casework.enrollment import Standing, standing
from sigdesk.casework.records import Acquisition, Medium, Provenance, Reference
from sigdesk.gui.bench.look import LookBar
from sigdesk.gui.bench.specimen_pane import SpecimenPane
from sigdesk.gui.bench.viewport import Viewport
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.fields import Field, Options, TextLine
from sigdesk.gui.controls.rates import Rates
from sigdesk.gui.controls.table import Cell, Row
from sigdesk.gui.controls.widgets import Line, column, context_menu, form, label, menu_tool, panel, push, row
from sigdesk.gui.session.binding import Binding
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.gui.session.tables import picture_table, pictured
from sigdesk.words import counted

_LABELS = {"signed_on": "Signed on", "acquisition": "Obtained", "medium": "Medium"}
_GROUP_TONES = ("reference", "copy")
_NOTES_SHOWN = 5


class ReferencesPage(Pane[Standing]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self._listed: Sequence[Reference] = ()
        self._standing = Standing()
        self.heading, self.selection = Line(role="heading"), Line(role="muted")
        self.rates, self.notes = Rates(), label(role="warning", wrap=True)
        self.table = picture_table(session, "References", ("No.", "Use", *_LABELS.values(), "File"))
        self.table.reselected.connect(self._describe)
        self.table.chosen.connect(lambda position: session.select(reference_id=self._listed[position].id))
        context_menu(self.table, actions.on_reference[1:])
        bar = LookBar()
        picture = SpecimenPane(session, "reference", lambda state: state.reference or "", Viewport(), bar)
        self.fields: dict[str, Field] = {
            "signed_on": TextLine(),
            "acquisition": Options({each: str(each) for each in Acquisition}),
            "medium": Options({each: str(each) for each in Medium}),
        }
        self._binding = Binding(session, self.fields)
        fields = form({_LABELS[name]: field for name, field in self.fields.items()})
        buttons = row(*map(push, (actions.set_aside, actions.reinstate, actions.remove_reference)), None)
        self._on_one = panel(row(buttons, menu_tool("More about this reference", actions.on_reference[1:])))
        side = panel(
            column(picture, row(None, bar), self.selection, fields, self._on_one, margin=10, grow=picture),
            "card",
        )
        side.setFixedWidth(380)
        top = row(self.heading, push(actions.add_references), push(actions.add_forgeries), grow=self.heading)
        main = column(self.notes, self.table, self.rates, grow=self.table)
        body = row(main, side, grow=main)
        self.setLayout(column(top, body, margin=6, grow=body))

    def request(self, state: State) -> Request[Standing] | str:
        self._list(state)
        if not state.writer:
            self.heading.setText("")
            return "No writer is chosen. Choose one in the sidebar, or add references to create one."
        self.heading.setText(f"{state.writer.name}: {counted(len(state.in_use), 'reference')} in use")
        return Request(standing, (state.writer.id,), depends=state.revision)

    def present(self, content: Standing) -> None:
        self._standing, hidden = content, len(content.notes) - _NOTES_SHOWN
        self.rates.present(content.rates, content.unmeasured)
        self.notes.setText(
            "\n".join([*content.notes[:_NOTES_SHOWN], *[f"And {hidden} more."] * (hidden > 0)])
        )
        self.notes.setVisible(bool(content.notes))
        self._list(self.session.state)

    def empty(self, message: str) -> None:
        self.present(Standing(notes=(message,) if message else ()))

    def _list(self, state: State) -> None:
        """If the references fall into groups, each group's are listed together."""
        groups = {one: number for number, group in enumerate(self._standing.groups) for one in group}
        self._listed = sorted(state.references, key=lambda each: groups.get(each.id, len(groups)))
        current = self._listed.index(state.reference) if state.reference else None
        rows = [_cells(each, groups.get(each.id)) for each in self._listed]
        self.table.fill(rows, current, keys=[each.id for each in self._listed])
        self._describe()

    def _describe(self) -> None:
        chosen = [self._listed[position] for position in self.table.selected]
        several = len(chosen) > 1
        self.selection.setText(
            f"For all {len(chosen)} selected:" if several else "Select several rows to set these for all."
        )
        self._on_one.setEnabled(not several)
        if not chosen:
            self._binding.empty()
            return
        ids, origins = tuple(each.id for each in chosen), [each.provenance for each in chosen]
        write = partial(writers.describe, self.session.desk, ids)
        self._binding.present((Provenance, ids), origins, chosen, write, self.session.state.read_only)


def _cells(reference: Reference, group: int | None) -> Row:
    origin, use = reference.provenance, Cell("known forgery" if reference.forged else "in use")
    if reference.set_aside:
        use = Cell(f"set aside: {reference.set_aside}")
    elif group is not None:
        use = Cell(f"group {ascii_uppercase[group]}", tone=_GROUP_TONES[group % len(_GROUP_TONES)])
    return pictured(reference), use, origin.signed_on, origin.acquisition, origin.medium, reference.scan.name
