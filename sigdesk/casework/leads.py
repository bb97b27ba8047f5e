"""Searches for what a questioned signature resembles: other writers, and the case's other items."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nlargest

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.casework import cached, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.parallel import in_parallel
from sigdesk.errors import SigDeskError
from sigdesk.evidence.copies import find_copy
from sigdesk.evidence.outline import Outline, outline
from sigdesk.methods.strokes.likeness import likeness
from sigdesk.progress import Progress, silent
from sigdesk.registry.records import Item, Scan, Writer

CAUTION = "A lead for the examiner, not evidence: this ranking has no likelihood ratio."

# Cached vectors pick who is worth a full comparison, so the cost hardly grows with the registry.
_WRITERS_COMPARED = 20
_REFERENCES_COMPARED = 3
_MISSES = 4
"""Items are tried in the order of their outlines' agreement, until this many have not superimposed."""


@dataclass(frozen=True)
class Lead:
    writer: Writer
    likeness: float
    """From 0 to 1. It orders the writers and means nothing more."""


def who_else(desk: Desk, scan: Scan, count: int = 10, *, progress: Progress = silent) -> list[Lead]:
    """The writers whose references are most like this signature, best first."""
    questioned = viewing.signature(desk, scan)
    rough = _rough_likeness(desk, _vector(cached.pack_likeness(questioned)), progress)
    shortlist = nlargest(max(count, _WRITERS_COMPARED), rough, key=lambda writer_id: max(rough[writer_id]))

    def compare(writer_id: int, progress: Progress) -> Lead | None:
        nearest = nlargest(_REFERENCES_COMPARED, rough[writer_id])
        with suppress(SigDeskError):  # deleted meanwhile, or damaged
            scans = [desk.references.get(reference_id).scan for _, reference_id in nearest]
            references = [
                viewing.signature(desk, one) for one in scans if desk.originals.is_sound(one.sha256)
            ]
            return Lead(desk.writers.get(writer_id), likeness(questioned, references)) if references else None
        return None

    leads = filter(None, in_parallel(compare, shortlist, "Comparing writers", progress))
    return nlargest(count, leads, key=lambda lead: lead.likeness)


def find_twins(desk: Desk, case_id: int, *, progress: Progress = silent) -> None:
    """Lays each new or changed item over the case's others, and records those that superimpose."""
    items, compared = desk.items.of(case_id), desk.items.compared(case_id)
    fresh = [item for item in items if item.id not in compared]
    if len(items) < 2 or not fresh:
        return

    def outline_of(item: Item, progress: Progress) -> Outline:
        return desk.outlines.get(item.scan, lambda: viewing.signature(desk, item.scan).derived(outline))

    outlines = list(zip(items, in_parallel(outline_of, items, "Reading the items", progress), strict=True))

    def twins(item: Item, progress: Progress) -> list[Item]:
        own = replace(viewing.signature(desk, item.scan))  # a copy, as it will remember all that it meets
        form, found, misses = own.derived(outline), [], 0
        others = [pair for pair in outlines if pair[0].id < item.id or pair[0].id in compared]
        for other, _ in sorted(others, key=lambda pair: -_agreement(form, pair[1])):
            if find_copy(own, [viewing.signature(desk, other.scan)]) is not None:
                found.append(other)
            elif (misses := misses + 1) == _MISSES:
                break
        return found

    for item, found in zip(fresh, in_parallel(twins, fresh, "Comparing the items", progress), strict=True):
        desk.items.set_twins(item, found)


def _agreement(a: Outline, b: Outline) -> float:
    return float(max(a.as_part_of(b).max(), b.as_part_of(a).max()))


def _rough_likeness(desk: Desk, own: Floats, progress: Progress) -> dict[int, list[tuple[float, int]]]:
    """For each writer, (likeness, id) of each reference in use."""
    rough, missing = defaultdict(list), []
    for writer_id, reference_id, data in desk.cache.of_references(*cached.LIKENESS):
        if data is None:
            missing.append((writer_id, reference_id))
        else:
            rough[writer_id].append((float(_vector(data) @ own), reference_id))

    def rebuild(ids: tuple[int, int], progress: Progress) -> bytes | None:
        with suppress(SigDeskError):  # a damaged or locked original gives no lead
            return viewing.likeness_bytes(desk, desk.references.get(ids[1]).scan)
        return None

    rebuilt = in_parallel(rebuild, missing, "Indexing the references", progress)
    for (writer_id, reference_id), data in zip(missing, rebuilt, strict=True):
        if data is not None:
            rough[writer_id].append((float(_vector(data) @ own), reference_id))
    return rough


def _vector(data: bytes) -> Floats:
    return np.frombuffer(data, "<f2").astype(np.float32)
