"""From a file to a Signature, in one call."""

from os import PathLike

from sigdesk.arrays import Pixels
from sigdesk.scans.document import Box, Document
from sigdesk.scans.page import Page
from sigdesk.scans.signature import NO_EDITS, Edits, Region, Signature


def read_signature(
    path: str | PathLike[str],
    page: int | None = None,
    region: Box | None = None,
    *,
    edits: Edits = NO_EDITS,
    password: str | None = None,
) -> Signature:
    """The signature in a crop, in `region` (x, y, width, height) of `page`, or alone in a document.

    Raises `ChooseRegion` for a document with no signature or several, and no `region`.
    """
    return Document.open(path, password).signature(page, region, edits)


def locate(path: str | PathLike[str], *, password: str | None = None) -> list[Region]:
    """The signatures on every page, best first."""
    return [candidate.region for candidate in Document.open(path, password).candidates()]


def signature_from_pixels(pixels: Pixels, name: str = "", digest: str = "") -> Signature:
    """The signature in a crop that is already in memory."""
    page = Page(pixels, name, digest)
    return page.signature(page.whole)
