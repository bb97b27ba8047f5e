"""A method fitted to a writer's stored references. The cache keeps what is slow to find out."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sigdesk.casework import cached, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.parallel import in_parallel
from sigdesk.checks import CHECKS_VERSION
from sigdesk.evidence.calibration import Calibration
from sigdesk.evidence.model import Model
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.methods.strokes.likeness import remember_likeness
from sigdesk.methods.verifier import DEFAULT_METHOD
from sigdesk.progress import Progress, silent
from sigdesk.registry.encoding import decode, digest, encode
from sigdesk.registry.records import Examination, KnownSet, Scan
from sigdesk.scans.signature import Signature

NONE_AT_HAND: Mapping[Scan, Signature] = {}


@dataclass(frozen=True)
class Appraisal:
    notes: tuple[str, ...]
    reference_scores: tuple[float, ...]
    groups: tuple[tuple[int, ...], ...]


def fit(
    desk: Desk,
    known: KnownSet,
    method: str,
    calibration: Calibration,
    progress: Progress = silent,
    at_hand: Mapping[Scan, Signature] = NONE_AT_HAND,
) -> Model:
    """`at_hand` are signatures that were just read, which may be more than the desk keeps."""

    def load(scan: Scan, progress: Progress) -> Signature:
        if scan in at_hand:
            return desk.signatures.put(scan, at_hand[scan])
        signature = viewing.signature(desk, scan)
        if likeness := desk.cache.get(scan, *cached.LIKENESS):  # saves running the network on each
            remember_likeness(signature, cached.unpack_likeness([likeness])[0])
        return signature

    def build() -> Model:
        signatures = list(in_parallel(load, known.scans, "Reading the references", progress))
        place = _place(known, "counted", cached.LIKENESS, CHECKS_VERSION)
        data = desk.cache.get(*place)
        model = build_model(signatures, known, method, calibration, json.loads(data) if data else None)
        if not data:
            desk.cache.offer(*place, encode(model.counted).encode())
        return model

    return desk.models.get((method, calibration.id, len(known.references), known.scans), build)


def build_model(
    signatures: list[Signature],
    known: KnownSet,
    method: str,
    calibration: Calibration,
    counted: list[int] | None = None,
) -> Model:
    """`signatures` are those of `known.scans`."""
    count = len(known.references)
    return Model(signatures[:count], method, signatures[count:], calibration, counted=counted)


def deviation(desk: Desk, examination: Examination) -> Deviation:
    """Of a finding's material, by the network that ships, whichever method or version made the finding."""
    basis = examination.basis
    model = fit(desk, basis, DEFAULT_METHOD, Calibration.shipped())
    return model.deviation(viewing.signature(desk, basis.questioned))


def appraisal(desk: Desk, known: KnownSet, model: Model) -> Appraisal:
    """Of `model`, which was fitted to `known`."""
    # Several may come from one sheet, whose name then tells them apart no better than their labels.
    files = Counter(one.scan.name for one in known.references)
    names = [one.label + f" ({one.scan.name})" * (files[one.scan.name] == 1) for one in known.references]
    place = _place(known, f"appraisal by {model.method}", model.recipe, names)
    if data := desk.cache.get(*place):
        return decode(Appraisal, data.decode())
    found = Appraisal(
        tuple(model.notes_naming(names)), tuple(map(float, model.reference_scores())), model.groups
    )
    desk.cache.offer(*place, encode(found).encode())
    return found


def _place(known: KnownSet, kind: str, *versions: object) -> tuple[Scan, str, str]:
    """With the first reference, and so erased with it. Any change to the others changes the version."""
    return known.scans[0], kind, digest(encode((versions, len(known.references), known.scans)))
