import pytest

from sigdesk import SigDeskError
from sigdesk.casework import custody
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.reproduction import reproduce
from sigdesk.errors import Cancelled
from sigdesk.registry.records import CaseDetails, Conclusion, Opinion
from sigdesk.registry.schema import TABLES
from tests.desks import examined, reseal, tamper


@pytest.fixture
def backup(desk, finding, tmp_path):
    custody.backup(desk, tmp_path / "backup")
    return tmp_path / "backup"


def test_a_backup_restores_every_row_into_a_registry_that_is_open(desk, backup, tmp_path):
    with Desk(tmp_path / "new") as watching:
        custody.restore(tmp_path / "new", backup)
        assert custody.check(watching) == []
        for table in TABLES.keys() - {"audit", "cache"}:
            assert watching.database.rows(f"SELECT * FROM {table}") == desk.database.rows(
                f"SELECT * FROM {table}"
            )
        assert watching.audit.entries()[:-1] == desk.audit.entries()[:-1]
        assert watching.audit.head().what == "Restored from backup"
    assert desk.audit.head().what.startswith("Exported a backup to backup, SHA-256")


def test_a_backup_is_one_moment_whatever_is_written_meanwhile(desk, finding, tmp_path):
    with Desk(desk.folder) as other:
        custody.backup(desk, tmp_path / "backup", progress=lambda *step: other.cases.add_draft())
    with Desk(tmp_path / "new") as restored:
        custody.restore(restored, tmp_path / "backup")
        assert custody.check(restored) == []
        assert len(restored.cases.all()) < len(desk.cases.all())


def test_restoring_never_overwrites(desk, backup):
    before = desk.revision()
    with pytest.raises(SigDeskError, match="already holds data"):
        custody.restore(desk, backup)
    assert desk.revision() == before


def test_a_cancelled_backup_or_restore_leaves_nothing(desk, backup, tmp_path):
    def stop(done, total, what):
        if what == "Copying" and done > 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        custody.backup(desk, tmp_path / "second", progress=stop)
    assert list(tmp_path.iterdir()) == [backup]
    with Desk(tmp_path / "new") as new:
        with pytest.raises(Cancelled):
            custody.restore(new, backup, progress=stop)
        assert new.is_empty()


def test_a_damaged_registry_does_not_replace_a_good_backup(desk, backup):
    good = backup.read_bytes()
    tamper(desk.database.path, "UPDATE originals SET data = x'00' WHERE rowid = 1")
    with pytest.raises(SigDeskError, match=r"genuine-0\.png"):
        custody.backup(desk, backup, overwrite=True)
    assert backup.read_bytes() == good


def test_a_reviewer_reproduces_a_bundle_that_discloses_nothing_else(
    desk, writer, case, finding, samples_of, tmp_path
):
    secret = enroll(desk, "Confidential writer", samples_of(2).files(1)).added[0]
    other = examined(desk, writer, samples_of(2).file(1), desk.cases.add(CaseDetails("Confidential case")))
    desk.opinions.save(Opinion(finding.item_id, writer.id, Conclusion.PROBABLE))
    head = desk.audit.head()
    custody.export_bundle(desk, case.id, bundle := tmp_path / "bundle")
    for hidden in ("Confidential", secret.scan.sha256, other.basis.questioned.sha256):
        assert hidden.encode() not in bundle.read_bytes()
    with Desk(tmp_path / "reviewer") as reviewer:
        custody.restore(reviewer, bundle)
        assert custody.check(reviewer) == []
        assert head in reviewer.audit.entries(case.id)
        assert reviewer.findings.of(case.id) == [finding]
        assert reviewer.opinions.of(case.id) == desk.opinions.of(case.id)
        assert reviewer.calibrations.text(finding.finding.calibration_id)
        assert reproduce(reviewer, finding.id).agrees
        reviewer.cases.add(CaseDetails("The reviewer's own"))
        enroll(reviewer, "The reviewer's own", samples_of(2).files(1))
        custody.export_bundle(reviewer, case.id, tmp_path / "passed on")
        assert custody.check(reviewer) == []


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 3", "newer SigDesk"),
        ("CREATE VIEW extra AS SELECT 1", "not those of a SigDesk registry"),
        ("ALTER TABLE writers ADD COLUMN extra", "not those of a SigDesk registry"),
        ("UPDATE originals SET data = x'00'", "no longer matches"),
        ("UPDATE findings SET record = '[]'", "finding 1"),
        ("UPDATE audit SET entry = 7", "altered"),
        ("INSERT INTO twins VALUES (1, 1, 99)", "missing from items"),
    ],
)
def test_an_altered_archive_with_a_fresh_checksum_is_refused_and_writes_nothing(
    backup, tmp_path, statement, cause
):
    reseal(backup, lambda: tamper(backup, statement))
    with pytest.raises(SigDeskError, match=cause):
        custody.restore(tmp_path / "new", backup)
    assert list(tmp_path.iterdir()) == [backup]


def test_an_export_that_cannot_take_its_name_says_so_in_the_trail(desk, tmp_path):
    with (
        pytest.raises(SigDeskError),
        custody.exported(desk, "a table", None, tmp_path / "a", overwrite=False),
    ):
        (tmp_path / "a").mkdir()
    assert desk.audit.head().what == "The export to a failed and left no file"
