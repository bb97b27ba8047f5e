"""A signature's original pixels, placed in the frame of its cleaned ink."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Item, Look, Reference, Scan
from sigdesk.gui.bench.layer import Layer, affine
from sigdesk.gui.bench.look import adjusted, shows_cleaned
from sigdesk.gui.session.state import State
from sigdesk.plots.pictures import ink_picture
from sigdesk.scans.signature import Signature

Scanned = Item | Reference
"""A questioned or a known signature."""
NO_ITEM = "No questioned signature yet. Drop one on the Questioned area above."
NO_REFERENCE = "No reference yet. Drop known signatures on the References area above."
KNOWNS_WITHHELD = "The knowns appear when you press Show the knowns."


@dataclass(frozen=True)
class Specimen:
    signature: Signature
    original: Layer
    """Placed in page pixels."""
    to_page: QTransform
    """From the ink's pixels."""

    @classmethod
    def load(cls, desk: Desk, scan: Scan, look: Look) -> "Specimen":
        signature = viewing.signature(desk, scan)
        to_page = affine(signature.to_page)
        if shows_cleaned(look):
            return cls(signature, Layer.of(adjusted(ink_picture(signature), look), to_page), to_page)
        corner = QTransform.fromTranslate(scan.region.x, scan.region.y)
        return cls(signature, Layer.of(adjusted(viewing.picture(desk, scan), look), corner), to_page)

    @property
    def ink_box(self) -> QRectF:
        height, width = self.signature.ink.shape
        return QRectF(0, 0, width, height)

    @property
    def to_ink(self) -> QTransform:
        return self.to_page.inverted()[0]


def counterpart(state: State) -> Scanned | str:
    """What the item is set beside or laid over, or a sentence on why there is nothing."""
    if other := state.item_with(state.focus.other_item_id):
        return other
    return KNOWNS_WITHHELD if state.alone and state.reference else state.reference or NO_REFERENCE


def resolution(exhibit: Scanned) -> float | None:
    return exhibit.set_dpi or exhibit.scan.dpi


def with_resolution(desk: Desk, scan: Scan, dpi: float | None) -> Signature:
    return replace(viewing.signature(desk, scan), dpi=dpi)


def title(exhibit: Scanned) -> str:
    if isinstance(exhibit, Item):
        return f"Questioned {exhibit.label}"
    kind = "Known forgery" if exhibit.forged else "Reference"
    return f"{kind} {exhibit.label}{' (set aside)' if exhibit.set_aside else ''}"


def source(exhibit: Scanned) -> str:
    page, dpi = exhibit.scan.region.page, resolution(exhibit)
    scale = f"{dpi:.0f} dpi{' (set by hand)' if exhibit.set_dpi else ''}" if dpi else "resolution unknown"
    name = exhibit.scan.name + (f", page {page}" if page > 1 else "")
    straightening = exhibit.scan.edits.straightening
    return " · ".join(filter(None, (name, scale, straightening.description if straightening else "")))
