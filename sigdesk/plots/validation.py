"""DET, Tippett and stability plots of an evaluation."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from scipy.special import ndtri

from sigdesk.arrays import Floats
from sigdesk.plots.chart import PALETTE, Axis, Chart, Mark, Series
from sigdesk.validation.measures import error_curve
from sigdesk.validation.results import Results, Row
from sigdesk.validation.study import Protocol
from sigdesk.validation.summary import runs
from sigdesk.validation.trials import Kind, Trials, grouped, values
from sigdesk.words import counted

_DET_PERCENT = (0.1, 0.5, 2, 5, 10, 20, 40, 60)
_POINTS = 200
_Run = tuple[str, str, Sequence[Trials]]
"""A label, a colour, and the trials of all corpora with one number of references."""


def validation_charts(results: Results) -> dict[str, dict[str, Chart]]:
    """By system and then by a short name. A corpus without skilled forgeries has fewer."""
    charts = {}
    for system, trials in grouped(results.trials, lambda each: each.system).items():
        own = [
            (counted(count, "reference"), colour, members)
            for ((_, count), members), colour in zip(runs(trials).items(), cycle(PALETTE))
        ]
        stable = [row for row in results.stability if row["system"] == system]
        neighbours = [row for row in results.rows().get("neighbours", ()) if row["system"] == system]
        made = {
            "DET": _det(own),
            "Tippett": _tippett(own, results.study.protocol is Protocol.CASEWORK),
            "Stability of FAR and FRR": _traced("FAR (solid) and FRR (dashed)", stable, "far", "frr"),
            "Stability of accuracy": _traced("Accuracy", stable, "accuracy"),
            "Stability of minimum Cllr": _traced("Minimum Cllr", stable, "cllr_min", scale=1),
            "AER against k": _traced("AER", neighbours, "aer", along="k"),
        }
        charts[system] = {name: chart for name, chart in made.items() if chart.series}
    return charts


def _deviates(shares: Floats) -> Floats:
    return np.asarray(ndtri(np.clip(shares, 1e-4, 1 - 1e-4)))


def _det(own: Sequence[_Run]) -> Chart:
    series = []
    for label, colour, trials in own:
        for kind, mark in ((Kind.SKILLED, Mark.LINE), (Kind.RANDOM, Mark.DASHED)):
            if len(forged := values(trials, kind)):
                # Rounding drops the steps too small to see, which would be most of a large corpus's.
                curve = _deviates(np.stack(error_curve(values(trials, Kind.GENUINE), forged)[1:])).round(2)
                far, frr = curve[:, np.r_[True, np.diff(curve).any(axis=0)]]
                series.append(Series(label if kind is Kind.SKILLED else "", far, frr, colour, mark))
    places = _deviates(np.array(_DET_PERCENT) / 100).tolist()
    ticks = tuple(zip(places, (f"{percent:g}" for percent in _DET_PERCENT), strict=True))
    x, y = (
        Axis(name, places[0], places[-1], ticks) for name in ("Forgeries accepted, %", "Genuine rejected, %")
    )
    return Chart("DET: skilled (solid) and random (dashed) forgeries", x, y, series)


def _tippett(own: Sequence[_Run], ratios: bool) -> Chart:
    sides = {Kind.GENUINE: Mark.LINE, Kind.SKILLED: Mark.DASHED}
    everything = np.concatenate([values(trials, kind) for _, _, trials in own for kind in sides])
    low, high = np.percentile(everything, [0, 100] if ratios else [1, 99]) + np.array([-0.1, 0.1])
    grid = np.linspace(low, high, _POINTS)
    series = [
        Series(
            label if kind is Kind.GENUINE else "",
            grid,
            100 - 100 * np.searchsorted(np.sort(found), grid) / len(found),
            colour,
            mark,
        )
        for label, colour, trials in own
        for kind, mark in sides.items()
        if len(found := values(trials, kind))
    ]
    x = Axis("log10 LR" if ratios else "Decision less its threshold", low, high)
    return Chart(
        "Tippett: genuine (solid) and skilled forgeries (dashed)", x, Axis("At or above, %", 0, 101), series
    )


def _traced(
    label: str, rows: Sequence[Row], *measures: str, along: str = "writers", scale: float = 100
) -> Chart:
    series = []
    for (count, own), colour in zip(grouped(rows, lambda row: row["references"]).items(), cycle(PALETTE)):
        for measure, mark in zip(measures, (Mark.LINE, Mark.DASHED), strict=False):
            points = np.array([(row[along], scale * row[measure]) for row in own if measure in row])
            if len(points) > 1:
                series.append(
                    Series(
                        counted(count, "reference") if mark is Mark.LINE else "",
                        points[:, 0],
                        points[:, 1],
                        colour,
                        mark,
                    )
                )
    heights = np.concatenate([each.y for each in series] or [np.zeros(1)])
    margin = 0.1 * np.ptp(heights) + 0.005 * scale
    y = Axis("Per cent" if scale == 100 else "Bits", max(0, heights.min() - margin), heights.max() + margin)
    x = Axis("Writers" if along == "writers" else along, 0, max((row[along] for row in rows), default=0) + 1)
    return Chart(f"{label} against {along}", x, y, series)
