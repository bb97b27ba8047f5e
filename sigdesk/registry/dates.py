"""Reads the dates that examiners type, as far as is needed to tell that one is impossible."""

import calendar
import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Span(NamedTuple):
    earliest: date
    latest: date


class NoSuchDay(ValueError):
    pass


def span(text: str) -> Span | None:
    """The days that the text could mean, or None if it is not simply a date, as with "about 1998".

    3/4/2020 could be March or April, and stands for both. Raises `NoSuchDay` for one like 30 February.
    """
    words = re.split(r"[-/.,\s]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text.casefold()).strip(" ."))
    named = [_MONTHS.index(word[:3]) + 1 for word in words if word.isalpha() and word[:3] in _MONTHS]
    years = [word for word in words if re.fullmatch(r"[12]\d{3}", word)]
    small = [int(word) for word in words if re.fullmatch(r"\d{1,2}", word)]
    if len(years) != 1 or len(named) > 1 or len(words) > 3 or len(words) != 1 + len(named) + len(small):
        return None
    year, parts = int(years[0]), named + small
    if not parts:
        return Span(date(year, 1, 1), date(year, 12, 31))
    if len(parts) == 1:
        if not 1 <= parts[0] <= 12:
            return None  # such as 2019-20
        return Span(date(year, parts[0], 1), date(year, parts[0], calendar.monthrange(year, parts[0])[1]))
    days = []
    for month, day in [parts] if named or words[0] == years[0] else [parts, parts[::-1]]:
        with suppress(ValueError):
            days.append(date(year, month, day))
    if not days:
        raise NoSuchDay(text)
    return Span(min(days), max(days))


def impossibility(text: str) -> str:
    """Why this cannot be the date of something that has happened, or an empty string."""
    try:
        days = span(text)
    except NoSuchDay:
        return "there is no such day"
    return "that is in the future" if days and days.earliest > date.today() else ""


def is_after(text: str, other: str) -> bool:
    """Whether the first date is later than the second, however either is read."""
    with suppress(NoSuchDay):
        first, second = span(text), span(other)
        return bool(first and second and first.earliest > second.latest)
    return False
