"""From format 1, starting always from the files that SigDesk 0.2.0 wrote."""

import io
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sigdesk import SigDeskError
from sigdesk.casework import cases, custody, viewing
from sigdesk.casework.desk import Desk
from sigdesk.casework.records import Altered
from sigdesk.registry.database import FILE_NAME
from sigdesk.registry.opening import open_read_only
from sigdesk.scans.signature import Region
from tests.access import is_private
from tests.desks import tamper

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FORMAT_1 / FILE_NAME, tmp_path))


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


def seal_as_0_2_0(path, what, table, row_id, case_id):
    """Appends an entry that seals a row as it now is, by the documented formula."""
    found = rows(path, f"SELECT * FROM {table} WHERE id = {row_id}")
    seal = sha256(json.dumps(found[0], separators=(",", ":")).encode()).hexdigest() if found else ""
    entry = {"when": "2027-01-03T00:00:00Z", "who": "sample", "what": what, "withholds": False}
    entry = json.dumps(entry | {"seals": {f"{table}/{row_id}": seal}})
    digest, [(previous,)] = sha256(entry.encode()).hexdigest(), rows(path, "SELECT hash FROM audit")[-1:]
    link = sha256(f"{previous} {case_id} 0 {digest}".encode()).hexdigest()
    tamper(path, "INSERT INTO audit VALUES (NULL, ?, NULL, ?, ?, ?)", case_id, digest, link, entry)


def test_the_trail_and_findings_stay_byte_for_byte_and_the_old_file_is_kept(path):
    Desk(path.parent).close()
    kept = path.with_name("registry.format-1.sqlite3")
    for table in ("audit", "findings", "known_signatures", "items", "originals"):
        before = rows(FORMAT_1 / FILE_NAME, f"SELECT * FROM {table}")
        assert (
            rows(path, f"SELECT * FROM {table}")[: len(before)]
            == before
            == rows(kept, f"SELECT * FROM {table}")
        )
    assert [rows(one, "PRAGMA user_version") for one in (kept, path)] == [[(1,)], [(2,)]]
    assert is_private(kept)
    with Desk(path.parent) as desk:
        assert kept.name in cases.deletion_warning(desk, 1)


def test_programs_that_open_it_at_once_migrate_it_once(path):
    def revision(_):
        with Desk(path.parent) as desk:
            return desk.revision()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(revision, range(4))) == {
            len(rows(FORMAT_1 / FILE_NAME, "SELECT 1 FROM audit")) + 2
        }


def test_a_failure_at_the_last_step_leaves_format_1_whole(path, monkeypatch):
    monkeypatch.setattr("sigdesk.registry.migrations.to_format_2._carry_case", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Desk(path.parent)
    for query in ("PRAGMA user_version", "SELECT sql FROM sqlite_master", "SELECT * FROM audit"):
        assert rows(path, query) == rows(FORMAT_1 / FILE_NAME, query)


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("UPDATE opinions SET record = replace(record, 'probable', 'identification')", "opinion 1"),
        ("DELETE FROM opinions", "opinion 1"),
        ("UPDATE findings SET record = replace(record, '1.5', '4.5')", "finding 1"),
        ("UPDATE items SET record = replace(record, 'Sample note', 'Planted')", "item 1"),
        ("UPDATE known_signatures SET record = replace(record, 'Faint', '')", "reference 2"),
        ("UPDATE audit SET entry = replace(entry, 'probable', 'certain')", "entry 18"),
    ],
)
def test_a_row_that_failed_its_old_seal_still_fails(path, statement, named):
    tamper(path, statement)
    with Desk(path.parent) as desk:
        assert named in " ".join(custody.check(desk))
        with pytest.raises(Altered, match=named):
            cases.read(desk, 1)
        assert cases.edit_details(desk, 2, {"title": "The other case"}).details.title


def test_a_file_that_cannot_be_written_is_read_through_a_copy(path):
    with Desk(open_read_only(path)) as desk:
        assert (desk.folder, custody.check(desk)) == (path.parent, [])
        assert cases.read(desk, 1).opinion(1, 1).reasons == "Sample reasons"
        with pytest.raises(SigDeskError, match="read-only"):
            desk.writers.add("B")
    assert [one.read_bytes() for one in path.parent.iterdir()] == [(FORMAT_1 / FILE_NAME).read_bytes()]
    assert not desk.database.path.exists()


