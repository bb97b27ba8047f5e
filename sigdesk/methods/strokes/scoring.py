"""From distances to a score: which references to judge by, and how much variation to allow."""

from dataclasses import dataclass

import numpy as np

from sigdesk.arrays import Floats, Mask
from sigdesk.methods.strokes.norms import Norms

_OUTLIER = 0.4  # how much further from the rest than they are from each other


@dataclass(frozen=True)
class Judgement:
    score: float
    references: int
    """How many references it rests on."""
    obstacle: str = ""
    """Why the score cannot be relied on, if so."""


def judge(distances: Floats, among: Floats, norms: Norms) -> Judgement:
    """Judges by `distances` (n,) to the references and the symmetric distances `among` (n, n) them."""
    alike = (among < norms.apart) | np.eye(len(among), dtype=bool)
    lone = (alike.sum(1) == 1) & (len(among) > 2)
    resembled = distances < norms.apart
    # The form is that of the nearest reference that others back up or, if none is near, the commonest.
    backed = resembled & ~lone
    anchor = np.lexsort((distances, np.where(backed, -np.inf, -alike.sum(1))))[0]
    form = _without_outlier(alike[anchor], among)
    within, count = among[np.ix_(form, form)], int(form.sum())
    wild = count > 1 and within.sum() / (count * (count - 1)) > (norms.wildest + norms.apart) / 2
    obstacle = ""
    if 2 * lone.sum() > len(lone) or (wild and len(among) > 2):
        obstacle = "The references are too unlike each other to show how this writer usually signs."
    elif resembled.any() and not backed.any():
        obstacle = "It resembles only a reference that is unlike the others; more of that form are needed."
    return Judgement(float(_allowance(within, norms) - distances[form].mean()), count, obstacle)


def _without_outlier(form: Mask, among: Floats) -> Mask:
    """One reference far from the rest, perhaps itself an imitation, must not widen what passes as usual."""
    count = int(form.sum())
    if count < 5:
        return form
    totals = np.where(form, np.where(np.eye(len(form), dtype=bool), 0, among) @ form, -np.inf)
    furthest = totals.argmax()
    rest = (totals[form].sum() - 2 * totals[furthest]) / ((count - 1) * (count - 2))
    kept: Mask = form & (
        (np.arange(len(form)) != furthest) | (totals[furthest] / (count - 1) < rest + _OUTLIER)
    )
    return kept


def _allowance(among: Floats, norms: Norms) -> float:
    """The distance to expect of this writer: their own spread, drawn toward the typical when they are few."""
    informative = (among > norms.twin) & ~np.eye(len(among), dtype=bool)
    if not informative.any():
        return norms.typical
    # A reference and its near-twins make one observation.
    others = (1 / (len(among) - informative.sum(1))).sum() - 1
    spread = np.clip(among[informative].mean(), norms.steadiest, norms.wildest)
    return float(norms.typical + 0.82 * others / (others + 1.4) * (spread - norms.typical))
