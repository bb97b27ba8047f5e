import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sigdesk.findings.outcome import Cause, Copy, Ratio, Withheld
from sigdesk.registry.encoding import decode, encode
from sigdesk.registry.findings import read_examination
from sigdesk.registry.records import Scan
from sigdesk.scans.signature import Region


@pytest.fixture
def row(tmp_path):
    copy = shutil.copy(Path(__file__).with_name("format-1") / "registry.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as connection:
        return json.loads(connection.execute("SELECT record FROM findings").fetchone()[0])


@pytest.mark.parametrize(
    ("stored", "outcome"),
    [
        ({}, Ratio(1.5)),
        (
            {"verdict": "inconclusive", "log10_lr": 0.0, "reason": "Any words."},
            Withheld(Cause.RECORDED, text="Any words."),
        ),
        ({"verdict": "possible-copy", "log10_lr": 0.0, "copy_of": 0}, Copy(0)),
    ],
)
def test_a_format_1_finding_reads_unchanged_and_superseded(row, stored, outcome):
    row["finding"] |= stored
    examination = read_examination(json.dumps(row))
    finding = examination.finding
    assert (finding.outcome, finding.superseded, finding.used) == (outcome, True, ())
    for name in row["finding"].keys() - ({"reason"} if finding.copy_of is not None else set()):
        assert getattr(finding, name) == row["finding"][name]
    assert read_examination(encode(examination)) == examination


def test_an_undecodable_file_name_survives():
    scan = Scan("caf\udce9.png", "", Region(0, 0, 1, 1))
    assert decode(Scan, encode(scan)) == scan
