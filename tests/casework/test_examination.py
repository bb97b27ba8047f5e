import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk import SigDeskError, Verdict
from sigdesk.casework import viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import edit_item, examine, examine_item, second_opinions
from sigdesk.casework.intake import Incoming
from sigdesk.casework.reproduction import reproduce
from sigdesk.errors import Cancelled
from sigdesk.evidence.calibration import Calibration
from sigdesk.scans.signature import Brush, Edits, Region
from tests.desks import examined, tamper

EDITS = Edits((Brush(((40.0, 40.0), (90.0, 90.0)), 12.0),), rotation=4.0)


def test_the_finding_is_the_library_s_from_memory_cache_or_original(
    desk, writer, reference_files, genuine_file
):
    expected = sigdesk.enroll(reference_files[:3]).examine(genuine_file)
    assert examined(desk, writer, genuine_file).finding == expected
    for harm in ("SELECT 1", "UPDATE cache SET data = zeroblob(99)", "DELETE FROM cache"):
        tamper(desk.database.path, harm)
        with Desk(desk.folder) as afresh:
            assert examined(afresh, writer, genuine_file).finding == expected


def test_without_a_case_nothing_is_stored(desk, writer, genuine_file):
    before = (
        desk.revision(),
        desk.database.rows("SELECT sha256 FROM originals UNION SELECT scan_key FROM cache"),
    )
    assert examined(desk, writer, genuine_file).id == 0
    assert before == (
        desk.revision(),
        desk.database.rows("SELECT sha256 FROM originals UNION SELECT scan_key FROM cache"),
    )


def test_a_finding_records_all_that_it_was_made_from(desk, writer, case, finding):
    assert desk.findings.of(case.id) == [finding]
    assert finding.basis.references == tuple(desk.references.of(writer.id))
    assert finding.basis.questioned == desk.items.get(finding.item_id).scan
    assert finding.finding.calibration_id == Calibration.shipped().id
    assert finding.finding.recipe.program == sigdesk.__version__


def test_a_bad_file_stops_neither_the_batch_nor_its_order(desk, writer, case, samples, tmp_path):
    files = [samples.file(100), tmp_path / "gone.png", tmp_path, samples.file(101)]
    outcomes = list(examine(desk, writer.id, files, case.id))
    assert [outcome.incoming.path for outcome in outcomes] == files
    assert [outcome.item and outcome.item.label for outcome in outcomes] == ["Q1", None, None, "Q2"]
    assert "gone.png" in str(outcomes[1].error)
    assert "no images" in str(outcomes[2].error)


def test_a_case_is_opened_once_and_only_for_a_good_file(desk, writer, samples, tmp_path):
    def draft():
        return desk.cases.add_draft().id

    list(examine(desk, writer.id, [tmp_path / "gone.png"], draft))
    assert desk.cases.all() == []
    list(examine(desk, writer.id, [samples.file(100), samples.file(101)], draft))
    assert [case.items for case in desk.cases.all()] == [2]


def test_cancelling_keeps_exactly_what_was_reported(desk, writer, case, samples):
    def stop(done, total, what):
        if (done, what) == (2, "Examining"):
            raise Cancelled

    reported = []
    with pytest.raises(Cancelled):
        reported.extend(
            examine(desk, writer.id, [samples.file(100 + n) for n in range(4)], case.id, progress=stop)
        )
    assert [outcome.examination for outcome in reported] == desk.findings.of(case.id)
    assert len(reported) == 2


def test_the_same_file_again_is_the_same_item_and_keeps_its_cleaning(
    desk, writer, case, finding, genuine_file
):
    assert examined(desk, writer, genuine_file, case) == finding
    edit_item(desk, finding.item_id, finding.basis.questioned.region, EDITS)
    assert "region or cleaning" in desk.findings.get(finding.id).outdated
    again = examined(desk, writer, genuine_file, case)
    assert (again.item_id, again.basis.questioned.edits) == (finding.item_id, EDITS)
    assert again.finding.score != finding.finding.score
    assert again == examine_item(desk, finding.item_id, writer.id)
    assert reproduce(desk, finding.id).agrees
    assert reproduce(desk, again.id).agrees


def test_changed_references_mark_a_finding_and_never_alter_it(desk, writer, case, finding):
    desk.references.set_aside(2, "Disputed")
    new = examine_item(desk, finding.item_id, writer.id)
    assert [one.label for one in new.basis.references + new.basis.set_aside] == ["R1", "R3", "R2"]
    assert desk.findings.of(case.id) == [
        replace(finding, outdated="Based on an earlier set of references."),
        new,
    ]
    assert reproduce(desk, finding.id).agrees
    desk.references.reinstate(2)
    assert examine_item(desk, finding.item_id, writer.id).id > new.id


def test_a_copy_is_named_by_its_reference_s_label(desk, writer, reference_files):
    desk.references.set_aside(1, "Faint")
    copy = examined(desk, writer, reference_files[2])
    assert copy.finding.verdict is Verdict.POSSIBLE_COPY
    assert copy.headline.endswith("reference R3")


def test_second_opinions_use_the_finding_s_own_material_and_are_made_once(
    desk, writer, case, finding, samples
):
    enroll(desk, writer.name, [samples.file(4)])
    opinions = second_opinions(desk, finding)
    assert [(one.finding.method, one.basis) for one in opinions] == [
        ("run-length", finding.basis),
        ("hot-airs-svm", finding.basis),
    ]
    assert second_opinions(desk, finding) == opinions == desk.findings.of(case.id)[1:]
    assert all(reproduce(desk, one.id).agrees for one in opinions)


