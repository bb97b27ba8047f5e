"""A laboratory's whole registry on the command line, and the migration of one that 0.2.0 made."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.commands import Shell
from tests.benchmarks.inputs import crowded_registry, signature_files

RELEASED = "0b8eede"
"""The commit of 0.2.0, which wrote format 1."""
# Its HEIC library is no longer installed, and its successor has the same interface.
_START_RELEASED = """
import sys, pillow_heif
sys.modules["pi_heif"] = pillow_heif
from sigdesk.cli import main
main()
"""


def measure(workspace, times):
    sigdesk, backup = (
        Shell(workspace, crowded_registry(workspace / "crowd", 1000 * times)),
        workspace / "backup",
    )
    [questioned] = signature_files(workspace, 100, 1, 50)
    yield "`writers`, in a registry of 1,000", sigdesk("writers")
    yield "`verify` there", sigdesk("verify", "Writer 999", questioned)
    yield "`who-else`", sigdesk("who-else", questioned)
    yield "`check`", sigdesk("check")
    yield "`backup`", sigdesk("backup", backup)
    yield "`restore`", Shell(workspace, "restored")("restore", backup)
    yield "`backup --encrypt`", sigdesk("backup", workspace / "encrypted", "--encrypt")
    yield (
        "Migrating a format 1 registry of 20 findings",
        Shell(workspace, format_1(workspace, 20 * times))("cases"),
    )


def format_1(workspace, findings):
    (released := workspace / "released").mkdir()
    code = subprocess.check_output(["git", "archive", RELEASED, "sigdesk"], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "--extract"], input=code, cwd=released, check=True)
    start = [sys.executable, "-c", _START_RELEASED, "--registry", workspace / "old"]
    for arguments in (
        ["enroll", "A", *signature_files(workspace, 1, 5)],
        ["verify", "A", *signature_files(workspace, 1, findings, 10), "--case", "1"],
    ):
        subprocess.run([*start, *arguments], cwd=released, check=True, capture_output=True)
    return workspace / "old"
