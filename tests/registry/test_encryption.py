"""Encrypted archives are plain `age` files, and nothing comes out of one without its passphrase."""

import multiprocessing
import tempfile
from pathlib import Path

import pyrage
import pytest

from sigdesk.errors import Cancelled, SigDeskError
from sigdesk.registry.encryption import NeedsPassphrase, WrongPassphrase, decrypted, encrypt, is_encrypted

MADE_BY_AGE = Path(__file__).parent / "made-by-age.age"
"""`CONTENT` under `PASSPHRASE`, from `age --passphrase` 1.1.1."""
CONTENT = b"A case bundle would be here.\n"
PASSPHRASE = "sésame, ouvre-toi"


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path / "temporary"))
    folder.mkdir()
    return folder


def test_a_file_is_encrypted_in_place(tmp_path):
    (path := tmp_path / "backup").write_bytes(CONTENT * 5000)
    assert not is_encrypted(path)
    encrypt(path, path, PASSPHRASE)
    assert is_encrypted(path)
    assert CONTENT not in path.read_bytes()
    assert pyrage.passphrase.decrypt(path.read_bytes(), PASSPHRASE) == CONTENT * 5000


def test_the_age_tool_s_file_opens_and_leaves_no_plain_copy(temporary):
    with decrypted(MADE_BY_AGE, PASSPHRASE) as plain:
        assert (plain.name, plain.read_bytes()) == (MADE_BY_AGE.name, CONTENT)
    assert not any(temporary.iterdir())


@pytest.mark.parametrize(
    ("passphrase", "cut", "kind", "words"),
    [
        (None, None, NeedsPassphrase, "needs its passphrase"),
        ("barley", None, WrongPassphrase, "does not open it"),
        (PASSPHRASE, -1, SigDeskError, "damaged or cut short"),
        (PASSPHRASE, 40, SigDeskError, "damaged or cut short"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(passphrase, cut, kind, words, tmp_path, temporary):
    (path := tmp_path / "bundle").write_bytes(MADE_BY_AGE.read_bytes()[:cut])
    with pytest.raises(kind, match=words) as refusal, decrypted(path, passphrase):
        pytest.fail("it opened")
    assert type(refusal.value) is kind
    assert not any(temporary.iterdir())


def test_a_key_that_would_take_for_ever_is_refused_at_once(tmp_path):
    (path := tmp_path / "bundle").write_bytes(MADE_BY_AGE.read_bytes().replace(b" 18\n", b" 40\n", 1))
    with pytest.raises(SigDeskError, match="too busy or too slow"), decrypted(path, PASSPHRASE):
        pytest.fail("it opened")


def test_a_plain_or_missing_file_is_passed_through(tmp_path):
    (tmp_path / "plain").write_bytes(CONTENT)
    for path in (tmp_path / "plain", tmp_path / "missing", tmp_path):
        with decrypted(path, PASSPHRASE) as same:
            assert same == path


def test_an_empty_passphrase_is_refused(tmp_path):
    with pytest.raises(SigDeskError, match="empty"):
        encrypt(MADE_BY_AGE, tmp_path / "out", "")


def test_cancelling_ends_the_work(tmp_path):
    def cancel(*_):
        raise Cancelled

    before = multiprocessing.active_children()
    with pytest.raises(Cancelled):
        encrypt(MADE_BY_AGE, tmp_path / "out", PASSPHRASE, cancel)
    assert set(multiprocessing.active_children()) <= set(before)
    assert not any(tmp_path.iterdir())
