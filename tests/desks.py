"""Fixtures for tests of the registry, the use cases and the command line."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import pytest

from sigdesk.casework import opinions
from sigdesk.casework.cases import open_case
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import examine
from sigdesk.casework.items import add_items
from sigdesk.cli import main
from sigdesk.evidence.calibration import Calibration
from sigdesk.findings.outcome import Ratio
from sigdesk.registry.chain import now
from sigdesk.registry.findings import known_set
from sigdesk.registry.records import Basis, CaseDetails, Conclusion, Examination, Opinion
from tests.made_up import RECIPE, made_up_finding

__all__ = ["case", "cli", "desk", "finding", "suspects", "writer"]

AWKWARD_NAME = "O'Neil #1 <b>$x$</b> [red]"


@pytest.fixture
def desk(registry_folder):
    with Desk(registry_folder) as opened:
        yield opened


@pytest.fixture
def writer(desk, reference_files):
    return enroll(desk, "Sample writer A", reference_files[:3]).writer


@pytest.fixture
def case(desk):
    return desk.cases.add(CaseDetails("2026-14"))


@pytest.fixture
def finding(desk, writer, case, genuine_file):
    return examined(desk, writer, genuine_file, case)


_templates = {}


@pytest.fixture
def suspects(registry_folder, samples_of, tmp_path_factory):
    """A desk with writers A and B (ids 1 and 2), and case 1 with items Q1 to Q3, none yet examined."""
    if not _templates:
        with Desk(folder := tmp_path_factory.mktemp("suspects")) as made:
            for seed, name in enumerate("AB", 1):
                enroll(made, name, samples_of(seed).files(3))
            files = [samples_of(1).file(100), samples_of(1).file(100, forged=True), samples_of(2).file(100)]
            list(add_items(made, open_case(made, "1").id, files))
        _templates["suspects"] = folder
    shutil.copytree(_templates["suspects"], registry_folder)
    with Desk(registry_folder) as opened:
        yield opened


def store_finding(desk, item_id, writer_id, log10_lr=2.0):
    """A finding with a chosen figure, on the item and references as they stand. It runs no model."""
    known, calibration = known_set(desk.references.of(writer_id)), Calibration.shipped()
    count, recipe = len(known.references), replace(RECIPE, calibration=calibration.id)
    made = made_up_finding(Ratio(log10_lr), recipe=recipe, references=count, used=tuple(range(count)))
    basis = Basis(**vars(known), questioned=desk.items.get(item_id).scan)
    examination = Examination(
        made, basis, writer_id, desk.writers.get(writer_id).name, (), (), now(), "tester"
    )
    return desk.findings.add(item_id, examination, calibration)


def opine(desk, item_id, writer_id, conclusion="probable", reasons="Fluent.", reviewer="", seen=None):
    opinion = Opinion(item_id, writer_id, conclusion and Conclusion(conclusion), reasons, reviewer)
    return opinions.record(desk, opinion, seen)


@dataclass(frozen=True)
class Printed:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Printed(stop.value.code, *capsys.readouterr())

    return run


def start(*arguments, before="pass", launcher=(), **options):
    """Starts a command in a process of its own, which first runs the code `before`."""
    code = f"from sigdesk.cli import main\n{before}\nmain()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
    command = [*launcher, sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=Path(__file__).parents[1], **pipes, **options)


def finish(process):
    with process:
        out, err = process.communicate(timeout=300)
    return Printed(process.returncode, out, err)


def examined(desk, writer, file, case=None, **options):
    [outcome] = examine(desk, writer.id, [file], case and case.id, **options)
    if outcome.error:
        raise outcome.error
    return outcome.examination


def tamper(path, statement, *values):
    """Changes a database behind the program's back."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def stored_bytes(folder):
    """The database and its log, read by another process: closing them here would drop our locks."""
    code = (
        "import pathlib, sys; [sys.stdout.buffer.write(f.read_bytes()) for f in pathlib.Path().glob('*[3l]')]"
    )
    return subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, check=True).stdout


_MARK = b"\nSigDesk archive SHA-256 "


def reseal(path, alter):
    """Alters an archive as someone would who had read its format."""
    path.write_bytes(path.read_bytes().rpartition(_MARK)[0])
    alter()
    body = path.read_bytes()
    path.write_bytes(body + _MARK + sha256(body).hexdigest().encode())
