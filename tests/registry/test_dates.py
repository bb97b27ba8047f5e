from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk.registry.dates import impossibility, is_after, span

FORMS = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%B %Y", "%Y-%m", "%Y")


@given(st.dates(date(1900, 1, 1), date(2025, 1, 1)), st.sampled_from(FORMS), st.sampled_from(FORMS))
def test_a_real_day_is_never_called_impossible_however_it_is_written(day, form, other):
    earliest, latest = span(day.strftime(form))
    assert earliest <= day <= latest
    assert not impossibility(day.strftime(form))
    assert not is_after(day.strftime(form), day.strftime(other))


@given(st.text("0123456789-/. May"))
def test_any_text_is_read_without_a_fault(text):
    assert impossibility(text) in ("", "there is no such day", "that is in the future")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2021-02-29", "there is no such day"),
        ("31st April 2020", "there is no such day"),
        ("13/13/2020", "there is no such day"),
        ("2999", "that is in the future"),
        ("about 2999", ""),
        ("2019-20", ""),
    ],
)
def test_what_cannot_be(text, why):
    assert impossibility(text) == why


def test_a_date_is_later_only_if_it_is_so_on_both_readings():
    assert not is_after("3/4/2020", "20 March 2020")
    assert is_after("3/4/2020", "1 March 2020")
