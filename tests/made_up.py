"""Findings with chosen figures, for tests of what shows or stores them."""

from dataclasses import replace

from sigdesk.findings.finding import Finding
from sigdesk.findings.recipe import Recipe

RECIPE = Recipe("0.3.0", "d1", "c1", "k1", "strokes", "model-1", "calibration-1", (("numpy", "2.0.0"),))


def made_up_finding(outcome, **changes):
    return replace(Finding(outcome, 0.0, 0.0, RECIPE, 4, (0, 1, 2, 3)), **changes)
