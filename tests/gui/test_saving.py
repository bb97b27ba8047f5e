"""Typed text is never lost and never overwrites newer work, and what is shown is what was sealed."""

import sys

import pytest

from sigdesk.casework import cases, opinions
from sigdesk.casework.records import Conclusion, Opinion
from sigdesk.registry.database import FILE_NAME
from tests.desks import tamper


@pytest.fixture
def opinion(desk, finding):
    return opinions.record(desk, Opinion(finding.item_id, finding.writer_id, Conclusion.PROBABLE, "Fluent."))


def test_the_window_follows_an_opinion_changed_elsewhere(opinion, bench, desk):
    pane = bench.go("Your opinion")
    opinions.record(desk, Opinion(*bench.state.pair, Conclusion.ELIMINATION, "Traced."))
    bench.wait(lambda: pane.inputs.conclusion is Conclusion.ELIMINATION)
    bench.type("Reasons", " Twice.")
    bench.keys("Ctrl+S")
    assert bench.state.file.opinion(*bench.state.pair).text == "elimination: Traced. Twice."


@pytest.mark.parametrize(
    ("reply", "kept"), [("Keep the stored text", "theirs"), ("Save mine over it", "mine")]
)
def test_a_stale_write_shows_both_texts_and_the_examiner_decides(bench, desk, case, reply, kept):
    page = bench.go("Case details")
    bench.type("Notes for the report", "mine")
    bench.type("Title", "A will")
    cases.edit_details(desk, case.id, {"notes": "theirs"})
    bench.pause()
    assert [bench.field(name).toPlainText() for name in ("Stored", "Yours")] == ["theirs", "mine"]
    assert cases.read(desk, case.id).case.details.notes == "theirs"
    bench.press(reply)
    details = cases.read(desk, case.id).case.details
    assert (details.notes, page.fields["notes"].toPlainText(), details.title) == (kept, kept, "A will")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open database be moved")
def test_typed_text_outlasts_the_loss_of_the_registrys_folder(bench, case, registry_folder):
    page, away = bench.go("Case details"), registry_folder.with_name("away")
    registry_folder.rename(away)
    bench.type("Notes for the report", "precious")
    bench.pause()
    bench.session.refresh()
    bench.settle()
    assert str(registry_folder) in bench.notices[0]
    assert page.fields["notes"].toPlainText() == "precious"
    bench.press("Not saved…")
    assert "precious" in bench.all_text()
    bench.press("Cancel")
    away.rename(registry_folder)
    bench.wait(lambda: bench.state.case.details.notes == "precious")


def test_a_new_conclusion_takes_the_old_reasons_only_when_asked(opinion, bench):
    pane = bench.go("Your opinion")
    bench.scroll(pane.inputs.choices[Conclusion.PROBABLE], -120)
    assert pane.inputs.conclusion is Conclusion.PROBABLE
    bench.press("Elimination")
    assert pane.inputs.reasons.toPlainText() == ""
    bench.press("Keep the earlier reasons")
    bench.press("Record")
    assert [each.text for each in bench.state.file.versions] == ["probable: Fluent.", "elimination: Fluent."]


def test_an_opinion_on_other_material_is_marked_until_it_is_confirmed(opinion, bench, samples):
    bench.drop(bench.page.references, samples.file(4))
    assert "stale" in bench.go("Overview").table.rows[0][1]
    pane = bench.go("Your opinion")
    assert pane.caution.text() == bench.state.file.opinions[0].stale != ""
    bench.press("Record")
    assert not pane.caution.isVisible()


@pytest.mark.parametrize("command", ["Remove item…", "Delete case…"])
def test_a_deletion_names_the_opinions_it_would_erase(opinion, bench, command):
    bench.choose(command)
    assert "probable" in bench.words()
    assert "Sample writer A" in bench.words()


def test_a_tampered_record_is_named_and_not_shown(opinion, open_window, case, registry_folder):
    tamper(registry_folder / FILE_NAME, "UPDATE opinions SET record = replace(record, 'Fluent', 'Forged')")
    examiner = open_window(case)
    assert "opinion" in examiner.notices[0].lower()
    examiner.go("Case details")
    assert examiner.state.file is None


def test_closing_asks_about_an_opinion_typed_for_several_items(bench):
    bench.go("Overview")
    bench.type("Reasons", "Half a thought")
    assert not bench.window.close()
    assert "not recorded" in bench.words()
