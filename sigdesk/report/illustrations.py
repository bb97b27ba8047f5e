"""The pictures and plots that explain one finding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from sigdesk.checks.copies import superimposition
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.plots.measurements import compare
from sigdesk.plots.pictures import deviation_map, overlay
from sigdesk.plots.texture import hot_chart, run_length_charts
from sigdesk.registry.records import Annotation, Examination, Item, Reference, Scan
from sigdesk.report.drawing import drawn, pictured
from sigdesk.report.record import CaseRecord
from sigdesk.scans.signature import Signature


def scaled(record: CaseRecord, scan: Scan, set_dpi: float | None) -> Signature:
    """For measuring: with the examiner's own scale, where one was set."""
    return replace(record.signature(scan), dpi=set_dpi or scan.dpi)


def current(record: CaseRecord, reference: Reference) -> Reference:
    """Its date and scale may have been recorded after the finding was made."""
    return next((each for each in record.references if each.id == reference.id), reference)


def annotated(record: CaseRecord, scan: Scan, annotations: Sequence[Annotation]) -> dict[str, Any]:
    """The untouched scan, with blank paper added where an arrow reaches beyond it."""
    region, pixels = scan.region, record.picture(scan)
    size = np.array([region.width, region.height])
    ends = np.array([(each.tail, each.tip) for each in annotations]).reshape(-1, 2, 2) - (region.x, region.y)
    ends = ends.clip(-size.max(), 2 * size.max())
    spanned = np.vstack([(0, 0), size, *ends])
    before, after = np.ceil(-spanned.min(0)).astype(int), np.ceil(spanned.max(0) - size).astype(int)
    (left, top), (right, bottom) = before.tolist(), after.tolist()
    padded = cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(255,) * 3)
    places = ((ends + before) / (before + size + after)).tolist()
    return {
        "picture": pictured(padded, photograph=True),
        "arrows": [
            {"number": number, "tail": tail, "tip": tip, "note": each.note}
            for number, (each, (tail, tip)) in enumerate(zip(annotations, places, strict=True), 1)
        ],
    }


def copy_overlay(record: CaseRecord, questioned: Scan, other: Scan, label: str) -> dict[str, Any]:
    pair = record.signature(questioned), record.signature(other)
    picture = overlay(*pair, superimposition(*pair).to_questioned)
    return {"label": label, "picture": pictured(picture.pixels)}


def comparison(record: CaseRecord, item: Item, examination: Examination) -> dict[str, Any]:
    """Measurements, texture plots, the deviation map and the overlay."""
    basis = examination.basis
    questioned = record.signature(basis.questioned)
    references = [record.signature(each.scan) for each in basis.references]
    measured = compare(
        scaled(record, basis.questioned, item.set_dpi),
        [scaled(record, each.scan, current(record, each).set_dpi) for each in basis.references],
    )
    deviation = record.deviation(examination)
    nearest = _nearest_in_layout(deviation)
    laid_over = overlay(questioned, references[nearest], deviation.to_questioned[nearest])
    return {
        "measurements": [each.cells() for each in measured],
        "runs": [drawn(chart) for chart in run_length_charts(questioned, references).values()],
        "hot": drawn(hot_chart(questioned, references)),
        "map": pictured(deviation_map(questioned, deviation).pixels),
        "overlay": {"label": basis.references[nearest].label, "picture": pictured(laid_over.pixels)},
    }


def _nearest_in_layout(deviation: Deviation) -> int:
    linear, shift = deviation.to_questioned[..., :2], deviation.to_questioned[:, None, :, 2]
    laid = deviation.counterparts @ linear.transpose(0, 2, 1) + shift
    return int(np.linalg.norm(laid - deviation.points, axis=2).mean(1).argmin())
