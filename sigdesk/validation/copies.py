"""Measures copy detection: altered copies caught, and false alarms on genuine signatures."""

from collections.abc import Sequence

from numpy.random import Generator

from sigdesk.checks.copies import find_copy
from sigdesk.simulate.copies import forged_copy
from sigdesk.validation.corpora import Scan
from sigdesk.validation.examinations import altered

REFERENCES = 10


def copy_trials(genuine: Sequence[Scan], random: Generator) -> tuple[list[bool], list[bool]]:
    """For one writer: whether a copy of each reference is caught, and whether each other signature alarms.

    A scan that is refused is left out, and a copy that is refused is not caught.
    """
    scans = [(scan, signature) for scan in genuine if (signature := altered(scan))]
    references = [signature for _, signature in scans[:REFERENCES]]
    copies = [altered(scan, lambda grey: forged_copy(grey, random)) for scan, _ in scans[:REFERENCES]]
    caught, alarms = (
        [signature is not None and find_copy(signature, references) is not None for signature in questioned]
        for questioned in (copies, [signature for _, signature in scans[REFERENCES:]])
    )
    return caught, alarms
