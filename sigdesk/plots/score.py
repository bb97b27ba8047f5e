"""A score against its threshold, over the scores that genuine and forged signatures are known to get."""

from collections.abc import Sequence

import numpy as np

from sigdesk.evidence.calibration import Curve
from sigdesk.findings.finding import DECISIVE_LOG10_LR, Finding
from sigdesk.plots.chart import BLUE, GREEN, GREY, ORANGE, VERMILION, Axis, Chart, Mark, Series


def score_chart(finding: Finding, curve: Curve, reference_scores: Sequence[float] = ()) -> Chart:
    """A finding without a likelihood ratio gets no mark: its score must not be read as evidence."""
    scores, genuine, forged = np.array(curve.scores), np.array(curve.genuine), np.array(curve.forged)
    marked = [finding.score] if finding.has_ratio else []
    peak = max((*curve.genuine, *curve.forged), default=0.0) or 1.0
    shown = [*scores[np.maximum(genuine, forged) > 0.01 * peak], *reference_scores, *marked, curve.threshold]
    margin = 0.05 * (max(shown) - min(shown)) or 1.0
    low, high, top = min(shown) - margin, max(shown) + margin, 1.15 * peak
    # Where a bound keeps the ratio short of a verdict, everything on that side is inconclusive.
    band = np.clip(
        [
            curve.score_at(-DECISIVE_LOG10_LR) if curve.lower <= -DECISIVE_LOG10_LR else low,
            curve.score_at(DECISIVE_LOG10_LR) if curve.upper >= DECISIVE_LOG10_LR else high,
        ],
        low,
        high,
    )
    upright, own = np.array([0, top]), np.array(reference_scores)
    series = [
        Series("Inconclusive", band, np.zeros(2), GREY, Mark.BAND, np.full(2, top)),
        Series("Imitations", scores, 0 * forged, ORANGE, Mark.BAND, forged),
        Series("Genuine", scores, 0 * genuine, BLUE, Mark.BAND, genuine),
        Series("Threshold (LR 1)", np.full(2, curve.threshold), upright, GREY, Mark.DASHED),
        Series("Each reference against the rest", own, np.full(len(own), 0.06 * top), GREEN, Mark.DOTS),
        *(Series("Questioned", np.full(2, score), upright, VERMILION) for score in marked),
    ]
    return Chart(
        "Score against the threshold",
        Axis("Score (higher is more alike)", low, high),
        Axis("Density", 0, top),
        [each for each in series if len(each.x)],
    )
