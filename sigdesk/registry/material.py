"""Whether a finding or an opinion still rests on today's item and references."""

from collections.abc import Iterable

from sigdesk.registry.encoding import digest, encode
from sigdesk.registry.originals import scan_key
from sigdesk.registry.records import Material, Reference, Scan


def references_key(known: Iterable[Reference]) -> str:
    """Changes when one of those in use is added, set aside, moved or cleaned, and for nothing else."""
    return digest(encode(sorted((one.id, scan_key(one.scan)) for one in known if not one.set_aside)))[:32]


def material(questioned: Scan, known: Iterable[Reference]) -> Material:
    return Material(scan_key(questioned), references_key(known))


def what_changed(then: Material | None, today: Material) -> str:
    """A sentence, or an empty string if nothing has."""
    if then is None or then == today:
        return ""
    if then.references != today.references:
        return "Based on an earlier set of references."
    return "Based on an earlier region or cleaning of this item."
