import os

import pytest

from sigdesk.registry.privacy import create_private, make_private
from tests.access import is_private


@pytest.fixture(autouse=True)
def permissive_default():
    before = os.umask(0)
    yield
    os.umask(before)


def test_a_new_file_is_private_and_never_replaces_another(tmp_path):
    create_private(path := tmp_path / "дело 1.backup")
    path.write_bytes(b"kept")
    with pytest.raises(FileExistsError):
        create_private(path)
    assert is_private(path)
    assert path.read_bytes() == b"kept"


@pytest.mark.parametrize("make", ["touch", "mkdir"])
def test_an_existing_file_or_folder_becomes_private(make, tmp_path):
    getattr(path := tmp_path / "open", make)()
    if is_private(path):
        pytest.skip("what is made in the temporary folder is private already")
    make_private(path)
    assert is_private(path)


def test_what_is_not_there_raises(tmp_path):
    for act in (create_private, make_private):
        with pytest.raises(FileNotFoundError):
            act(tmp_path / "no folder" / "file")
