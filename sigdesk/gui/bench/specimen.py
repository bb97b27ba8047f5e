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


def resolution(scanned: Scanned) -> float | None:
    return scanned.set_dpi or scanned.scan.dpi


def with_resolution(desk: Desk, scan: Scan, dpi: float | None) -> Signature:
    return replace(viewing.signature(desk, scan), dpi=dpi)


def title(scanned: Scanned) -> str:
    if isinstance(scanned, Item):
        return f"Questioned {scanned.label}"
    kind = "Known forgery" if scanned.forged else "Reference"
    return f"{kind} {scanned.label}{' (set aside)' if scanned.set_aside else ''}"


def source(scanned: Scanned) -> str:
    page, dpi = scanned.scan.region.page, resolution(scanned)
    scale = f"{dpi:.0f} dpi{' (set by hand)' if scanned.set_dpi else ''}" if dpi else "resolution unknown"
    name = scanned.scan.name + (f", page {page}" if page > 1 else "")
    straightening = scanned.scan.edits.straightening
    return " · ".join(filter(None, (straightening.description if straightening else "", name, scale)))