def test_an_old_bundle_can_be_bundled_and_backed_up_again(tmp_path):
    with Desk(tmp_path / "first") as desk:
        custody.restore(desk, FORMAT_1 / "bundle")
        custody.export_bundle(desk, 1, tmp_path / "bundle")
        custody.backup(desk, tmp_path / "backup")
    for name in ("bundle", "backup"):
        with Desk(tmp_path / f"from {name}") as desk:
            custody.restore(desk, tmp_path / name)
            assert cases.read(desk, 1).leading(1, 1).finding.log10_lr == 1.5


def test_what_only_the_old_trail_knew_is_carried_over(path):
    tamper(path, "DELETE FROM twins")
    tamper(path, "DELETE FROM items WHERE id = 2")
    seal_as_0_2_0(path, "Q2 removed with its findings: again.png", "items", 2, 1)
    tamper(path, "UPDATE items SET record = json_set(record, '$.scan.region.x', 9)")
    seal_as_0_2_0(path, "Q1 changed", "items", 1, 1)
    tamper(path, "UPDATE calibrations SET adopted = 1")
    with Desk(path.parent) as desk:
        file = cases.read(desk, 1)
        assert (file.removed, custody.check(desk)) == (["Q2"], [])
        assert "earlier region" in file.opinion(1, 1).stale
        assert file.reveal(1, 1).when == file.examinations[0].made
        assert desk.calibrations.adopted() == file.examinations[0].finding.calibration_id


def test_a_region_follows_its_page_into_today_s_pixels(path):
    """0.2.0 ignored an aspect with no unit, and today such pixels are squared."""
    page = np.full((2000, 1700), 255, np.uint8)
    page[1500:1700, 600:1000] = 0
    aspect = {"x_resolution": 5, "y_resolution": 4, "resolution_unit": 1}
    Image.fromarray(page).save(fax := io.BytesIO(), "TIFF", compression="tiff_lzw", **aspect)
    fingerprint, box = sha256(fax.getvalue()).hexdigest(), vars(Region(600, 1500, 400, 200))
    scan = json.dumps({"name": "fax.tif", "sha256": fingerprint, "region": box, "dpi": 200.0})
    tamper(path, "INSERT INTO originals VALUES (?, ?)", fingerprint, fax.getvalue())
    change = "UPDATE items SET sha256 = ?, record = json_set(record, '$.scan', json(?)) WHERE id = 1"
    tamper(path, change, fingerprint, scan)
    seal_as_0_2_0(path, "Q1 changed", "items", 1, 1)
    tamper(path, "UPDATE findings SET record = json_set(record, '$.basis.questioned', json(?))", scan)
    seal_as_0_2_0(path, "Finding 1", "findings", 1, 1)
    with Desk(path.parent) as desk:
        file = cases.read(desk, 1)
        item, finding = file.item(1), file.leading(1, 1)
        assert item.scan.region.y == pytest.approx(1500 * 5 / 4, abs=1)
        assert viewing.picture(desk, item.scan).mean() < 3
        assert item.annotations[0].tip == pytest.approx((100, 80 * 5 / 4), abs=0.1)
        assert (finding.basis.questioned, finding.outdated, finding.finding.log10_lr) == (item.scan, "", 1.5)
        assert (file.opinion(1, 1).stale, custody.check(desk)) == ("", [])


def test_one_that_was_never_used_can_still_be_restored_into(path):
    for (table,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        tamper(path, f"DELETE FROM {table}")
    custody.restore(path.parent, FORMAT_1 / "bundle")
    with Desk(path.parent) as desk:
        assert [case.details.number for case in cases.all_cases(desk)] == ["FORMAT-1"]


def test_one_on_a_network_share_is_migrated_too(path, monkeypatch):
    monkeypatch.setattr("sigdesk.registry.opening.is_on_network", lambda folder: True)
    with Desk(path.parent) as desk:
        cases.delete(desk, 2)
        assert custody.check(desk) == []
        assert {file.name for file in path.parent.iterdir()} == {FILE_NAME, "registry.format-1.sqlite3"}
