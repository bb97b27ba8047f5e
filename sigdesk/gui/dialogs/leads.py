"""The writers most like a questioned signature."""

from collections.abc import Callable

from sigdesk.casework.leads import CAUTION, Lead
from sigdesk.casework.records import Item, Writer
from sigdesk.gui.controls.table import Cell, Table
from sigdesk.gui.controls.widgets import label
from sigdesk.gui.dialogs.asking import Dialog
from sigdesk.gui.session.session import Session


class Leads(Dialog):
    def __init__(
        self, session: Session, item: Item, leads: list[Lead], chosen: Callable[[Writer], object]
    ) -> None:
        super().__init__(session.window, f"Who else could have written {item.label}?", "Go to this writer")
        self.table = Table("Writers by likeness", ("Rank", "Writer", "Likeness"))
        rows = [
            (Cell(str(rank), rank), lead.writer.name, Cell(f"{lead.likeness:.2f}", lead.likeness))
            for rank, lead in enumerate(leads, 1)
        ]
        self.table.fill(rows, 0)
        self.table.doubleClicked.connect(lambda _: self.accept())
        self.accepted.connect(lambda: chosen(leads[self.table.current or 0].writer))
        self.cancel.setText("Close")
        self.resize(520, 440)
        caution = label(
            f"{CAUTION} Someone always comes first, even if the true writer is not here.",
            "warning",
            wrap=True,
        )
        self.offer(caution, self.table)
