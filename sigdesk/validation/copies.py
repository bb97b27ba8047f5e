"""Measures copy detection: altered copies caught, and false alarms on genuine signatures."""

from collections.abc import Sequence

from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.checks.copies import find_copy
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.scans.refusals import NoInk
from sigdesk.scans.signature import Signature
from sigdesk.simulate.copies import forged_copy

REFERENCES = 10


def copy_trials(genuine: Sequence[Pixels], random: Generator) -> tuple[list[bool], list[bool]]:
    """For one writer: whether a copy of each reference is caught, and whether each other signature alarms.

    A scan that is refused is left out, and a copy that is refused is not caught.
    """
    scans = [(grey, signature) for grey in genuine if (signature := read_crop(grey))]
    references = [signature for _, signature in scans[:REFERENCES]]
    copies = [read_crop(forged_copy(grey, random)) for grey, _ in scans[:REFERENCES]]
    caught, alarms = (
        [signature is not None and find_copy(signature, references) is not None for signature in questioned]
        for questioned in (copies, [signature for _, signature in scans[REFERENCES:]])
    )
    return caught, alarms


def read_crop(grey: Pixels) -> Signature | None:
    """None if no handwriting is found."""
    try:
        return signature_from_pixels(grey)
    except NoInk:
        return None
