"""The images behind stored records, from memory, the cache or the original."""

from collections.abc import Callable

from sigdesk.arrays import Pixels
from sigdesk.casework import cached
from sigdesk.casework.desk import Desk
from sigdesk.casework.intake import in_todays_pixels, read_stored
from sigdesk.checks.outline import Outline
from sigdesk.evidence.calibration import Calibration
from sigdesk.registry.records import Scan
from sigdesk.scans.document import Document
from sigdesk.scans.signature import Signature


def signature(desk: Desk, scan: Scan) -> Signature:
    def load() -> Signature:
        data = _through_cache(
            desk, scan, cached.INK, lambda: cached.pack_ink(read_stored(desk, scan).signature)
        )
        return cached.unpack_ink(data, scan)

    return desk.signatures.get(scan, load)


def document(desk: Desk, scan: Scan) -> Document:
    return Document(desk.originals.read(scan.sha256), scan.name, desk.password_for(scan.sha256))


def picture(desk: Desk, scan: Scan) -> Pixels:
    """The untouched pixels of the scan's region."""
    if data := desk.cache.get(scan, *cached.PICTURE):
        return cached.unpack_picture(data)
    original = document(desk, scan)
    region = in_todays_pixels(scan, original, desk.password_for(scan.sha256)).region
    page = original.page(region.page)
    pixels = page.crop(region).copy()
    if scan.region != page.whole or desk.password_for(scan.sha256):
        desk.cache.offer(scan, *cached.PICTURE, cached.pack_picture(pixels))
    return pixels


def thumbnail(desk: Desk, scan: Scan) -> bytes:
    """A small PNG."""
    return _through_cache(desk, scan, cached.THUMBNAIL, lambda: cached.pack_thumbnail(picture(desk, scan)))


def likeness_bytes(desk: Desk, scan: Scan) -> bytes:
    return _through_cache(desk, scan, cached.LIKENESS, lambda: cached.pack_likeness(signature(desk, scan)))


def outline(desk: Desk, scan: Scan) -> Outline:
    data = _through_cache(desk, scan, cached.OUTLINE, lambda: cached.pack_outline(signature(desk, scan)))
    return cached.unpack_outline(data)


def calibration(desk: Desk, calibration_id: str | None = None) -> Calibration:
    """A finding's, or the one that new findings get."""
    return desk.calibrations.get(calibration_id) if calibration_id else desk.calibrations.current()


def _through_cache(desk: Desk, scan: Scan, kind: cached.Kind, compute: Callable[[], bytes]) -> bytes:
    data = desk.cache.get(scan, *kind)
    if data is None:
        data = compute()
        desk.cache.offer(scan, *kind, data)
    return data
