"""Brings a reviewer's opinions back beside the examiner's, and records how disagreements were resolved."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from sigdesk.casework.desk import Desk
from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.archives import open_archive
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.cases import refuse_own_review
from sigdesk.registry.chain import now, user
from sigdesk.registry.names import readable, tidy_name
from sigdesk.registry.procedure import Pair, Resolution
from sigdesk.registry.records import Case, Opinion
from sigdesk.words import counted


@dataclass(frozen=True)
class Imported:
    case: Case
    added: list[Opinion]
    """Those that are new, each in its latest version."""
    left_out: list[str]
    """A sentence for each opinion that could not be brought back."""


def import_review(
    desk: Desk, path: Path, passphrase: str | None = None, *, progress: Progress = silent
) -> Imported:
    """All or nothing. It takes only reviewers' opinions from the bundle, and none of them twice."""
    with open_archive(path, progress, passphrase) as archive:
        theirs = {archive.cases.origin(case.id): case.id for case in archive.cases.all()}
        # A case keeps its id in a bundle, and its origin tells it from another registry's case of that id.
        ours = {case.id for case in desk.cases.all()}
        files = [
            archive.case_file(key)
            for origin, key in theirs.items()
            if key in ours and desk.cases.origin(key) == origin
        ]
        head = archive.audit.last_hash()
    if not files:
        raise SigDeskError(f"{path}: this is not a bundle of any case in this registry.")
    reviewed = [file for file in files if any(one.reviewer for one in file.versions)]
    if not reviewed:
        raise SigDeskError(
            f"{path}: it holds no reviewer's opinions. The reviewer records them under their own name "
            "(--as-reviewer), and returns a bundle that is not blind."
        )
    if len(reviewed) > 1:
        raise SigDeskError(f"{path}: it holds reviews of several cases; return a bundle of each.")
    with desk.database.writing():
        imported = _bring_back(desk, reviewed[0])
        if imported.added:
            what = f"Imported {counted(len(imported.added), 'opinion')} from {readable(path.name)}"
            desk.audit.record(f"{what}, whose trail ends at {head}", case_id=imported.case.id)
    return imported


def check_reviewer(case: Case, name: str) -> None:
    """Lets a name be refused before anything is typed under it."""
    refuse_own_review(name and tidy_name(name, "A reviewer's name"), case.details)


def resolve(desk: Desk, case_id: int, pairs: Iterable[Pair], text: str) -> None:
    """Records how these disagreements were settled, all or none. Both opinions stay as they are."""
    if not text.strip():
        raise SigDeskError("Say how the disagreement was resolved; the report prints it.")
    with desk.database.writing():
        file, when = desk.case_file(case_id), now()
        disputed = {(one.examiner.item_id, one.examiner.writer_id) for one in file.disagreements}
        for pair in dict.fromkeys(pairs):
            if pair not in disputed:
                item, writer = desk.items.get(pair[0]), desk.writers.get(pair[1])
                raise SigDeskError(f"There is no disagreement on {item.label} against {writer.name}.")
            desk.opinions.resolve(Resolution(*pair, text.strip(), when, user(), file.conclusions(*pair)))


def _bring_back(desk: Desk, theirs: CaseFile) -> Imported:
    ours = desk.case_file(theirs.case.id)
    held = Counter(map(_identity, ours.versions))
    added, left_out = {}, []
    for version in (one for one in theirs.versions if one.reviewer):
        if held[_identity(version)]:
            held[_identity(version)] -= 1
        elif obstacle := _obstacle(desk, version, ours, theirs):
            subject = theirs.name(version.item_id, version.writer_id)
            left_out.append(f"{version.reviewer}'s opinion on {subject} was left out: {obstacle}.")
        else:
            name = desk.opinions.get(version.item_id, version.writer_id, version.reviewer).reviewer
            stored = desk.opinions.add(
                replace(version, reviewer=name), version.conclusion or "no conclusion given"
            )
            added[version.item_id, version.writer_id, name] = stored
    if theirs.case.for_review and (unnamed := sum(not one.reviewer for one in theirs.opinions)):
        left_out.append(
            f"Left out {counted(unnamed, 'opinion')} that the reviewer recorded without their name."
        )
    case = ours.case
    if added and not case.details.reviewer:
        names = ", ".join(sorted({name for *_, name in added}))
        case = desk.cases.update(case.id, replace(case.details, reviewer=names))
    return Imported(case, list(added.values()), list(dict.fromkeys(left_out)))


def _identity(version: Opinion) -> tuple[object, ...]:
    return version.item_id, version.writer_id, version.reviewer.casefold(), version.made, version.text


def _obstacle(desk: Desk, version: Opinion, ours: CaseFile, theirs: CaseFile) -> str:
    """Ids given out in the reviewer's registry may since have been given to something else in ours."""
    item = theirs.item(version.item_id)
    if not any(
        (one.id, one.added, one.scan.sha256) == (item.id, item.added, item.scan.sha256) for one in ours.items
    ):
        return "that item is not in this case"
    known = {(one.id, one.scan.sha256) for one in desk.references.of(version.writer_id)}
    same_name = desk.writers.named(theirs.writers[version.writer_id].name)
    if not (same_name and same_name.id == version.writer_id) and known.isdisjoint(
        (one.id, one.scan.sha256) for one in theirs.references[version.writer_id]
    ):
        return "that writer is not in this registry"
    if ours.opinion(version.item_id, version.writer_id, version.reviewer).made > version.made:
        return "a later one of theirs is already here"
    return ""
