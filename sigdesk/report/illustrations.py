"""The pictures and plots of an exhibit, and those that explain a finding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import cv2
import numpy as np

from sigdesk.arrays import Pixels
from sigdesk.checks.copies import superimposition
from sigdesk.methods.strokes.deviation import Deviation
from sigdesk.plots.measurements import compare_sizes, measure
from sigdesk.plots.pictures import deviation_map, overlay
from sigdesk.plots.texture import hot_chart, run_length_charts
from sigdesk.registry.records import Examination, Item, Scan
from sigdesk.report import wording
from sigdesk.report.drawing import drawn, pictured
from sigdesk.report.record import CaseRecord
from sigdesk.scans.signature import Region, Signature

Size = tuple[float, float]
"""The width and height of a box on the page, in millimetres."""

_PLATE_MM = (52, 20)


class Arrow(NamedTuple):
    number: int
    tail: tuple[float, float]
    tip: tuple[float, float]
    """In page pixels."""


def scaled(record: CaseRecord, scan: Scan, set_dpi: float | None) -> Signature:
    """With the examiner's own scale, where one was set."""
    signature = record.signature(scan)
    return replace(signature, dpi=set_dpi) if set_dpi else signature


def as_received(
    record: CaseRecord,
    scan: Scan,
    set_dpi: float | None,
    size: Size,
    page_size: Size,
    arrows: Sequence[Arrow] = (),
) -> dict[str, Any]:
    """The signature untouched, its whole page with its box unless it fills the page, and its file's facts."""
    # The box on an encrypted file of format 1 may be in other pixels than its page has today.
    sheet, region = None if scan.old_pixels else record.sheet(scan), scan.region
    whole = sheet is not None and (region.width, region.height) == (sheet.width, sheet.height)
    page = None
    if sheet and not whole:
        box = np.array([region.x, region.y, region.width, region.height]) / ([sheet.width, sheet.height] * 2)
        page = {**pictured(sheet.pixels, *page_size), "frame": box.tolist()}
    details = (
        wording.reading(scan),
        wording.resolution(scan, set_dpi),
        "the signature is the whole image" if whole else "",
        "its page is not shown, since the file is encrypted" if sheet is None else "",
    )
    return {
        "picture": annotated(sheet.pixels if sheet and whole else record.picture(scan), region, arrows, size),
        "page": page,
        "file": scan.name,
        "sha256": scan.sha256,
        "details": "; ".join(filter(None, details)),
    }


def annotated(pixels: Pixels, region: Region, arrows: Sequence[Arrow], size: Size) -> dict[str, Any]:
    """The region's pixels, at any scale, with blank paper added where an arrow reaches beyond them."""
    extent = np.array(pixels.shape[1::-1])
    ends = np.array([(each.tail, each.tip) for each in arrows]).reshape(-1, 2, 2) - (region.x, region.y)
    ends = (ends * extent / (region.width, region.height)).clip(-extent.max(), 2 * extent.max())
    spanned = np.vstack([(0, 0), extent, *ends])
    before, after = np.ceil(-spanned.min(0)).astype(int), np.ceil(spanned.max(0) - extent).astype(int)
    (left, top), (right, bottom) = before.tolist(), after.tolist()
    padded = cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(255,) * 3)
    places = ((ends + before) / (before + extent + after)).tolist()
    return {
        **pictured(padded, *size),
        "arrows": [
            {"number": each.number, "tail": tail, "tip": tip}
            for each, (tail, tip) in zip(arrows, places, strict=True)
        ],
    }


def copy_overlay(record: CaseRecord, questioned: Scan, other: Scan, label: str) -> dict[str, Any]:
    pair = record.signature(questioned), record.signature(other)
    picture = overlay(*pair, superimposition(*pair).to_questioned)
    return {"label": label, "picture": pictured(picture.pixels, 110, 28)}


def comparison(record: CaseRecord, item: Item, examination: Examination) -> dict[str, Any]:
    """Measurements, the deviation map and the overlay."""
    basis = examination.basis
    questioned = record.signature(basis.questioned)
    sizes = [
        measure(record.signature(each.scan), record.references.get(each.id, each).set_dpi)
        for each in basis.references
    ]
    deviation = record.deviation(examination)
    position = _nearest_in_layout(deviation)
    nearest = basis.references[position]
    laid_over = overlay(questioned, record.signature(nearest.scan), deviation.to_questioned[position])
    return {
        "measurements": [each.cells() for each in compare_sizes(measure(questioned, item.set_dpi), sizes)],
        "map": pictured(deviation_map(questioned, deviation).pixels, *_PLATE_MM),
        "overlay": {"label": record.label(nearest), "picture": pictured(laid_over.pixels, *_PLATE_MM)},
    }


def textures(record: CaseRecord, examination: Examination) -> dict[str, Any]:
    """The histograms that the papers' methods compare."""
    questioned = record.signature(examination.basis.questioned)
    references = [record.signature(each.scan) for each in examination.basis.references]
    return {
        "runs": [drawn(chart) for chart in run_length_charts(questioned, references).values()],
        "hot": drawn(hot_chart(questioned, references)),
    }


def _nearest_in_layout(deviation: Deviation) -> int:
    linear, shift = deviation.to_questioned[..., :2], deviation.to_questioned[:, None, :, 2]
    laid = deviation.counterparts @ linear.transpose(0, 2, 1) + shift
    return int(np.linalg.norm(laid - deviation.points, axis=2).mean(1).argmin())
