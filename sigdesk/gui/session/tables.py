"""Tables that show a thumbnail of each signature."""

from collections.abc import Sequence

from sigdesk.casework.records import Item, Reference
from sigdesk.gui.controls.table import Cell, Selecting, Table
from sigdesk.gui.session.session import Session
from sigdesk.gui.session.thumbnails import THUMBNAIL


def picture_table(
    session: Session, name: str, headings: Sequence[str], selecting: Selecting = Selecting.ROWS
) -> Table:
    table = Table(name, headings, selecting)
    table.illustrate(session.thumbnails.get, THUMBNAIL)
    session.thumbnails.arrived.connect(table.viewport().update)
    return table


def pictured(signature: Item | Reference) -> Cell:
    return Cell(signature.label, signature.number, picture=signature.scan)
