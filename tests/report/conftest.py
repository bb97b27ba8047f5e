"""Case records with chosen findings, so that the report's words can be checked against known figures."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256

import numpy as np
import pytest

from sigdesk.evidence.calibration import Calibration, Curve, ErrorRates, MethodCurves
from sigdesk.evidence.model import enroll
from sigdesk.findings.outcome import Ratio
from sigdesk.methods.verifier import METHODS
from sigdesk.registry.records import AuditEntry, Basis, Case, CaseDetails, Examination, Item, Reference, Scan
from sigdesk.report.record import CaseRecord
from tests.made_up import RECIPE, made_up_finding

WHEN = "2026-03-02T09:30:00+00:00"
_SCORES = np.linspace(-4, 4, 41)
_CURVE = Curve(
    *(4, 0.0, 1.0, 1.0, -2.8, 2.8),
    scores=tuple(_SCORES),
    genuine=tuple(0.4 * np.exp(-0.5 * (_SCORES - 1.5) ** 2)),
    forged=tuple(0.4 * np.exp(-0.5 * (_SCORES + 1.5) ** 2)),
    rates=ErrorRates(4, 60, 900, 1200, 0.05, 0.012, 0.017, 0.15),
)
CALIBRATION = Calibration(
    "Sixty test writers.", tuple(MethodCurves(method, False, "", (_CURVE,)) for method in METHODS)
)


class Records:
    """Builds the parts of a case from one synthetic writer, who has four references."""

    def __init__(self, samples):
        self._samples = samples
        self._sources = {}
        self.references = tuple(Reference(n, 1, n, self.scan(n), WHEN) for n in range(1, 5))
        self._model = cache(lambda: enroll([self._signature(each.scan) for each in self.references]))

    def scan(self, number, forged=False):
        digest = sha256(f"{number} {forged}".encode()).hexdigest()
        self._sources[digest] = (number, forged)
        return Scan(f"scan-{number}.png", digest, self._samples.signature(number, forged).region, dpi=300)

    def item(self, number, forged=False, **changes):
        return replace(Item(number, 1, number, self.scan(100 + number, forged), WHEN), **changes)

    def examination(self, item, log10_lr, method="strokes", **changes):
        recipe = replace(RECIPE, method=method, calibration=CALIBRATION.id)
        finding = replace(made_up_finding(Ratio(log10_lr), score=log10_lr, recipe=recipe), **changes)
        basis = Basis(self.references, questioned=item.scan)
        return Examination(
            finding, basis, 1, "Sample writer A", (1.2, 1.9), (), WHEN, "user", item_id=item.id
        )

    def case(self, items, examinations, details=None, **changes):
        entry = AuditEntry(7, WHEN, "user", "Opened the case", sha256(b"head").hexdigest())
        record = CaseRecord(
            case=Case(1, details or CaseDetails("2026-14"), WHEN),
            items=items,
            examinations=[replace(each, id=number) for number, each in enumerate(examinations, 1)],
            references=self.references,
            opinions=(),
            audit=[entry],
            head=entry,
            issued=datetime(2026, 3, 4, 12, tzinfo=UTC),
            signature=self._signature,
            picture=lambda scan: self._samples.pixels(*self._sources[scan.sha256]),
            deviation=lambda each: self._model().deviation(self._signature(each.basis.questioned)),
            calibration={CALIBRATION.id: CALIBRATION}.get,
        )
        return replace(record, **changes)

    def _signature(self, scan):
        return self._samples.signature(*self._sources[scan.sha256])


@pytest.fixture(scope="session")
def records(samples):
    return Records(samples)
