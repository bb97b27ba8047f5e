"""What the window is looking at, and the registry's records for it at one moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from sigdesk.casework import cases, opinions, writers
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import (
    Altered,
    Case,
    CaseFile,
    Examination,
    Item,
    Missing,
    Pair,
    Reference,
    Shown,
    Writer,
)
from sigdesk.methods.verifier import DEFAULT_METHOD

HIDDEN = "Hidden until your opinion is recorded, or you ask for the result."


@dataclass(frozen=True)
class Focus:
    """Ids, with 0 for none."""

    case_id: int = 0
    writer_id: int = 0
    item_id: int = 0
    reference_id: int = 0
    other_item_id: int = 0
    """Another questioned item, put on the bench in place of the reference."""
    method: str = DEFAULT_METHOD
    reviewer: str = ""
    """In whose name opinions are given, if not the examiner's."""
    studied: frozenset[int] = frozenset()
    """Items that have been looked at alone, so that their knowns may now be shown."""


@dataclass(frozen=True, eq=False)
class State:
    """Views take the program's results from here alone, since it leaves out those that are hidden."""

    focus: Focus = Focus()
    file: CaseFile | None = None
    writer: Writer | None = None
    references: Sequence[Reference] = ()
    bench_notes: str = ""
    read_only: bool = False
    revision: int = -1
    outdated: Sequence[tuple[Item, int]] = ()
    """Each item, with a writer's id, whose leading finding is outdated or superseded."""
    damage: Sequence[str] = ()
    """A sentence for each record that failed its seal, and so is not shown."""

    @classmethod
    def read(cls, desk: Desk, focus: Focus) -> "State":
        """A case or writer that has since been deleted reads as none."""
        damage: list[str] = []
        state = cls(focus, read_only=desk.read_only, revision=desk.revision())
        with _if_sound(damage):
            if focus.case_id:
                file = _read_and_log(desk, focus.case_id)
                state = replace(
                    state,
                    file=file,
                    bench_notes=cases.bench_notes(desk, focus.case_id),
                    outdated=_outdated(file),
                )
        with _if_sound(damage):
            if writer_id := focus.writer_id or next(iter(state.writers_of(state.item)), 0):
                writer, references = writers.get(desk, writer_id), writers.references(desk, writer_id)
                state = replace(state, writer=writer, references=references)
        return replace(state, damage=damage)

    @property
    def case(self) -> Case | None:
        return self.file.case if self.file else None

    @property
    def items(self) -> Sequence[Item]:
        return self.file.items if self.file else ()

    @property
    def locked(self) -> bool:
        return self.read_only or bool(self.case and self.case.closed)

    @cached_property
    def item(self) -> Item | None:
        return self.item_with(self.focus.item_id) or next(iter(self.items), None)

    def item_with(self, item_id: int) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)

    @property
    def pair(self) -> Pair | None:
        return (self.item.id, self.writer.id) if self.item and self.writer else None

    @cached_property
    def writer_names(self) -> dict[int, str]:
        """Of the case's writers and the one on screen, by id."""
        known = [*(self.file.writers.values() if self.file else ()), *([self.writer] if self.writer else ())]
        return {writer.id: writer.name for writer in sorted(known, key=lambda writer: writer.id)}

    def writers_of(self, item: Item | None) -> list[int]:
        """The ids of those it is compared with, beginning with the one whose name it bears."""
        if not (self.file and item):
            return []
        compared = (writer_id for item_id, writer_id in self.file.pairs if item_id == item.id)
        return sorted(compared, key=lambda writer_id: writer_id != item.exhibit.writer_id)

    @cached_property
    def reference(self) -> Reference | None:
        """The one chosen, else the one that the item is a copy of, else the first in use."""
        copied = self.examination and self.examination.copied_reference
        wanted = self.focus.reference_id or (copied and copied.id)
        chosen = (reference for reference in self.references if reference.id == wanted)
        return next(chosen, None) or next(iter(self.in_use or self.references), None)

    @cached_property
    def in_use(self) -> list[Reference]:
        return [each for each in self.references if each.in_use]

    @cached_property
    def examination(self) -> Examination | None:
        return self.finding_of(self.item)

    def finding_of(self, item: Item | None) -> Examination | None:
        """The one that leads, as in the report, unless the examiner has chosen another method."""
        return self.leading(item, None if self.focus.method == DEFAULT_METHOD else self.focus.method)

    def leading(self, item: Item | None, method: str | None) -> Examination | None:
        """The item's finding against this writer, unless it is hidden."""
        if self.file and item and self.writer and not self.file.hidden(item.id, self.writer.id):
            return self.file.leading(item.id, self.writer.id, method)
        return None

    @property
    def hidden(self) -> bool:
        """Whether the result for this item and writer waits for the examiner's opinion."""
        return bool(self.file and self.pair and self.file.hidden(*self.pair))

    def wholly_hidden(self, item: Item) -> bool:
        """Whether nothing that the program makes of this item may be shown yet."""
        file = self.file
        if not (file and file.case.details.opinion_first):
            return False
        return all(file.hidden(item.id, writer_id) for writer_id in self.writers_of(item))

    def twins(self, item: Item | None) -> list[Item]:
        """The other items that this one superimposes on, once that may be shown."""
        if not (item and item.twins) or self.wholly_hidden(item) or (item is self.item and self.hidden):
            return []
        return [each for each in self.items if each.id in item.twins]

    @cached_property
    def alone(self) -> bool:
        """Whether the item is still being studied by itself, with the knowns out of sight."""
        file, item = self.file, self.item
        if not (file and item and self.wholly_hidden(item)) or item.id in self.focus.studied:
            return False
        return not any(file.worksheet(item.id, writer_id).text for writer_id in self.writers_of(item))

    @cached_property
    def reviewer(self) -> str:
        """In whose name opinions are given; empty for the examiner."""
        return self.focus.reviewer or (self.file.reviewer if self.file else "")

    @property
    def examinable(self) -> bool:
        return bool(self.item and self.in_use) and not self.locked


def _read_and_log(desk: Desk, case_id: int) -> CaseFile:
    """Results that an opinion has unveiled are logged before they can be seen."""
    file = cases.read(desk, case_id)
    if file.unlogged and not desk.read_only:
        opinions.reveal(desk, file.unlogged, Shown.WINDOW)
        return cases.read(desk, case_id)
    return file


def _outdated(file: CaseFile) -> list[tuple[Item, int]]:
    leading = filter(None, (file.leading(*pair) for pair in file.pairs))
    return [(file.item(found.item_id), found.writer_id) for found in leading if not found.is_current]


@contextmanager
def _if_sound(damage: list[str]) -> Iterator[None]:
    try:
        yield
    except Missing:
        pass
    except Altered as error:
        damage.append(str(error))
