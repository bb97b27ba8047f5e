"""A writer's signatures as the vectors of the papers' descriptors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from time import thread_time

import numpy as np

from sigdesk.arrays import Floats
from sigdesk.features.descriptors import DESCRIPTORS
from sigdesk.validation.corpora import Scan, Writer
from sigdesk.validation.panels import read_scan, with_strangers
from sigdesk.validation.trials import Kind


@dataclass(frozen=True, eq=False)
class Described:
    writer: Writer
    descriptor: str
    vectors: dict[Kind, Floats]
    """Genuine, skilled and random, each in file order and without the files that could not be read."""
    seconds: float
    """The mean processor time to describe one cleaned signature."""


def describe_panel(panel: Sequence[Writer], descriptors: Sequence[str]) -> Iterator[Described]:
    for writer, read, strangers in with_strangers(panel, partial(_describe, descriptors=descriptors)):
        found = {
            Kind.GENUINE: [own for scan in writer.genuine if (own := read(scan))],
            Kind.SKILLED: [own for scan in writer.forged if (own := read(scan))],
            Kind.RANDOM: list(filter(None, strangers)),
        }
        for name in descriptors if found[Kind.GENUINE] else ():
            size = len(found[Kind.GENUINE][0][name][0])
            vectors = {
                kind: np.reshape([each[name][0] for each in own], (-1, size)) for kind, own in found.items()
            }
            yield Described(
                writer, name, vectors, float(np.mean([each[name][1] for each in found[Kind.GENUINE]]))
            )


def _describe(scan: Scan, descriptors: Sequence[str]) -> dict[str, tuple[Floats, float]]:
    described = {}
    if signature := read_scan(scan):
        for name in descriptors:
            started = thread_time()
            described[name] = DESCRIPTORS[name](signature.ink), thread_time() - started
    return described


def roots(vectors: Floats) -> Floats:
    """Square roots, keeping any sign: Euclidean distance between them is Hellinger's between histograms."""
    rooted: Floats = np.sign(vectors) * np.sqrt(np.abs(vectors))
    return rooted
