"""A pen is never evidence against a writer, and a finding quotes the error rates that fit its material."""

from functools import cache

import numpy as np
import pytest

import sigdesk
from sigdesk.evidence.material import fitting_rates, traits
from sigdesk.findings.rates import Condition, MeasuredRates, Trait
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.paths import on_paper
from sigdesk.simulate.pens import MARGIN, PENS, trace
from sigdesk.simulate.rescans import black_and_white


@pytest.fixture(scope="module")
def drawn(samples):
    @cache
    def draw(number, pen, forged=False, seed=0):
        line = trace(np.pad(samples.signature(number, forged).ink, MARGIN))
        return signature_from_pixels(on_paper(PENS[pen](line, np.random.default_rng(seed))))

    return draw


@pytest.mark.parametrize("known", PENS)
def test_one_path_is_accused_in_no_pen(known, drawn):
    model = sigdesk.enroll([drawn(number, known) for number in range(6)])
    findings = [model.examine(drawn(100, pen, seed=seed)) for pen in PENS for seed in (1, 2)]
    assert min(each.log10_lr for each in findings) > np.log10(2)  # at least weak support, in every pen
    assert model.examine(drawn(100, known)).verdict == "same-writer"


@pytest.mark.parametrize("pen", PENS)
def test_the_writers_own_pen_does_not_get_an_imitation_accepted(pen, drawn):
    model = sigdesk.enroll([drawn(number, pen) for number in range(6)])
    assert model.examine(drawn(100, pen, forged=True)).log10_lr <= 0


def test_a_departure_that_a_screen_could_explain_accuses_nobody(drawn):
    model = sigdesk.enroll([drawn(number, "pencil") for number in range(6)])
    assert model.examine(drawn(100, "pencil", forged=True)).verdict == "different-writer"
    finding = model.examine(drawn(100, "pad", forged=True))
    assert (finding.log10_lr, Trait.OTHER_MEDIUM in finding.unmeasured) == (-0.5, True)
    assert "same medium" in finding.statement


def test_what_can_be_seen_of_the_material(samples):
    references = samples.signatures(3)
    assert traits(references, samples.signature(100)) - {Trait.SHORT} == set()
    copied = signature_from_pixels(black_and_white(samples.pixels(100)))
    assert traits(references, copied) - {Trait.SHORT} == {Trait.PHOTOCOPY}
    assert Trait.SHORT in traits([signature_from_pixels(samples.pixels(0)[:, :260].copy())])


MEASURED = [
    MeasuredRates(condition, references, 10, 100, 100, 0.01, 0.02, 0.5, True)
    for condition, counts in {
        Condition.LETTERS: (4,),
        Condition.OTHER_PEN: (1, 4, 8),
        Condition.SCREEN: (1,),
        Condition.SHORT: (1, 4),
    }.items()
    for references in counts
]


@pytest.mark.parametrize(
    ("references", "found", "quoted", "unmeasured"),
    [
        (6, (), [("other-pen", 4)], ()),
        (9, (Trait.SHORT,), [("other-pen", 8), ("short-signature", 4)], ()),
        (1, (Trait.OTHER_MEDIUM, Trait.PHOTOCOPY), [("other-pen", 1), ("screen", 1)], (Trait.PHOTOCOPY,)),
        (4, (Trait.OTHER_MEDIUM,), [("other-pen", 4)], (Trait.OTHER_MEDIUM,)),
    ],
)
def test_only_rates_that_fit_are_quoted(references, found, quoted, unmeasured):
    rates, lacking = fitting_rates(MEASURED, references, found)
    assert ([(each.condition, each.references) for each in rates], lacking) == (quoted, unmeasured)
