"""A full disk, read-only folders, a damaged database, vanishing files, and several programs at once."""

import os
import random
import shutil
import sqlite3
import subprocess
import time

import pytest

from sigdesk import SigDeskError
from sigdesk.casework import custody
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import examine_item
from sigdesk.registry.database import FILE_NAME
from tests.desks import examined, finish, start

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and modes")


def test_a_full_registry_says_so_and_loses_nothing(desk, writer, case, finding, samples, monkeypatch):
    before, connect = desk.revision(), sqlite3.connect

    def without_room(*arguments, **options):
        """The limit holds for one connection only, and worker threads open more."""
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_room)
    with Desk(desk.folder) as cramped:
        with pytest.raises(SigDeskError, match="disk is full"):
            enroll(cramped, "B", [samples.file(4)])
        with pytest.raises(SigDeskError, match="disk is full"):
            examined(cramped, writer, samples.file(101), case)
    assert (desk.revision(), custody.check(desk)) == (before, [])


@posix
@pytest.mark.parametrize("command", [["backup"], ["results", "2026-14", "--output"]], ids=["backup", "table"])
def test_a_full_disk_leaves_the_earlier_export_whole(desk, finding, tmp_path, command):
    (target := tmp_path / "export").write_bytes(b"earlier")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))"
    printed = finish(start(*command, target, "--overwrite", before=limit))
    assert (printed.status, printed.err.count("\n")) == (1, 1)
    assert f"{target}: the file cannot be written" in printed.err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
    assert "Exported" not in desk.audit.head().what


@pytest.fixture
def unprivileged():
    """Runs a command for which file modes hold, even where the tests run as root."""
    launcher = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root ignores file modes, and setpriv is not installed")
        launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return lambda *arguments: finish(start(*arguments, launcher=launcher))


@posix
def test_a_read_only_registry_can_be_used_and_saved_but_not_changed(
    desk, writer, genuine_file, tmp_path, unprivileged
):
    desk.close()
    desk.database.path.chmod(0o400)
    desk.folder.chmod(0o500)
    before = desk.database.path.read_bytes()
    assert unprivileged("verify", writer.name, genuine_file).status == 0
    assert unprivileged("backup", tmp_path / "rescued").status == 0
    refused = unprivileged("rename-writer", writer.name, "B")
    assert (refused.status, refused.err) == (
        1,
        f"{desk.database.path}: it is read-only, so the change was not saved.\n",
    )
    assert [file.read_bytes() for file in desk.folder.iterdir()] == [before]
    desk.folder.chmod(0o700)


@posix
def test_a_read_only_export_folder_is_named(desk, finding, tmp_path, unprivileged):
    tmp_path.chmod(0o500)
    printed = unprivileged("results", "2026-14", "--output", tmp_path / "results.csv")
    assert printed.status == 1
    assert "results.csv: the file cannot be written (Permission denied)" in printed.err
    assert "Exported" not in desk.audit.head().what


@pytest.mark.parametrize("size", [10, 5000, 150_000])
def test_a_database_cut_short_is_reported_and_left_alone(cli, desk, finding, size):
    desk.close()
    desk.database.path.write_bytes(cut := desk.database.path.read_bytes()[:size])
    for command in ("check", "writers"):
        printed = cli(command)
        assert printed.status == 1
        assert f"{FILE_NAME}: it is damaged" in printed.err
    assert desk.database.path.read_bytes() == cut


def test_damage_anywhere_is_either_reported_or_harmless(desk, writer, case, finding, tmp_path):
    desk.close()
    sound, chance, reported = desk.database.path.read_bytes(), random.Random(0), 0
    for trial in range(40):
        damaged = bytearray(sound)
        at = chance.randrange(4096 * 36 if trial % 2 else len(sound))  # the small tables come first
        damaged[at : at + 600] = chance.randbytes(len(damaged[at : at + 600]))
        (folder := tmp_path / str(trial)).mkdir()
        (folder / FILE_NAME).write_bytes(damaged)
        try:
            with Desk(folder) as opened:
                found = custody.check(opened)
                reported += bool(found)
                assert found or opened.findings.of(case.id) == [finding]
                if not found or trial % 4 == 0:
                    assert examine_item(opened, finding.item_id, writer.id).finding == finding.finding
        except SigDeskError:
            reported += 1
    assert reported > 10


@pytest.mark.parametrize("fate", ["vanishes", "changes"])
def test_a_source_that_goes_mid_enrollment_enrolls_nothing(desk, reference_files, tmp_path, fate):
    shutil.copy(reference_files[1], source := tmp_path / "source.png")

    def meanwhile(done, total, what):
        if (done, what) == (1, "Saving"):
            source.unlink() if fate == "vanishes" else shutil.copy(reference_files[2], source)

    with pytest.raises(SigDeskError, match=r"source\.png"):
        enroll(desk, "A", [reference_files[0], source], progress=meanwhile)
    assert desk.is_empty()


def test_an_open_desk_and_two_command_lines_write_at_once(desk, writer, samples):
    files = [samples.file(100 + number) for number in range(4)]
    commands = [start("verify", writer.name, *files[first::2], "--case", "Shared") for first in (0, 1)]
    added = 0
    while any(command.poll() is None for command in commands) and added < 2000:
        desk.writers.add(f"Writer {(added := added + 1)}")
        time.sleep(0.01)
    assert [(printed.status, printed.err) for printed in map(finish, commands)] == [(0, "")] * 2
    [case] = desk.cases.all()
    assert sorted(item.label for item in desk.items.of(case.id)) == ["Q1", "Q2", "Q3", "Q4"]
    assert (len(desk.writers.all()), custody.check(desk)) == (added + 1, [])


def test_the_main_job_needs_no_network(reference_files, genuine_file, tmp_path):
    """Any use of a socket from Python ends the process. Where Linux allows, there is no network at all."""
    isolate = ["unshare", "--map-root-user", "--net"]
    can_isolate = (
        shutil.which("unshare") and subprocess.run([*isolate, "true"], capture_output=True).returncode == 0
    )
    guard = """
import os, sys
sys.addaudithook(lambda event, _: event.startswith(("socket.__new__", "socket.getaddr")) and os._exit(99))"""
    for arguments in (
        ("enroll", "A", *reference_files[:2]),
        ("verify", "A", genuine_file, "--case", "1"),
        ("report", "1", "--output", tmp_path / "report.pdf"),
    ):
        assert finish(start(*arguments, before=guard, launcher=isolate if can_isolate else ())).status == 0
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
