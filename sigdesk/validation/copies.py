"""Measures copy detection: altered copies caught, and false alarms on genuine signatures."""

from collections.abc import Sequence

from numpy.random import Generator

from sigdesk.arrays import Pixels
from sigdesk.checks.copies import find_copy
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.copies import forged_copy

REFERENCES = 10


def copy_trials(genuine: Sequence[Pixels], random: Generator) -> tuple[list[bool], list[bool]]:
    """For one writer: whether a copy of each reference is caught, and whether each other signature alarms."""
    signatures = [signature_from_pixels(grey) for grey in genuine]
    references = signatures[:REFERENCES]
    copies = [signature_from_pixels(forged_copy(grey, random)) for grey in genuine[:REFERENCES]]
    caught, alarms = (
        [find_copy(signature, references) is not None for signature in questioned]
        for questioned in (copies, signatures[REFERENCES:])
    )
    return caught, alarms
