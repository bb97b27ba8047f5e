"""One entry of the audit trail, and how it is chained to the one before."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

import psutil

from sigdesk.registry.encoding import decode, digest, encode


@dataclass(frozen=True)
class Entry:
    when: str
    who: str
    what: str
    seals: dict[str, str]
    """The digest of each changed row by "table/id"; empty for a row that was deleted."""
    withholds: bool = False
    """Marks where a case bundle was cut from a registry: earlier entries may be digests only."""
    restates: bool = False
    """Whether `seals` lists all of its owner's rows, in place of every earlier seal."""


class Owner(NamedTuple):
    """Whom an entry, and each row that it seals, belongs to: a case, a writer, or neither."""

    case_id: int | None = None
    writer_id: int | None = None


class Link(NamedTuple):
    """A row of the audit table."""

    number: int
    case_id: int | None
    writer_id: int | None
    digest: str
    hash: str
    text: str | None
    """None where a bundle withholds it."""

    @property
    def owner(self) -> Owner:
        return Owner(self.case_id, self.writer_id)

    def follows(self, previous_hash: str) -> bool:
        return self.hash == _hash(previous_hash, self.owner, self.digest)

    def entry(self) -> Entry | None:
        """None if the text is withheld, or is not the one that was chained."""
        sound = isinstance(self.text, str) and digest(self.text) == self.digest
        return decode(Entry, self.text) if self.text and sound else None


def next_link(
    previous_hash: str,
    owner: Owner,
    what: str,
    seals: Mapping[str, str],
    *,
    withholds: bool = False,
    restates: bool = False,
) -> tuple[int | None, int | None, str, str, str]:
    """The audit table's columns after the number."""
    text = encode(Entry(now(), user(), what, dict(seals), withholds, restates))
    return *owner, digest(text), _hash(previous_hash, owner, digest(text)), text


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@cache
def user() -> str:
    """The account that this process runs as, which unlike the environment's variables cannot be chosen."""
    return psutil.Process(os.getpid()).username()


def _hash(previous_hash: str, owner: Owner, entry_digest: str) -> str:
    return digest(f"{previous_hash} {owner.case_id or 0} {owner.writer_id or 0} {entry_digest}")
