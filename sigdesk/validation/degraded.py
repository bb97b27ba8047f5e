"""Imitations on material like photocopied business letters, which hold none, for the shipped calibration."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from sigdesk.findings.rates import Condition
from sigdesk.simulate.overprint import Overprinter
from sigdesk.validation.corpora import Writer
from sigdesk.validation.examinations import Material, altered
from sigdesk.validation.letters import overprinter
from sigdesk.validation.panels import shuffled
from sigdesk.validation.trials import Kind


@cache
def _overprinter(letters: Path) -> Overprinter:
    return overprinter(letters, "calibration")


def overprinted(writer: Writer, letters: Path) -> Iterator[Material]:
    """Skilled forgeries against references, all degraded like the letters."""
    overprint = partial(_overprinter(letters), random=np.random.default_rng(int(writer.name)))
    genuine = [altered(scan, overprint) for scan in shuffled(writer.genuine)[:8]]
    forged = [altered(scan, overprint) for scan in shuffled(writer.forged)[:6]]
    yield Material(writer.corpus, writer.name, Condition.LETTERS, genuine, {Kind.SKILLED: forged})
