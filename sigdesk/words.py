"""Wording that the window, the command line and the report share."""

from collections.abc import Iterable
from itertools import groupby


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ranges(prefix: str, numbers: Iterable[int]) -> str:
    """Labels with runs shortened, as "Q1, Q3 to Q7"."""
    labels = []
    for _, run in groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0]):
        names = [f"{prefix}{number}" for _, number in run]
        labels += names if len(names) < 3 else [f"{names[0]} to {names[-1]}"]
    return ", ".join(labels)
