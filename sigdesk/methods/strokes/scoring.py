"""From distances to a score: which references to judge by, and what their variation explains."""

from collections.abc import Callable

import numpy as np

from sigdesk.arrays import Floats, Mask
from sigdesk.findings.outcome import Cause, Withheld
from sigdesk.findings.usage import Unused, WhyUnused
from sigdesk.methods.strokes.groups import two_groups
from sigdesk.methods.strokes.network import Norms
from sigdesk.methods.verifier import Judgement

_OUTLIER = 0.5  # how much further from the rest than they are from each other
GAIN_WEIGHT = 2.4
EVEN_GAIN = 0.33  # times the logarithm of the number of references: between a writer's and a forger's


def judge(distances: Floats, among: Floats, gain: Callable[[Mask], float], norms: Norms) -> Judgement:
    """Judges by `distances` (n,) to the references and the symmetric distances `among` (n, n) them.

    `gain` gives the blend gain of a choice of references.
    """
    alike = (among < norms.apart) | np.eye(len(among), dtype=bool)
    if (first := two_groups(among)) is not None:
        alike &= first[:, None] == first
    lone = (alike.sum(1) == 1) & (len(among) > 2)
    resembled = distances < norms.apart
    # The form is that of the nearest reference that others back up or, if none is near, the commonest.
    backed = resembled & ~lone
    anchor = np.lexsort((distances, np.where(backed, -np.inf, -alike.sum(1))))[0]
    distinct = _without_twins(alike[anchor], among, norms)
    form = _without_outlier(distinct, among)
    count = int(form.sum())
    spread = form @ among @ form / (count * (count - 1)) if count > 1 else norms.typical
    wild = spread > (norms.wildest + norms.apart) / 2
    obstacle = None
    if 2 * lone.sum() > len(lone) or (wild and len(among) > 2):
        obstacle = Withheld(Cause.REFERENCES_DIFFER)
    elif resembled.any() and not backed.any():
        obstacle = Withheld(Cause.LONE_REFERENCE)
    # References steadier than any writer's cannot show the range of a hand, so their blends count for less.
    weight = np.interp(spread, [norms.twin, norms.steadiest], [0, GAIN_WEIGHT])
    explained = weight * (gain(form) - EVEN_GAIN * np.log(count))
    left_out = {
        WhyUnused.OTHER_FORM: ~alike[anchor],
        WhyUnused.TWIN: alike[anchor] & ~distinct,
        WhyUnused.OUTLIER: distinct & ~form,
    }
    return Judgement(
        float(norms.typical - distances[form].mean() + explained),
        tuple(np.flatnonzero(form).tolist()),
        tuple(Unused(int(n), why) for why, chosen in left_out.items() for n in np.flatnonzero(chosen)),
        obstacle,
        one_group=first is not None,
    )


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


def _without_twins(form: Mask, among: Floats, norms: Norms) -> Mask:
    """A reference and its near-twins make one observation. The most central of them stands for it."""
    kept = np.zeros(len(form), bool)
    for position in np.argsort(among @ form):
        kept[position] = form[position] and not (among[position, kept] < norms.twin).any()
    return kept
