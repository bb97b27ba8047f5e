"""Measures grouping and the notes on mixed references: python -m sigdesk.validation.piles CORPORA"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import get_args

from sigdesk.evidence.grouping import group
from sigdesk.evidence.model import Model
from sigdesk.findings.outcome import Cause
from sigdesk.scans.signature import Signature
from sigdesk.validation.corpora import Split, load_corpora
from sigdesk.validation.locating import share
from sigdesk.validation.panels import read_scan, shuffled

_GENUINE, _OTHERS = 8, 4

Signatures = Sequence[Signature]


def outcomes(genuine: Signatures, forged: Signatures, stranger: Signatures) -> Iterator[tuple[str, bool]]:
    """For one writer's signatures, imitations of them, and another writer's own."""
    groups = group([*genuine, *forged, *stranger])
    group_of = {position: number for number, members in enumerate(groups) for position in members}
    own = [group_of[n] for n in range(len(genuine))]
    for first, second in combinations(own, 2):
        yield "genuine pairs grouped together", first == second
    for position in range(len(genuine), len(group_of)):
        kind = "forgeries" if position < len(genuine) + len(forged) else "a stranger's"
        yield f"{kind} in the writer's main group", group_of[position] == max(own, key=own.count)
    sound = Model(genuine)
    yield "two groups found in a sound set", bool(sound.groups)
    for count in (4, 2):
        mixed = Model([*genuine[count:], *stranger[:count]])
        yield f"two groups found with {count} of a stranger's", bool(mixed.groups)
    for kind, signatures in (("forgeries", forged), ("a stranger's", stranger)):
        for signature in signatures:
            yield f"{kind} called unlike the references", sound.examine(signature).cause is Cause.UNLIKE


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora")
    parser.add_argument("--writers", choices=get_args(Split), default="test")
    arguments, found = parser.parse_args(), defaultdict(list)
    for corpus in load_corpora([arguments.corpora]):
        writers = corpus.split(arguments.writers)
        for writer, other in zip(writers, writers[1:] + writers[:1], strict=True):
            kinds = (writer.genuine, _GENUINE), (writer.forged, _OTHERS), (other.genuine, _OTHERS)
            read = [list(filter(None, map(read_scan, shuffled(scans)[:count]))) for scans, count in kinds]
            for name, outcome in outcomes(*read):
                found[name].append(outcome)
    for name, each in found.items():
        print(f"{name}: {share(each)}")


if __name__ == "__main__":
    main()
