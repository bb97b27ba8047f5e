import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigdesk.registry.records import CaseDetails
from sigdesk.report.case import case_report
from sigdesk.report.glyphs import isolated, printable


def report_on(records, text):
    return case_report(records.case([records.item(1)], [], CaseDetails("1", text, notes=isolated(text))))


@pytest.mark.parametrize("name", ["Zoë Nguyễn", "Ελένη", "Дмитрий", "محمد", "कमला", "কমলা", "王小明", "陳"])
def test_names_in_each_script_are_printed(records, pages_of, name):
    report = report_on(records, name)
    assert report.warnings == []
    assert set(name) <= set(pages_of(report.data)[0])


def test_a_character_without_a_glyph_is_named_and_keeps_its_place(records, pages_of):
    report = report_on(records, "before😀after")
    assert "U+1F600 GRINNING FACE" in report.warnings[0]
    pages = pages_of(report.data)
    assert "before[U+1F600]after" in pages[0]
    assert "U+1F600 GRINNING FACE" in pages[-1]


def test_a_direction_override_cannot_disguise_a_file_name():
    assert printable("scan\u202egnp.exe", set()) == "scan[U+202E]gnp.exe"


_SCRIPTS = st.characters(max_codepoint=0x0E7F) | st.sampled_from("\u200d\u200c\u0301\u064e\u094d\ufe0f 王a")


@settings(max_examples=15)
@given(st.text(_SCRIPTS | st.characters(), min_size=150, max_size=200))
def test_any_text_can_be_typeset(records, text):
    assert report_on(records, text).data.startswith(b"%PDF")