def test_known_forgeries_reach_the_method_and_other_writers_do_not(
    desk, writer, samples, samples_of, genuine_file
):
    forgeries = samples.files(3, forged=True)
    enroll(desk, writer.name, forgeries, forged=True)
    enroll(desk, "Another", samples_of(2).files(1))
    found = examined(desk, writer, genuine_file, method="hot-svm").finding
    assert found == sigdesk.enroll(samples.files(3), "hot-svm", forgeries).examine(genuine_file)
    assert found.used_forgeries


def test_a_finding_keeps_its_calibration_when_the_laboratory_adopts_another(desk, writer, finding):
    own = replace(Calibration.shipped(), population="The laboratory's own writers.")
    versions = {"strokes": finding.finding.model_version}
    own = replace(
        own, methods=tuple(replace(one, model_version=versions.get(one.method, "old")) for one in own.methods)
    )
    desk.calibrations.adopt(own)
    new = examine_item(desk, finding.item_id, writer.id)
    assert new.finding.calibration_id == own.id != finding.finding.calibration_id
    with pytest.raises(SigDeskError, match="another version"):
        examine_item(desk, finding.item_id, writer.id, "run-length")
    desk.calibrations.adopt(None)
    assert desk.calibrations.current() is Calibration.shipped()
    assert reproduce(desk, new.id).agrees


@pytest.mark.parametrize("row", [1, 4], ids=["reference", "item"])
def test_an_original_that_fails_its_hash_is_never_examined(desk, writer, finding, row):
    tamper(desk.database.path, "UPDATE originals SET data = CAST(data || 'x' AS BLOB) WHERE rowid = ?", row)
    for attempt in (
        lambda: examine_item(desk, finding.item_id, writer.id),
        lambda: second_opinions(desk, finding),
        lambda: reproduce(desk, finding.id),
    ):
        with pytest.raises(SigDeskError, match=r"genuine-\d+\.png.*no longer matches its SHA-256"):
            attempt()


def test_enrolling_the_file_again_mends_its_damaged_original(desk, writer, finding, reference_files):
    tamper(desk.database.path, "UPDATE originals SET data = x'00' WHERE rowid = 1")
    enroll(desk, writer.name, reference_files[:1])
    assert reproduce(desk, finding.id).agrees


def test_reproducing_notices_a_wrong_result_and_names_a_missing_version(desk, finding):
    def stored(**changes):
        other = replace(finding, finding=replace(finding.finding, **changes))
        return reproduce(desk, desk.findings.add(finding.item_id, other, Calibration.shipped()).id)

    assert stored(score=finding.finding.score + 0.1).agrees is False
    older = stored(recipe=replace(finding.finding.recipe, network="older-model"))
    assert older.agrees is None
    assert f"SigDesk {sigdesk.__version__}" in older.message
    assert "older-model" in older.message


def test_a_region_of_a_page_is_shown_as_it_was_scanned(desk, writer, case, samples, tmp_path):
    ink = samples.pixels(100)
    sheet = Image.new("L", (1200, 1600), 246)
    sheet.paste(Image.fromarray(ink), (300, 900))
    sheet.save(tmp_path / "page.tif", save_all=True, append_images=[sheet])
    region = Region(300, 900, ink.shape[1], ink.shape[0], page=2)
    scan = examined(desk, writer, Incoming(tmp_path / "page.tif", region=region), case).basis.questioned
    assert scan.region == region
    for _ in ("cached", "rebuilt"):
        assert np.array_equal(viewing.picture(desk, scan), ink)
        tamper(desk.database.path, "DELETE FROM cache")
    assert Image.open(io.BytesIO(viewing.thumbnail(desk, scan))).width == 320


@pytest.mark.parametrize("deletion", ["case", "writer", "reference"])
def test_deleting_while_a_job_runs_stops_it_cleanly(desk, writer, case, genuine_file, deletion):
    delete = {"case": desk.cases.delete, "writer": desk.writers.delete, "reference": desk.references.remove}

    def meanwhile(done, total, what):
        if what == "Examining":
            delete[deletion](1)

    with pytest.raises(SigDeskError, match=r"no longer in the registry|was removed"):
        examined(desk, writer, genuine_file, case, progress=meanwhile)
    assert desk.database.rows("SELECT * FROM items") == list(desk.audit.faults()) == []


def test_one_thread_or_two_give_the_same_findings(desk, writer, samples, monkeypatch):
    files, findings = [samples.file(100 + number) for number in range(4)], []
    for workers in (1, 2):
        monkeypatch.setattr("sigdesk.casework.parallel.WORKERS", workers)
        with Desk(desk.folder) as afresh:
            findings.append([outcome.examination.finding for outcome in examine(afresh, writer.id, files)])
    assert findings[0] == findings[1]


def test_a_superseded_second_opinion_is_made_anew_beside_a_current_finding(desk, finding, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr("sigdesk.evidence.recipe.__version__", "0.2.0")
        assert all(one.finding.superseded for one in second_opinions(desk, finding))
    desk.release()
    assert not any(one.finding.superseded for one in second_opinions(desk, finding))
