"""The casework protocol: enroll and examine exactly as a user does, over and over."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.evidence.model import Model
from sigdesk.progress import Progress
from sigdesk.scans.document import Document
from sigdesk.scans.ink import to_grey
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import Signature
from sigdesk.simulate.rescans import CHANGES
from sigdesk.validation.corpora import Scan, Writer
from sigdesk.validation.panels import panels, read_scan, shuffled, with_strangers
from sigdesk.validation.trials import Kind, Trials
from sigdesk.validation.workers import across_cores

LEAST_QUESTIONED = 2
"""A writer sits out a number of references that leaves fewer genuine signatures than this to question."""
_POOL = 12


@dataclass(frozen=True)
class Plan:
    setups: tuple[tuple[str, tuple[int, ...]], ...]
    """Each method, with how many known forgeries it is given in successive draws."""
    references: tuple[int, ...]
    calibration: Calibration | None = None
    draws: int = 3
    other_pen: int = 12
    """How many of a writer's genuine signatures, and forgeries, are also tried with the pen changed."""
    images: int | None = None
    """The most genuine signatures, and forgeries, to take from one writer."""


@dataclass(frozen=True)
class Material:
    """What one writer is tried on. None stands for a file that the program refused."""

    corpus: str
    writer: str
    genuine: Sequence[Signature]
    forged: Sequence[Signature]
    """Those that may be enrolled; any that are, are not questioned in that draw."""
    questioned: dict[Kind, Sequence[Signature | None]]


def examine_writers(writers: Iterable[Writer], plan: Plan, progress: Progress) -> list[Trials]:
    tasks = [partial(_examine_panel, panel, plan) for panel in panels(writers)]
    return [trials for panel in across_cores(tasks, progress, "Examining signatures") for trials in panel]


def altered(scan: Scan, change: Callable[[Pixels], Pixels]) -> Signature | None:
    """The signature after a change to its scan. It keeps the original's hash."""
    try:
        grey = to_grey(Document.open(scan.path).page().pixels)
        return signature_from_pixels(change(grey), scan.path.name, scan.sha256)
    except SigDeskError:
        return None


def _examine_panel(panel: Sequence[Writer], plan: Plan) -> list[Trials]:
    trials: list[Trials] = []
    for writer, read, strangers in with_strangers(panel, read_scan):
        scans = [shuffled(kind)[: plan.images] for kind in (writer.genuine, writer.forged)]
        genuine, forged = ([read(scan) for scan in kind] for kind in scans)
        questioned: dict[Kind, Sequence[Signature | None]] = {
            Kind.GENUINE: genuine,
            Kind.SKILLED: forged,
            Kind.RANDOM: strangers,
            Kind.GENUINE_OTHER_PEN: _with_other_pens(scans[0], plan.other_pen),
            Kind.SKILLED_OTHER_PEN: _with_other_pens(scans[1], plan.other_pen),
        }
        readable = [list(filter(None, kind)) for kind in (genuine, forged)]
        material = Material(writer.corpus, writer.name, readable[0], readable[1], questioned)
        trials += examine_material(material, plan)
    return trials


def _with_other_pens(scans: Sequence[Scan], count: int) -> list[Signature | None]:
    changes = list(CHANGES.values())
    return [altered(scan, changes[n % len(changes)]) for n, scan in enumerate(scans[::-1][:count])]


def examine_material(material: Material, plan: Plan) -> Iterator[Trials]:
    for references in plan.references:
        if len(material.genuine) < references + LEAST_QUESTIONED:
            continue
        # Draws overlap within one pool, so that they share their pairwise comparisons.
        pool = material.genuine[: max(_POOL, *plan.references)]
        starts = range(0, len(pool), -(-len(pool) // plan.draws)) if references < len(pool) else [0]
        draws = [[pool[(start + n) % len(pool)] for n in range(references)] for start in starts]
        for method, known in plan.setups:
            if not any(known) or len(material.forged) > 1:
                yield _examine_draws(material, draws, method, known, plan.calibration)


def _examine_draws(
    material: Material,
    draws: list[list[Signature]],
    method: str,
    known: tuple[int, ...],
    calibration: Calibration | None,
) -> Trials:
    rows = defaultdict(list)
    for draw, references in enumerate(draws):
        forgeries = material.forged[: min(known[draw % len(known)], len(material.forged) // 2)]
        model = Model(references, method, forgeries, calibration)
        enrolled = {signature.sha256 for signature in (*references, *forgeries)}
        for kind, signatures in material.questioned.items():
            for signature in signatures:
                if signature is None:
                    rows[kind].append((0.0, np.nan, len(references)))
                elif signature.sha256 not in enrolled:
                    finding = model.examine(signature)
                    score = np.nan if finding.reason else finding.score
                    rows[kind].append((finding.log10_lr, score, finding.references))
    tables = {kind: np.array(table) for kind, table in rows.items()}
    sample = model.examine(references[0])
    return Trials(
        material.corpus,
        material.writer,
        method,
        len(references),
        {kind: table[:, 0] for kind, table in tables.items()},
        {kind: table[:, 1:] for kind, table in tables.items()},
        sample.used_forgeries,
        sample.model_version,
    )
