"""Trials on material like photocopied business letters, for the shipped calibration."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from sigdesk.validation.corpora import Writer
from sigdesk.validation.examinations import Material, Plan, altered, examine_material
from sigdesk.validation.letters import signers
from sigdesk.validation.overprint import Overprinter
from sigdesk.validation.panels import shuffled
from sigdesk.validation.trials import Kind, Trials


def on_letters(letters: Path, plan: Plan) -> list[Trials]:
    """Same-writer trials only: the letters hold no forgeries, and other signers would be too easy."""
    trials: list[Trials] = []
    for signer, found in signers(letters, "calibration").items():
        taken = found[: plan.images]
        trials += examine_material(
            Material("letters", signer, taken, (), {Kind.GENUINE_ON_LETTER: taken}), plan
        )
    return trials


@cache
def _overprinter(letters: Path) -> Overprinter:
    return Overprinter(letters, "calibration")


def overprinted(writer: Writer, letters: Path, plan: Plan) -> list[Trials]:
    """Skilled forgeries against references, all degraded like the letters."""
    overprint = partial(_overprinter(letters), random=np.random.default_rng(int(writer.name)))
    genuine = [found for scan in shuffled(writer.genuine)[:14] if (found := altered(scan, overprint))]
    forged = [altered(scan, overprint) for scan in shuffled(writer.forged)[:6]]
    material = Material(writer.corpus, writer.name, genuine, (), {Kind.SKILLED_OVERPRINTED: forged})
    return list(examine_material(material, replace(plan, draws=1)))
