"""A writer's known signatures: where each came from, whether it is used, and what the set can support."""

from PySide6.QtWidgets import QLineEdit, QWidget

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import Standing, standing
from sigdesk.gui.bench.look import LookBar
from sigdesk.gui.bench.specimen_pane import SpecimenPane
from sigdesk.gui.bench.viewport import Viewport
from sigdesk.gui.commands.actions import Actions
from sigdesk.gui.controls.table import Ranked, Row, Table
from sigdesk.gui.controls.widgets import (
    Choice,
    Line,
    column,
    context_menu,
    form,
    label,
    menu_tool,
    panel,
    push,
    row,
)
from sigdesk.gui.session.autosave import Autosave
from sigdesk.gui.session.jobs import Lane
from sigdesk.gui.session.pane import Pane, Request
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.state import State
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.registry.records import Acquisition, Medium, Provenance, Reference
from sigdesk.words import counted

_HEADINGS = ("No.", "File", "Signed on", "Obtained", "Medium", "Use")
_NOTES_SHOWN = 5


class ReferencesPage(Pane[tuple[Standing, str]]):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(session)
        self.heading = Line(role="heading")
        self.rates, self.notes = label(wrap=True), label(role="warning", wrap=True)
        self.table = Table("References", _HEADINGS)
        self.table.chosen.connect(
            lambda position: session.select(reference_id=session.state.references[position].id)
        )
        context_menu(self.table, actions.on_reference[1:])
        bar = LookBar()
        picture = SpecimenPane(session, "reference", lambda state: state.reference or "", Viewport(), bar)
        self.provenance = ProvenanceForm(session)
        buttons = row(*map(push, (actions.set_aside, actions.reinstate, actions.remove_reference)), None)
        buttons.addWidget(menu_tool("More about this reference", actions.on_reference[1:]))
        side = panel(
            column(picture, row(None, bar), self.provenance, buttons, margin=10, grow=picture), "card"
        )
        side.setFixedWidth(400)
        top = row(self.heading, push(actions.add_references), push(actions.add_forgeries), grow=self.heading)
        body = row(self.table, side, grow=self.table)
        self.setLayout(column(top, self.rates, self.notes, body, margin=6, grow=body))

    def request(self, state: State) -> Request[tuple[Standing, str]] | str:
        current = state.references.index(state.reference) if state.reference else None
        self.table.fill([_cells(each) for each in state.references], current)
        if not state.writer:
            self.heading.setText("")
            return "No writer is chosen. Choose one in the sidebar, or add references to create one."
        self.heading.setText(f"{state.writer.name}: {counted(len(state.in_use), 'reference')} in use")
        return Request(_standing, (state.writer.id,), depends=state.revision)

    def present(self, content: tuple[Standing, str]) -> None:
        found, by_count = content
        hidden = len(found.notes) - _NOTES_SHOWN
        self.rates.setText(f"{found.rates} {by_count}")
        self.notes.setText("\n".join([*found.notes[:_NOTES_SHOWN], *[f"And {hidden} more."] * (hidden > 0)]))
        self.notes.setVisible(bool(found.notes))

    def empty(self, message: str) -> None:
        self.present((Standing(rates=message), ""))


class ProvenanceForm(Pane[Reference]):
    lane = Lane.SAVE  # read only after what was typed has been written

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reference_id = 0
        self._autosave = Autosave(session)
        self.signed_on, self.acquisition, self.medium = QLineEdit(), Choice("Obtained"), Choice("Medium")
        self.signed_on.textEdited.connect(lambda _: self._typed())
        for choice, values in ((self.acquisition, Acquisition), (self.medium, Medium)):
            choice.addItems(list(values))
            choice.activated.connect(lambda _: self._typed())
        fields: dict[str, QWidget] = {
            "Signed on": self.signed_on,
            "Obtained": self.acquisition,
            "Medium": self.medium,
        }
        self.setLayout(column(form(fields)))

    def request(self, state: State) -> Request[Reference] | str:
        return Request(_stored, (state.reference.id,)) if state.reference else ""

    def present(self, content: Reference) -> None:
        self._reference_id = content.id
        self.signed_on.setText(content.provenance.signed_on)
        self.acquisition.setCurrentText(content.provenance.acquisition)
        self.medium.setCurrentText(content.provenance.medium)
        self.setEnabled(True)

    def empty(self, message: str) -> None:
        self.signed_on.clear()
        self.setEnabled(False)

    def _typed(self) -> None:
        references, reference_id = self.session.desk.references, self._reference_id
        chosen = Acquisition(self.acquisition.currentText()), Medium(self.medium.currentText())
        provenance = Provenance(self.signed_on.text(), *chosen)
        self._autosave.later(reference_id, lambda: references.describe(reference_id, provenance))


def _cells(reference: Reference) -> Row:
    origin, role = reference.provenance, "known forgery" if reference.forged else "in use"
    use = f"set aside: {reference.set_aside}" if reference.set_aside else role
    return (
        Ranked(reference.label, reference.number),
        reference.scan.name,
        origin.signed_on,
        origin.acquisition,
        origin.medium,
        use,
    )


def _standing(desk: Desk, writer_id: int) -> tuple[Standing, str]:
    curves = desk.calibrations.current().curves(DEFAULT_METHOD).curves
    by_count = {curve.rates.references: curve.rates.eer for curve in curves if curve.rates}
    rates = ", ".join(f"{eer:.1%} with {count}" for count, eer in by_count.items())
    return standing(desk, writer_id), f"By number of references, the equal error rate is {rates}."


def _stored(desk: Desk, reference_id: int) -> Reference:
    return desk.references.get(reference_id)
