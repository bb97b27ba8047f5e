"""Which of a case's items look like one hand. It needs no references, and is a lead with no LR."""

from collections.abc import Iterable

import sigdesk
from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.parallel import in_parallel
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.procedure import Grouping
from sigdesk.registry.records import Item
from sigdesk.scans.signature import Signature

CAUTION = "A lead for the examiner, not evidence: this grouping has no likelihood ratio."

Groups = tuple[tuple[int, ...], ...]
"""Item ids, each once."""


def group(desk: Desk, case_id: int, afresh: bool = False, *, progress: Progress = silent) -> Groups:
    """The examiner's own grouping if there is one, unless `afresh`. Else the program's, which is kept."""
    file = desk.case_file(case_id)
    if not file.items or (file.regrouped and not afresh):
        return file.groups

    def load(item: Item, progress: Progress) -> Signature:
        return viewing.signature(desk, item.scan)

    signatures = list(in_parallel(load, file.items, "Reading the items", progress))
    progress(0, 1, "Grouping")
    groups = tuple(tuple(file.items[position].id for position in one) for one in sigdesk.group(signatures))
    if not (desk.read_only or file.case.closed):
        with desk.database.writing():
            if desk.cases.grouping(case_id) == file.grouping:  # the examiner may have regrouped meanwhile
                desk.cases.set_grouping(case_id, Grouping(groups))
    return groups


def regroup(desk: Desk, case_id: int, groups: Iterable[Iterable[int]]) -> Groups:
    """Records the examiner's own. An item that is in none of them stands alone."""
    chosen = tuple(filter(None, map(tuple, groups)))
    with desk.database.writing():
        unplaced = {item.id: item for item in desk.items.of(case_id)}
        for item_id in (item_id for one in chosen for item_id in one):
            if not unplaced.pop(item_id, None):
                raise SigDeskError(
                    f"{desk.items.get(item_id).label} can be in only one group, of its own case."
                )
        chosen += tuple((item_id,) for item_id in unplaced)
        desk.cases.set_grouping(case_id, Grouping(chosen, by_examiner=True))
    return chosen
