"""Listing, naming and deleting writers, and what is recorded about their known signatures."""

from collections.abc import Iterable, Mapping

from sigdesk.casework.desk import Desk
from sigdesk.casework.erasure import warning
from sigdesk.registry.records import Reference, Writer
from sigdesk.registry.table import merged
from sigdesk.words import counted


def all_writers(desk: Desk) -> list[Writer]:
    """By name. One that fails its seal has only its id and `damage`."""
    return desk.writers.all()


def named(desk: Desk, name: str) -> Writer | None:
    return desk.writers.named(name)


def get(desk: Desk, writer_id: int) -> Writer:
    return desk.writers.get(writer_id)


def add(desk: Desk, name: str) -> Writer:
    return desk.writers.add(name)


def rename(desk: Desk, writer_id: int, name: str) -> None:
    desk.writers.rename(writer_id, name)


def deletion_warning(desk: Desk, writer_id: int) -> str:
    known = counted(len(references(desk, writer_id)), "signature")
    return warning(desk, f"Erase {get(desk, writer_id).name} and {known}?")


def delete(desk: Desk, writer_id: int) -> None:
    """Refused while a case relies on them."""
    desk.writers.delete(writer_id)


def references(desk: Desk, writer_id: int) -> list[Reference]:
    """In the order of enrollment, with known forgeries and those set aside."""
    return desk.references.of(writer_id)


def describe(
    desk: Desk,
    reference_ids: Iterable[int],
    changes: Mapping[str, object],
    seen: Iterable[Reference] | None = None,
) -> list[Reference]:
    """Sets these fields of `Provenance` on all of them, or on none if one is no longer as `seen`."""
    as_seen = {one.id: one.provenance for one in seen or ()}
    described = []
    with desk.database.writing():
        for one in map(desk.references.get, reference_ids):
            desk.references.describe(
                one.id, merged(one.provenance, changes, as_seen.get(one.id), f"{one.label}'s")
            )
            described.append(desk.references.get(one.id))
    return described


def set_aside(desk: Desk, reference_id: int, reason: str) -> None:
    desk.references.set_aside(reference_id, reason)


def reinstate(desk: Desk, reference_id: int) -> None:
    desk.references.reinstate(reference_id)


def removal_warning(desk: Desk, reference_id: int) -> str:
    reference = desk.references.get(reference_id)
    return warning(desk, f"Erase {reference.label} ({reference.scan.name})?")


def remove_reference(desk: Desk, reference_id: int) -> None:
    """Refused while a finding or a worksheet rests on it."""
    desk.references.remove(reference_id)
