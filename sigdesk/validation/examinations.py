"""The casework protocol: enroll and examine exactly as a user does, over and over."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.errors import SigDeskError
from sigdesk.evidence.calibration import Calibration
from sigdesk.evidence.model import Model
from sigdesk.findings.rates import Condition
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.progress import Progress
from sigdesk.scans.document import Document
from sigdesk.scans.ink import to_grey
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.signature import Signature
from sigdesk.simulate.rescans import CHANGES
from sigdesk.validation.corpora import Scan, Writer
from sigdesk.validation.panels import panels, read_scan, shuffled, with_strangers
from sigdesk.validation.trials import Kind, Trials, grouped, joined
from sigdesk.validation.workers import across_cores

LEAST_QUESTIONED = 2
"""A corpus's writer sits out a number of references that leaves fewer genuine signatures to question."""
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
    strangers: bool = True
    """Whether other people's own writing is tried too."""
    network: Network = SHIPPED


@dataclass(frozen=True)
class Material:
    """What one writer is tried on. None stands for a file that the program refused."""

    corpus: str
    writer: str
    condition: Condition
    known: Sequence[Signature | None]
    """The genuine signatures that references are drawn from. None that is enrolled is questioned."""
    questioned: Mapping[Kind, Sequence[Signature | None]]


def examine_writers(writers: Iterable[Writer], plan: Plan, progress: Progress) -> list[Trials]:
    tasks = [partial(_examine_panel, panel, plan) for panel in panels(writers)]
    return [trials for panel in across_cores(tasks, progress, "Examining signatures") for trials in panel]


def altered(scan: Scan, change: Callable[[Pixels], Pixels] = np.asarray) -> Signature | None:
    """The signature in the whole scan, in grey and after any change. It keeps the original's hash."""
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
        questioned = {
            Kind.GENUINE: genuine,
            Kind.SKILLED: forged,
            Kind.RANDOM: strangers,
            Kind.GENUINE_OTHER_PEN: _with_other_pens(scans[0], plan.other_pen),
            Kind.SKILLED_OTHER_PEN: _with_other_pens(scans[1], plan.other_pen),
        }
        most = sum(map(bool, genuine)) - LEAST_QUESTIONED
        counts = tuple(count for count in plan.references if count <= most)
        material = Material(writer.corpus, writer.name, Condition.ONE_SITTING, genuine, questioned)
        trials += examine_material(material, replace(plan, references=counts))
    return trials


def _with_other_pens(scans: Sequence[Scan], count: int) -> list[Signature | None]:
    changes = list(CHANGES.values())
    return [altered(scan, changes[n % len(changes)]) for n, scan in enumerate(scans[::-1][:count])]


def examine_materials(materials: Callable[[], Iterable[Material]], plan: Plan) -> list[Trials]:
    """One writer's trials, with those on all their sheets or names joined."""
    parts = (trials for material in materials() for trials in examine_material(material, plan))
    runs = grouped(parts, lambda each: (each.corpus, each.system, each.used_forgeries, each.references))
    return list(map(joined, runs.values()))


def examine_material(material: Material, plan: Plan) -> Iterator[Trials]:
    known = list(filter(None, material.known))
    forged = list(filter(None, material.questioned.get(Kind.SKILLED, ())))
    # Where the known signatures are also the questioned ones, one at least must be left over.
    most = len(known) - (material.questioned.get(Kind.GENUINE) is material.known)
    # Draws overlap within one pool, so that they share their pairwise comparisons.
    pool = known[: max([_POOL, *plan.references])]
    for references in (count for count in plan.references if count <= most):
        starts = range(0, len(pool), -(-len(pool) // plan.draws)) if references < len(pool) else [0]
        draws = [[pool[(start + n) % len(pool)] for n in range(references)] for start in starts]
        for method, counts in plan.setups:
            if not any(counts) or len(forged) > 1:
                models = [
                    (draw, forged[: min(counts[n % len(counts)], len(forged) // 2)])
                    for n, draw in enumerate(draws)
                ]
                yield joined([_examine_draw(material, *each, method, plan) for each in models])


def _examine_draw(
    material: Material, references: list[Signature], forgeries: list[Signature], method: str, plan: Plan
) -> Trials:
    model = Model(references, method, forgeries, plan.calibration, plan.network)
    enrolled = set(map(_source, (*references, *forgeries)))
    rows = defaultdict(list)
    for kind, signatures in material.questioned.items():
        for signature in signatures if plan.strangers or kind is not Kind.RANDOM else ():
            if signature is None:
                rows[kind].append((0.0, np.nan, len(references), False))
            elif _source(signature) not in enrolled:
                finding = model.examine(signature)
                score = finding.score if finding.has_ratio else np.nan
                rows[kind].append((finding.log10_lr, score, finding.references, finding.other_medium))
    tables = {kind: np.array(table) for kind, table in rows.items()}
    return Trials(
        material.corpus,
        material.writer,
        method,
        len(references),
        {kind: table[:, 0] for kind, table in tables.items()},
        {kind: table[:, 1:] for kind, table in tables.items()},
        model.uses_forgeries,
        model.recipe.network,
        material.condition,
    )


def _source(signature: Signature) -> object:
    """The same for a scan and for its altered versions."""
    return signature.sha256 or signature
