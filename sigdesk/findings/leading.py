"""The one rule for which of several findings speaks for an item and a writer."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from sigdesk.findings.finding import Finding
from sigdesk.findings.recipe import DEFAULT_METHOD


class Stored(Protocol):
    @property
    def finding(self) -> Finding: ...

    @property
    def item_id(self) -> int: ...

    @property
    def writer_id(self) -> int: ...

    @property
    def outdated(self) -> str:
        """Empty while its references and edits match today's."""


S = TypeVar("S", bound=Stored)


def leading(findings: Sequence[S]) -> S:
    """Of one item's findings against one writer, oldest first, the latest that matches today's material.

    Failing that, it is the latest, which is marked outdated. Among either, another method leads only
    where the default one has no finding. The rule is fixed, so that nobody picks the best of several.
    """
    return max(reversed(findings), key=lambda one: (not one.outdated, one.finding.method == DEFAULT_METHOD))


def by_pair(findings: Iterable[S]) -> dict[tuple[int, int], list[S]]:
    """Grouped by (item id, writer id), in the order given."""
    pairs: dict[tuple[int, int], list[S]] = {}
    for one in findings:
        pairs.setdefault((one.item_id, one.writer_id), []).append(one)
    return pairs


def leading_by_pair(findings: Iterable[S]) -> dict[tuple[int, int], S]:
    """The leading finding of each (item id, writer id), from a case's findings, oldest first."""
    return {pair: leading(group) for pair, group in by_pair(findings).items()}
