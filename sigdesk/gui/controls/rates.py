"""The measured error rates, as a small table."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from sigdesk.findings.rates import NOT_HELD_OUT, MeasuredRates, Trait, in_order, rate_sentences

_HEADINGS = (
    "Error rates",
    "Writers",
    "Refs",
    "Own hand called unusual",
    "Imitations accepted",
    "Right verdict",
)
_WIDTHS = (26, 12, 8, 22, 20, 12)  # per cent


class Rates(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.setProperty("role", "muted")

    def present(self, rates: Sequence[MeasuredRates] = (), unmeasured: Sequence[Trait] = ()) -> None:
        rows = [_row("th", _HEADINGS), *(_row("td", each.cells) for each in in_order(rates))]
        notes = [each.sentence for each in unmeasured]
        if not all(each.held_out for each in rates):
            notes.append(f"* {NOT_HELD_OUT}")
        table = (
            f"<table cellspacing='0' cellpadding='2' width='100%'>{''.join(rows)}</table>" if rates else ""
        )
        self.setText(table + "<br>".join(map(escape, notes)))
        self.setAccessibleDescription(" ".join(rate_sentences(rates, unmeasured)))
        self.setVisible(bool(rates or unmeasured))


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>{}</tr>".format(
        "".join(
            f"<{tag} align='left' width='{width}%'><small>{escape(cell)}</small></{tag}>"
            for cell, width in zip(cells, _WIDTHS, strict=True)
        )
    )
