"""Searches for what a questioned signature resembles: other writers, and the case's other items."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nlargest

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.casework import cached, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.intake import Incoming, read
from sigdesk.casework.parallel import in_parallel
from sigdesk.checks.copies import find_copy
from sigdesk.checks.outline import Outline, outline
from sigdesk.errors import SigDeskError
from sigdesk.methods.strokes.likeness import likeness
from sigdesk.progress import Progress, silent
from sigdesk.registry.records import Item, Scan, Writer

CAUTION = "A lead for the examiner, not evidence: this ranking has no likelihood ratio."

# Cached vectors pick who is worth a full comparison, so the cost hardly grows with the registry.
_WRITERS_COMPARED = 20
_REFERENCES_COMPARED = 3
_CHUNK = 2000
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
    known = _reference_vectors(desk, progress)
    cosines = _rough_likeness(cached.pack_likeness(questioned), [vector for _, _, vector in known])
    rough = defaultdict(list)
    for (writer_id, reference_id, _), cosine in zip(known, cosines, strict=True):
        rough[writer_id].append((cosine, reference_id))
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


def who_else_in_file(desk: Desk, incoming: Incoming, *, progress: Progress = silent) -> list[Lead]:
    """As `who_else`, for a signature that is not in the registry. It stores nothing."""
    reading = read(desk, incoming.open(), incoming, progress)
    desk.signatures.put(reading.scan, reading.signature)
    return who_else(desk, reading.scan, progress=progress)


def find_twins(desk: Desk, case_id: int, *, progress: Progress = silent) -> None:
    """Lays each new or changed item over the case's others, and records those that superimpose."""
    items, compared = desk.items.of(case_id), desk.items.compared(case_id)
    fresh = [item for item in items if item.id not in compared]
    if len(items) < 2 or not fresh or desk.cases.get(case_id).closed:
        return

    def outline_of(item: Item, progress: Progress) -> Outline:
        return viewing.outline(desk, item.scan)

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

    found: dict[Item, list[Item]] = {}
    try:
        found.update(zip(fresh, in_parallel(twins, fresh, "Comparing the items", progress), strict=True))
    finally:  # what was done before a cancellation need not be done again
        desk.items.set_twins(case_id, found)


def _agreement(a: Outline, b: Outline) -> float:
    return float(max(a.as_part_of(b).max(), b.as_part_of(a).max()))


def _reference_vectors(desk: Desk, progress: Progress) -> list[tuple[int, int, bytes]]:
    """(writer id, reference id, packed likeness vector) of each reference in use."""
    rows = list(desk.cache.of_references(*cached.LIKENESS))
    missing = [reference_id for _, reference_id, data in rows if data is None]

    def rebuild(reference_id: int, progress: Progress) -> bytes | None:
        with suppress(SigDeskError):  # a damaged or locked original gives no lead
            return viewing.likeness_bytes(desk, desk.references.get(reference_id).scan)
        return None

    rebuilt = dict(
        zip(missing, in_parallel(rebuild, missing, "Indexing the references", progress), strict=True)
    )
    return [(writer, one, vector) for writer, one, data in rows if (vector := data or rebuilt[one])]


def _rough_likeness(own: bytes, others: list[bytes]) -> Iterator[float]:
    """Cosines after whitening, which plays down what all the registry's signatures have in common."""
    sample = cached.unpack_likeness([own, *others[:: len(others) // _CHUNK + 1]])
    mean = sample.mean(0)
    variances, axes = np.linalg.eigh((sample - mean).T @ (sample - mean))
    whitening = axes / np.sqrt(variances + variances.mean() + 1e-6)

    def whitened(packed: list[bytes]) -> Floats:
        vectors = (cached.unpack_likeness(packed) - mean) @ whitening
        unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
        return unit

    for start in range(0, len(others), _CHUNK):
        yield from (whitened(others[start : start + _CHUNK]) @ whitened([own])[0]).tolist()
