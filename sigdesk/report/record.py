"""What a case report is made from: the case's records, and ways to reach the images behind them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from sigdesk.arrays import Pixels
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.leading import by_pair, leading
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.procedure import Pair
from sigdesk.registry.records import AuditEntry, Examination, Item, Reference, Scan
from sigdesk.report.drawing import reduced
from sigdesk.report.glyphs import isolated
from sigdesk.scans.signature import Signature
from sigdesk.words import ranges

_LARGEST_MM = (100, 60)  # no page or signature prints larger


class Sheet(NamedTuple):
    """A whole page, perhaps reduced."""

    pixels: Pixels
    width: int
    height: int
    """In the page's own pixels, which regions count in."""

    @classmethod
    def of(cls, page: Pixels) -> "Sheet":
        return cls(reduced(page, *_LARGEST_MM), page.shape[1], page.shape[0])


@dataclass(frozen=True)
class Result:
    """Every finding on one item against one writer, oldest first."""

    item: Item
    examinations: Sequence[Examination]

    @cached_property
    def leading(self) -> Examination:
        return leading(self.examinations)

    @property
    def second_opinions(self) -> list[Examination]:
        """Each other method's leading finding."""
        methods = dict.fromkeys(each.finding.method for each in self.examinations)
        del methods[self.leading.finding.method]
        return [
            leading([each for each in self.examinations if each.finding.method == method])
            for method in methods
        ]


@dataclass(frozen=True)
class CaseRecord:
    file: CaseFile
    audit: Sequence[AuditEntry]
    head: AuditEntry
    """The last entry of the whole registry's chain."""
    issued: datetime
    """With its time zone."""
    signature: Callable[[Scan], Signature]
    picture: Callable[[Scan], Pixels]
    """The untouched pixels of `scan.region`."""
    sheet: Callable[[Scan], Sheet | None]
    """The page that the scan is on; None if its file is locked."""
    deviation: Callable[[Examination], Deviation]
    calibration: Callable[[str], Calibration | None]
    """By id; None if it is not at hand."""

    @property
    def identifier(self) -> str:
        """Printed on every page. It names the moment of issue and the state of the audit trail."""
        return f"{self.issued.astimezone(UTC):%Y%m%d-%H%M%S}-{self.head.hash[:8]}"

    @cached_property
    def items(self) -> dict[int, Item]:
        return {item.id: item for item in self.file.items}

    @cached_property
    def writer_ids(self) -> list[int]:
        """In the order that their labels K1, K2 and so on count in."""
        return sorted(self.file.writers)

    @cached_property
    def pairs(self) -> list[Pair]:
        """By item, then by writer."""
        return sorted(self.file.pairs, key=lambda pair: (self.items[pair[0]].number, pair[1]))

    @cached_property
    def results(self) -> dict[Pair, Result]:
        found = by_pair(self.file.examinations)
        return {pair: Result(self.items[pair[0]], found[pair]) for pair in self.pairs if pair in found}

    @cached_property
    def references(self) -> dict[int, Reference]:
        """By id, as they stand now: a date or scale may have been recorded after a finding was made."""
        return {each.id: each for known in self.file.references.values() for each in known}

    def name(self, writer_id: int) -> str:
        """Today's name, ready to set in a sentence."""
        return isolated(self.file.writers[writer_id].name)

    def writer_label(self, writer_id: int) -> str:
        """Empty when there is only one writer, whose knowns need no telling apart."""
        return f"K{self.writer_ids.index(writer_id) + 1}" if len(self.writer_ids) > 1 else ""

    def writer(self, writer_id: int) -> str:
        """The name with its label."""
        label = self.writer_label(writer_id)
        return f"{self.name(writer_id)} ({label})" if label else self.name(writer_id)

    def label(self, reference: Reference) -> str:
        """As "R3", or "K2-R3" among several writers."""
        return "-".join(filter(None, (self.writer_label(reference.writer_id), reference.label)))

    def usage(self, examination: Examination) -> list[str]:
        """Sentences on the references that a finding used and left out."""
        return examination.finding.usage([self.label(each) for each in examination.basis.references])

    def item_labels(self, item_ids: Iterable[int]) -> str:
        return ranges("Q", (self.items[item_id].number for item_id in item_ids))

    def pair_labels(self, pairs: Iterable[Pair]) -> str:
        """As "Q1 to Q4 against K1; Q2 against K2", or the items alone when there is one writer."""
        by_writer: dict[int, list[int]] = {}
        for item_id, writer_id in pairs:
            by_writer.setdefault(writer_id, []).append(item_id)
        return "; ".join(
            " against ".join(filter(None, (self.item_labels(item_ids), self.writer_label(writer_id))))
            for writer_id, item_ids in sorted(by_writer.items())
        )
