"""The lock files hold what pyproject.toml asks for, by version and hash alone."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
LOCKS = {file.stem: file.read_text(encoding="utf-8") for file in (ROOT / "packaging" / "locks").iterdir()}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize("name", ["run", "test", "lint"])
def test_every_requirement_is_locked_within_its_bounds(name):
    versions = dict(re.findall(r"^([\w.-]+)==(\S+)", LOCKS["run"] + LOCKS[name], re.MULTILINE))
    for wanted in map(Requirement, PROJECT["optional-dependencies"].get(name, PROJECT["dependencies"])):
        version = versions.get(canonicalize_name(wanted.name))
        assert version, f"{wanted} is not locked; run packaging/lock.py"
        assert version in wanted.specifier, f"{wanted} is locked at {version}; run packaging/lock.py"


@pytest.mark.parametrize("name", LOCKS)
def test_a_lock_holds_only_versions_and_their_hashes(name):
    assert re.fullmatch(r"([\w.-]+==[^/\n]+\n(    --hash=sha256:[0-9a-f]{64}( \\)?\n)+)+", LOCKS[name])
