"""Recognises a questioned signature that was scanned sideways, upside down, mirrored or squashed.

Any of these would look like a forgery. The outlines, which no affine map changes, propose what to undo.
"""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from sigdesk.checks.outline import ANGLES, Outline, outline, outlines, placement
from sigdesk.checks.repairs import CLEARLY, best_fit, explains, likeliest, with_ink
from sigdesk.findings.outcome import Cause, Withheld
from sigdesk.methods.strokes.alignment import turn_between
from sigdesk.methods.strokes.comparison import Comparison, compare
from sigdesk.methods.strokes.description import describe
from sigdesk.methods.strokes.network import Network
from sigdesk.scans.ink import turned
from sigdesk.scans.signature import Signature

_USUAL_TILT = 35  # degrees, like the next two
_SIDEWAYS = 70  # alignment may follow a greater turn, but the calibration holds for upright writing only
_SKEW = 25
_STRETCH_COST = 0.8
_MIXES = np.array([np.cos(ANGLES), np.sin(ANGLES)])
_MIRROR_COST = 0.08
_SQUASHED = np.log(1.6)  # a standard fax that has lost its resolution tag is half as high as it should be


def misplacement(questioned: Signature, references: Sequence[Signature], network: Network) -> Withheld | None:
    """How it lies wrongly against the references, if it does."""
    own, others = questioned.derived(outline).untrimmed(), outlines(references).untrimmed()
    (fit, turn), (mirrored_fit, mirrored_turn) = (_best_turn(each, others) for each in (own, own.mirrored()))
    if mirrored_fit > fit + _MIRROR_COST:
        flipped = with_ink(questioned, turned(cv2.flip(questioned.ink, 0), mirrored_turn)[0])
        if explains(flipped, questioned, references, network):
            return Withheld(Cause.MIRRORED)
    if abs(turn) > _USUAL_TILT and (needed := _confirmed(turn, questioned, references, network)):
        return Withheld(Cause.TURNED, degrees=needed)
    flatter = own.elongations[0] - median(others.elongations[:, 0])
    if abs(flatter) > _SQUASHED:
        scale = np.exp(flatter / 2)
        restored = with_ink(questioned, cv2.resize(questioned.ink, None, fx=1 / scale, fy=scale))
        if explains(restored, questioned, references, network):
            return Withheld(Cause.FLATTER if flatter > 0 else Cause.TALLER)
    return None


def fits_as_it_lies(questioned: Signature, best: Comparison, network: Network) -> bool:
    """Whether it is upright, and as near a reference as a typical writer's signatures are to each other."""
    return best.distance < network.norms.typical and abs(_tilt(questioned, best, network)) < _USUAL_TILT


def _best_turn(own: Outline, others: Outline) -> tuple[float, float]:
    """How well an outline can match any of the others, and at what turn in degrees clockwise."""
    # The map at any angle is a mix of those at no turn and at a quarter turn.
    places = placement(own.whitenings, others.whitenings, np.array([0, np.pi / 2]))
    across, down = ((places[..., 0, axis] + 1j * places[..., 1, axis]) @ _MIXES for axis in (0, 1))
    turning, stretching = across - 1j * down, across + 1j * down
    fits = own.as_part_of(others)[:, 0] - _STRETCH_COST * np.abs(stretching / turning)
    return fits.max(), float(np.angle(turning.flat[fits.argmax()], deg=True))


def _confirmed(turn: float, questioned: Signature, references: Sequence[Signature], network: Network) -> int:
    """The turn to ask for, from 0 to 345, or 0 if the signature can be compared as it lies."""
    righted = with_ink(questioned, turned(questioned.ink, turn)[0])
    best = best_fit(righted, references, network)
    turn += _tilt(righted, best, network)
    if best.distance > network.norms.wildest or abs(turn) < _USUAL_TILT:
        return 0
    for each in compare(questioned, likeliest(righted, references, network), network):
        if each.distance < best.distance + CLEARLY and abs(_tilt(questioned, each, network)) < _SIDEWAYS:
            return 0
    # A sheet is fed in by quarter turns; the rest is the hand's own tilt.
    step = 90 if abs(turn - 90 * round(turn / 90)) < _SKEW else 15
    return step * round(turn / step) % 360


def _tilt(signature: Signature, comparison: Comparison, network: Network) -> float:
    """The degrees clockwise from the signature's ink to the other's."""
    own = signature.derived(describe, network, 0.0)
    factor = turn_between(own.in_ink(own.points), comparison.other.in_ink(comparison.placed))
    return float(np.angle(factor, deg=True))
