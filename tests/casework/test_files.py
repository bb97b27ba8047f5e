import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigdesk import SigDeskError
from sigdesk.casework.files import AlreadyExists, _is_reserved, csv_bytes, new_file, write_file


def test_a_file_is_replaced_only_when_asked(tmp_path):
    write_file(tmp_path / "a", b"first")
    with pytest.raises(AlreadyExists):
        write_file(tmp_path / "a", b"second")
    assert (tmp_path / "a").read_bytes() == b"first"
    write_file(tmp_path / "a", b"third", overwrite=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"third"]


def test_a_file_that_appears_during_the_job_is_not_replaced(tmp_path):
    with pytest.raises(AlreadyExists), new_file(tmp_path / "a", overwrite=False):
        (tmp_path / "a").write_bytes(b"theirs")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"theirs"]


@pytest.mark.parametrize(
    "name", ["missing/a.pdf", ".", "registry.sqlite3", "registry.sqlite3-wal", "x" * 300], ids=len
)
def test_an_impossible_target_is_refused(tmp_path, name):
    with pytest.raises(SigDeskError):
        write_file(tmp_path / name, b"data", overwrite=True)
    assert list(tmp_path.iterdir()) == []


def test_the_names_that_windows_reserves():
    names = ["CON.pdf", "nul", "Lpt1.tar.gz", "case 12:3.pdf", "CONTRACT.pdf", "COM10.pdf"]
    assert [_is_reserved(Path(name)) for name in names] == [True] * 4 + [False] * 2


def cells(row):
    return next(csv.reader(io.StringIO(csv_bytes([row]).decode("utf-8-sig"), newline="")))


def test_formulas_stay_text_and_numbers_stay_numbers():
    assert cells(["=1+1", "+1", "-x", "@a", " =1", -1.5, "Ωμέγα"]) == [
        "'=1+1",
        "'+1",
        "'-x",
        "'@a",
        "' =1",
        "-1.5",
        "Ωμέγα",
    ]


@given(st.text("=+-@'\";, \t\r\na"))
def test_no_text_becomes_a_formula_or_loses_a_character(text):
    [cell] = cells([text])
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(tuple("=+-@"))
