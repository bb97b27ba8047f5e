"""Where the work stands on each item against each writer."""

from dataclasses import dataclass

from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.procedure import Pair
from sigdesk.registry.records import Examination, Opinion


@dataclass(frozen=True)
class Cell:
    examination: Examination | None
    """The leading finding, or None if there is none or it is hidden."""
    opinion: Opinion
    """That of whoever is working on the case, which may be blank."""
    unexamined: bool
    outdated: bool
    hidden: bool
    without_opinion: bool
    stale: bool
    unreviewed: bool
    disputed: bool
    """Whether a reviewer disagrees, and that has not been resolved."""

    @property
    def wanting(self) -> list[str]:
        """What is still to be done, in words."""
        names = ("unexamined", "outdated", "without_opinion", "stale", "unreviewed", "disputed")
        return [name.replace("_", " ") for name in names if getattr(self, name)]


def overview(file: CaseFile, reviewer: str = "") -> dict[Pair, Cell]:
    """For the examiner, or for the reviewer of this name."""
    awaits_review = not (reviewer or file.case.for_review)
    disputed = {
        (one.examiner.item_id, one.examiner.writer_id) for one in file.disagreements if not one.resolution
    }

    def cell(pair: Pair) -> Cell:
        found, opinion, hidden = file.leading(*pair), file.opinion(*pair, reviewer), file.hidden(*pair)
        reviewed = any(one.conclusion and not one.stale for one in file.reviews(*pair))
        return Cell(
            None if hidden else found,
            opinion,
            unexamined=found is None,
            outdated=bool(found and not found.is_current),
            hidden=hidden,
            without_opinion=not opinion.conclusion,
            stale=bool(opinion.given and opinion.stale),
            unreviewed=awaits_review and not reviewed,
            disputed=pair in disputed,
        )

    return {pair: cell(pair) for pair in file.pairs}
