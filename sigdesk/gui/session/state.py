"""What the window is looking at, and the registry's records for it at one moment."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.registry.records import Case, Examination, Item, Reference, Writer


@dataclass(frozen=True)
class Focus:
    """Ids, with 0 for none."""

    case_id: int = 0
    writer_id: int = 0
    item_id: int = 0
    reference_id: int = 0
    twin_id: int = 0
    """Another questioned item, laid on the light table in place of the reference."""
    method: str = DEFAULT_METHOD


@dataclass(frozen=True)
class State:
    focus: Focus = Focus()
    case: Case | None = None
    writer: Writer | None = None
    references: Sequence[Reference] = ()
    items: Sequence[Item] = ()
    examinations: Sequence[Examination] = ()
    revision: int = -1

    @classmethod
    def read(cls, desk: Desk, focus: Focus) -> "State":
        """A case or writer that has since been deleted reads as none."""
        state = cls(focus, revision=desk.revision())
        case = writer = None
        with suppress(SigDeskError):
            case = desk.cases.get(focus.case_id)
        if case:
            items, examinations = desk.items.of(case.id), desk.findings.of(case.id)
            state = replace(state, case=case, items=items, examinations=examinations)
        last_writer = state.examinations[-1].writer_id if state.examinations else 0
        with suppress(SigDeskError):
            writer = desk.writers.get(focus.writer_id or last_writer)
        return replace(state, writer=writer, references=desk.references.of(writer.id) if writer else ())

    @cached_property
    def item(self) -> Item | None:
        return self.item_with(self.focus.item_id) or next(iter(self.items), None)

    def item_with(self, item_id: int) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)

    @cached_property
    def reference(self) -> Reference | None:
        """The one chosen, else the one that the item is a copy of, else the first in use."""
        copied = self.examination and self.examination.copied_reference
        wanted = self.focus.reference_id or (copied and copied.id)
        chosen = (reference for reference in self.references if reference.id == wanted)
        return next(chosen, None) or next(iter(self.in_use or self.references), None)

    @cached_property
    def in_use(self) -> list[Reference]:
        return [each for each in self.references if not each.forged and not each.set_aside]

    @cached_property
    def examination(self) -> Examination | None:
        return self.latest(self.item, self.focus.method)

    def latest(self, item: Item | None, method: str) -> Examination | None:
        """The item's finding against this writer: one that is up to date if there is one, else the last."""
        return self._latest.get((item.id, method)) if item else None

    @cached_property
    def _latest(self) -> dict[tuple[int, str], Examination]:
        own = (each for each in self.examinations if self.writer and each.writer_id == self.writer.id)
        return {
            (each.item_id, each.finding.method): each for each in sorted(own, key=lambda e: not e.outdated)
        }

    @property
    def examinable(self) -> bool:
        return bool(self.item and self.in_use)
