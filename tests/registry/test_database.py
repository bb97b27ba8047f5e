import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from sigdesk import SigDeskError
from sigdesk.registry import chain
from sigdesk.registry.database import FILE_NAME, Database
from sigdesk.registry.refusals import RegistryGone
from sigdesk.registry.store import Registry
from tests.access import UNDER_WINE, is_private
from tests.desks import tamper

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has access lists, not modes")


@pytest.mark.parametrize("exists", [False, True])
def test_only_its_owner_can_read_a_new_registry(tmp_path, exists):
    folder = tmp_path / "registry"
    if exists:
        folder.mkdir(mode=0o755)
    with Registry(folder) as registry:
        registry.writers.add("A")
        assert is_private(folder)
        assert is_private(folder / FILE_NAME)
        if not UNDER_WINE:  # which does not pass a folder's access list on to SQLite's other files
            assert all(map(is_private, folder.iterdir()))


@posix
def test_a_folder_that_holds_other_things_keeps_its_mode(tmp_path):
    (tmp_path / "letter.txt").touch()
    tmp_path.chmod(0o755)
    Registry(tmp_path).close()
    assert tmp_path.stat().st_mode & 0o777 == 0o755
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_the_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "дела #1 100%25 & 签名"
    with Registry(folder) as registry:
        registry.writers.add("A")
    assert [file.name for file in folder.iterdir()] == [FILE_NAME]
    assert list(tmp_path.iterdir()) == [folder]


def test_a_file_cannot_be_the_folder(genuine_file):
    with pytest.raises(SigDeskError, match="a registry cannot be kept here"):
        Registry(genuine_file)


def test_a_newer_format_is_refused_untouched(tmp_path):
    Registry(tmp_path).close()
    tamper(tmp_path / FILE_NAME, "PRAGMA user_version = 3")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SigDeskError, match="newer SigDesk"):
        Registry(tmp_path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {FILE_NAME: before}


def test_another_program_s_database_is_refused_untouched(tmp_path):
    tamper(tmp_path / FILE_NAME, "CREATE TABLE recipes (name)")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SigDeskError, match="not made by SigDesk"):
        Registry(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_failed_change_leaves_nothing_and_the_next_seals_only_its_own(desk):
    def fail():
        with desk.database.writing():
            desk.writers.add("A")
            desk.writers.add("A")

    with pytest.raises(SigDeskError, match="already a writer"):
        fail()
    assert desk.is_empty()
    desk.writers.add("B")
    assert list(desk.audit.faults()) == []


def test_threads_that_all_create_and_write_keep_one_chain(tmp_path):
    def work(thread):
        with Registry(tmp_path / "new") as registry:
            for number in range(5):
                registry.writers.add(f"{thread}-{number}")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    with Registry(tmp_path / "new") as registry:
        assert len(registry.writers.all()) == registry.revision() == 30
        assert list(registry.audit.faults()) == []


def test_reading_does_not_wait_for_a_writer_and_writing_gives_up_clearly(desk, monkeypatch):
    desk.writers.add("A")
    monkeypatch.setattr("sigdesk.registry.database.PATIENCE", 0.05)
    with closing(sqlite3.connect(desk.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with Registry(desk.folder) as registry:
            assert [writer.name for writer in registry.writers.all()] == ["A"]
            with pytest.raises(SigDeskError, match="keeping it busy"):
                registry.writers.add("B")


def test_reading_creates_no_registry(tmp_path):
    with pytest.raises(RegistryGone, match="no registry here"):
        Registry(tmp_path / "mistyped", create=False)
    assert list(tmp_path.iterdir()) == []


def test_an_emptied_file_is_damage_even_to_a_command_that_adds_data(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with pytest.raises(SigDeskError, match="damaged"):
        Registry(tmp_path)
    assert [file.stat().st_size for file in tmp_path.iterdir()] == [0]


def test_a_log_left_by_a_deleted_registry_is_never_played_into_a_new_one(tmp_path):
    (tmp_path / f"{FILE_NAME}-wal").write_bytes(b"pages")
    with pytest.raises(RegistryGone, match="deleted"):
        Registry(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open database be moved")
def test_nothing_is_saved_while_the_folder_is_gone_or_replaced(desk, tmp_path):
    desk.writers.add("A")
    desk.folder.rename(tmp_path / "away")
    for attempt in (desk.revision, lambda: desk.writers.add("B")):
        with pytest.raises(RegistryGone, match="no longer there"):
            attempt()
    Registry(desk.folder).close()
    with pytest.raises(RegistryGone, match="replaced"):
        desk.writers.add("B")
    shutil.rmtree(desk.folder)
    (tmp_path / "away").rename(desk.folder)
    assert desk.writers.add("B").id == 2


def test_a_read_only_view_follows_a_writer_or_says_that_it_could_not(tmp_path):
    def add(name):
        with Registry(tmp_path) as writing:
            writing.writers.add(name * 150)

    def read_across_a_change():
        with reading.database.reading():
            reading.revision()
            add("C")
            os.utime(tmp_path / FILE_NAME, ns=(1, 1))  # the clock may be too coarse for so quick a test

    add("A")
    with Registry(Database(tmp_path / FILE_NAME, read_only=True)) as reading:
        assert len(reading.writers.all()) == 1
        add("B")
        assert len(reading.writers.all()) == 2
        with pytest.raises(SigDeskError, match="changed it as it was read"):
            read_across_a_change()
        with Registry(tmp_path) as still_open:
            still_open.writers.add("D")
            assert len(reading.writers.all()) == 4


@pytest.mark.skipif(os.name == "nt", reason="Windows tells a share by its path")
@pytest.mark.parametrize(
    ("system", "journal"), [("cifs", "delete"), ("fuse.sshfs", "delete"), ("ext4", "wal")]
)
@pytest.mark.parametrize("made_there", [False, True])
def test_a_registry_on_a_network_share_keeps_no_write_ahead_log(
    tmp_path, monkeypatch, system, journal, made_there
):
    if not made_there:
        Registry(tmp_path).close()
    mounts = [(tmp_path.anchor, "nfs"), (str(tmp_path.resolve()), system), (f"{tmp_path}-other", "nfs")]
    mounts = [SimpleNamespace(mountpoint=place, fstype=kind) for place, kind in mounts]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    with Registry(tmp_path) as registry:
        registry.writers.add("A")
        assert registry.database.column("PRAGMA journal_mode") == [journal]


def test_the_trail_names_the_account_whatever_the_environment_says(desk, monkeypatch):
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.setenv(variable, "someone-else")
    chain.user.cache_clear()
    desk.writers.add("A")
    assert desk.audit.head().who not in ("", "someone-else")
