"""The questioned signature's run-length and template histograms, over the band the references span."""

from collections.abc import Sequence

import numpy as np

from sigdesk.arrays import Mask
from sigdesk.features.hot import BINS, LAYERS, TEMPLATES, signature_hot
from sigdesk.features.run_length import COLOURS, DIRECTIONS, LONGEST, signature_run_lengths
from sigdesk.plots.chart import Axis, Chart, Mark, against_references
from sigdesk.scans.signature import Signature


def run_length_charts(questioned: Signature, references: Sequence[Signature]) -> dict[tuple[str, str], Chart]:
    """One chart for each colour and direction."""
    shares = 100 * np.stack([each.derived(signature_run_lengths) for each in (questioned, *references)])
    lengths = np.arange(1, LONGEST + 1)
    charts = {}
    for colour, of_colour in zip(COLOURS, shares.transpose(1, 2, 0, 3), strict=True):
        # Runs of ink are short, so the axis ends where hardly any are left.
        longest = max(20, int(lengths[of_colour.max(axis=(0, 1)) > 0.5].max(initial=0)))
        for direction, rows in zip(DIRECTIONS, of_colour, strict=True):
            charts[colour, direction] = Chart(
                f"{colour.capitalize()} runs, {direction}",
                Axis("Run length (pixels)", 0, longest),
                Axis("Share of runs (%)", 0, max(1.0, 1.08 * rows.max())),
                against_references(lengths, rows[0], rows[1:], Mark.LINE),
            )
    return charts


def hot_chart(questioned: Signature, references: Sequence[Signature]) -> Chart:
    shares = 100 * np.stack([each.derived(signature_hot) for each in (questioned, *references)])
    return Chart(
        "Histogram of Templates",
        Axis(f"Template: {LAYERS[0]} (left half) and {LAYERS[1]} (right half)", -0.5, BINS - 0.5),
        Axis("Share of matches (%)", 0, max(1.0, 1.08 * shares.max())),
        against_references(np.arange(BINS), shares[0], shares[1:], Mark.DOTS),
    )


def hot_templates() -> Mask:
    """Each bin's 3×3 template: the centre pixel and the two neighbours it must exceed."""
    templates = np.zeros((len(TEMPLATES), 3, 3), bool)
    for template, neighbours in zip(templates, TEMPLATES, strict=True):
        for row, column in ((0, 0), *neighbours):
            template[1 + row, 1 + column] = True
    return np.tile(templates, (len(LAYERS), 1, 1))


def hot_bin_name(index: int) -> str:
    layer, template = divmod(index, len(TEMPLATES))
    return f"{LAYERS[layer].capitalize()} template {template + 1}"
