"""Fixtures for tests of the registry, the use cases and the command line."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import pytest

from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.casework.examination import examine
from sigdesk.cli import main
from sigdesk.registry.records import CaseDetails

__all__ = ["case", "cli", "desk", "finding", "writer"]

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
