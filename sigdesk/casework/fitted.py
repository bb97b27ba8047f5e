"""What fitting a writer's references finds out about them. It compares many pairs, so the cache keeps it."""

from collections import Counter
from dataclasses import dataclass

from sigdesk.casework.desk import Desk
from sigdesk.evidence.model import Model
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.records import KnownSet


@dataclass(frozen=True)
class Appraisal:
    notes: tuple[str, ...]
    reference_scores: tuple[float, ...]
    groups: tuple[tuple[int, ...], ...]


def appraisal(desk: Desk, known: KnownSet, model: Model) -> Appraisal:
    """Of `model`, which was fitted to `known`."""
    # Several may come from one sheet, whose name then tells them apart no better than their labels.
    files = Counter(one.scan.name for one in known.references)
    names = [one.label + f" ({one.scan.name})" * (files[one.scan.name] == 1) for one in known.references]
    # Kept with the first reference, and so erased with it. Any change to the others changes the version.
    place = (
        known.scans[0],
        f"appraisal by {model.method}",
        digest(encode((model.recipe, names, known.scans))),
    )
    if data := desk.cache.get(*place):
        return decode(Appraisal, data.decode())
    found = Appraisal(
        tuple(model.notes_naming(names)), tuple(map(float, model.reference_scores())), model.groups
    )
    desk.cache.offer(*place, encode(found).encode())
    return found
