"""Case records with chosen findings, so that the report's words can be checked against known figures."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from types import SimpleNamespace

import numpy as np
import pytest

from sigdesk.findings.outcome import Ratio
from sigdesk.findings.rates import Condition, MeasuredRates
from sigdesk.methods.strokes.deviation import deviation
from sigdesk.registry.case_file import CaseFile
from sigdesk.registry.records import (
    AuditEntry,
    Basis,
    Case,
    CaseDetails,
    Examination,
    Item,
    Reference,
    Scan,
    Writer,
)
from sigdesk.report.record import CaseRecord, Sheet
from tests.made_up import RECIPE, made_up_finding

WHEN = "2026-03-02T09:30:00+00:00"
_SCORES = np.linspace(-4, 4, 41)
_CURVE = SimpleNamespace(
    threshold=0.0,
    lower=-2.8,
    upper=2.8,
    score_at=float,
    scores=tuple(_SCORES),
    genuine=tuple(0.4 * np.exp(-0.5 * (_SCORES - 1.5) ** 2)),
    forged=tuple(0.4 * np.exp(-0.5 * (_SCORES + 1.5) ** 2)),
)
CALIBRATION = SimpleNamespace(population="Sixty test writers.", curve_of=lambda _: _CURVE)
RATES = (
    MeasuredRates(Condition.OTHER_PEN, 4, 60, 900, 1200, 0.017, 0.012, 0.61, held_out=False),
    MeasuredRates(Condition.OPPOSITE_HAND, 4, 20, 79, 0, 62 / 79, None, 0.0, held_out=True),
)
NAMES = {1: "Sample writer A", 2: "Sample writer B"}


class Records:
    """Builds the parts of a case from synthetic signatures. Each of two writers has four references."""

    def __init__(self, samples):
        self._samples = samples
        self._sources = {}
        self.references = {writer_id: self.knowns(writer_id, 4) for writer_id in NAMES}
        self._pixels = cache(lambda scan: samples.pixels(*self._sources[scan.sha256]))
        self._deviation = cache(
            lambda questioned, known: deviation(
                self._signature(questioned), list(map(self._signature, known))
            )
        )

    def knowns(self, writer_id, count):
        return tuple(
            Reference(100 * writer_id + n, writer_id, n, self.scan(n % 5), WHEN) for n in range(1, count + 1)
        )

    def scan(self, number, forged=False):
        digest = sha256(f"{number} {forged}".encode()).hexdigest()
        self._sources[digest] = (number, forged)
        return Scan(f"scan-{number}.png", digest, self._samples.signature(number, forged).region, dpi=300)

    def item(self, number, forged=False, **changes):
        return replace(Item(number, 1, number, self.scan(100, forged), WHEN), **changes)

    def examination(self, item, log10_lr, method="strokes", writer_id=1, outdated="", notes=(), **changes):
        recipe = replace(RECIPE, method=method)
        finding = replace(
            made_up_finding(Ratio(log10_lr), score=log10_lr, recipe=recipe, rates=RATES), **changes
        )
        basis = Basis(self.references[writer_id], questioned=item.scan)
        stored = Examination(finding, basis, writer_id, NAMES[writer_id], (1.2, 1.9), notes, WHEN, "user")
        return replace(stored, item_id=item.id, outdated=outdated)

    def case(self, items, examinations=(), details=None, **changes):
        """`changes` are to the CaseFile."""
        stored = (*examinations, *changes.get("versions", ()))
        pairs = list(dict.fromkeys((each.item_id, each.writer_id) for each in stored))
        writer_ids = {writer_id for _, writer_id in pairs}
        file = CaseFile(
            Case(1, details or CaseDetails("2026-14"), WHEN),
            items,
            {writer_id: Writer(writer_id, NAMES[writer_id]) for writer_id in writer_ids},
            {writer_id: self.references[writer_id] for writer_id in writer_ids},
            pairs,
            [replace(each, id=number) for number, each in enumerate(examinations, 1)],
        )
        entry = AuditEntry(7, WHEN, "user", "Opened the case", sha256(b"head").hexdigest())
        return CaseRecord(
            file=replace(file, **changes),
            audit=[entry],
            head=entry,
            issued=datetime(2026, 3, 4, 12, tzinfo=UTC),
            signature=self._signature,
            picture=self._pixels,
            sheet=lambda scan: Sheet(self._pixels(scan), scan.region.width, scan.region.height),
            deviation=lambda each: self._deviation(each.basis.questioned, each.basis.scans),
            calibration=lambda _: CALIBRATION,
        )

    def _signature(self, scan):
        return self._samples.signature(*self._sources[scan.sha256])


@pytest.fixture(scope="session")
def records(samples):
    return Records(samples)
