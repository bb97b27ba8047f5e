"""Moves what format 1 drew on a PDF or TIFF page to the same place in that page's pixels of today."""

import json
from dataclasses import replace
from functools import cache
from typing import TypeVar

from sigdesk.errors import SigDeskError
from sigdesk.registry.encoding import digest, encode
from sigdesk.registry.originals import scan_key
from sigdesk.registry.records import Item, Reference, Scan
from sigdesk.registry.store import Registry

Exhibited = TypeVar("Exhibited", Item, Reference)

_MOVED = "Regions were restated in the pixels in which their pages are now read"


class Regions:
    """Rows on pages whose pixels are the same as before, which is nearly all, are left as they are."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._database = registry, registry.database
        self._scan = cache(self._moved_scan)

    def move_references(self, writer_id: int) -> None:
        known = self._registry.references.of(writer_id)
        moved = [after for one in known if (after := self._moved(one)) != one]
        for one in moved:
            query = "UPDATE known_signatures SET scan_key = ?, record = ? WHERE id = ?"
            self._database.run(query, scan_key(one.scan), encode(one), one.id)
        if moved:
            self._registry.audit.record(_MOVED, writer_id=writer_id)

    def move_case(self, case_id: int) -> None:
        registry = self._registry
        items, findings = registry.items.of(case_id), registry.findings.of(case_id)
        rows = registry.audit.seals.rows("findings", case_id)
        moved_set = cache(self._moved_set)
        for item in items:
            if (after := self._moved(item)) != item:
                self._database.run("UPDATE items SET record = ? WHERE id = ?", encode(after), item.id)
        for one, (_, _, _, known, _, _, text) in zip(findings, rows, strict=True):
            scan, _ = self._scan(one.basis.questioned)
            if (scan, moved_set(known)) != (one.basis.questioned, known):
                record = json.loads(text)  # so that the result, and all else, stays as it was written
                record["basis"]["questioned"] = scan
                query = "UPDATE findings SET reference_set = ?, record = ? WHERE id = ?"
                self._database.run(query, moved_set(known), encode(record), one.id)
        if self._database.rows("SELECT 1 FROM touched"):
            registry.audit.record(_MOVED, case_id=case_id)

    def _moved(self, one: Exhibited) -> Exhibited:
        scan, (across, down) = self._scan(one.scan)
        moved = replace(one, scan=scan, set_dpi=one.set_dpi and one.set_dpi * across)
        if isinstance(one, Item):
            arrows = tuple(
                replace(arrow, tip=(x * across, y * down), tail=(tail_x * across, tail_y * down))
                for arrow in one.annotations
                for (x, y), (tail_x, tail_y) in [(arrow.tip, arrow.tail)]
            )
            return replace(moved, annotations=arrows)  # type: ignore[call-arg]
        return moved

    def _moved_set(self, key: str) -> str:
        """The digest of this set of references in today's pixels, which is stored if it is new."""
        known = self._registry.findings.reference_set(key)
        moved = tuple(map(self._moved, known))
        if moved == known:
            return key
        text = encode(moved)
        query = "INSERT OR IGNORE INTO reference_sets VALUES (?, ?, ?)"
        self._database.run(query, digest(text), known[0].writer_id, text)
        return digest(text)

    def _moved_scan(self, scan: Scan) -> tuple[Scan, tuple[float, float]]:
        """With how much its page has grown, across and down."""
        from sigdesk.scans.decode.upgrade import upgraded
        from sigdesk.scans.document import Document
        from sigdesk.scans.signature import Brush, Edits

        try:
            content = self._registry.originals.read(scan.sha256)
            probed = Edits((*scan.edits.brushes, Brush(((1.0, 1.0),), 1.0)))
            region, edits = upgraded(content, scan.name, scan.region, probed)
            *brushes, probe = edits.brushes
            if (region, probe.points[0]) == (scan.region, (1, 1)):
                return scan, (1, 1)
            dpi = Document(content, scan.name).page(region.page).dpi
        except SigDeskError:  # encrypted or damaged, so it is moved whenever it can be opened
            return replace(scan, old_pixels=True), (1, 1)
        edits = replace(scan.edits, brushes=tuple(brushes))
        return replace(scan, region=region, edits=edits, dpi=dpi), probe.points[0]
