"""The start script's dealings with the system, with every command it would run recorded instead."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@pytest.fixture
def start(monkeypatch):
    spec = importlib.util.spec_from_file_location("start", Path(__file__).parents[1] / "packaging/start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.commands = []
    monkeypatch.setattr(subprocess, "call", lambda command: module.commands.append(command) or 0)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    return module


def answer(monkeypatch, reply, terminal=True):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: terminal))
    monkeypatch.setattr("builtins.input", lambda _: reply)


def test_the_library_that_is_really_missing_is_named(start, monkeypatch):
    start.loads = lambda library: "icccm" not in library
    assert start.missing_packages(start.has_display()) == []
    monkeypatch.setenv("DISPLAY", ":0")
    assert start.missing_packages(start.has_display()) == ["libxcb-icccm4"]


@pytest.mark.parametrize(("reply", "terminal"), [("", True), ("no", True), ("y", False)])
def test_nothing_is_installed_without_a_yes(start, monkeypatch, reply, terminal):
    answer(monkeypatch, reply, terminal)
    with pytest.raises(SystemExit, match="Nothing was installed"):
        start.install_packages(["libegl1"])
    assert start.commands == []


def test_a_yes_installs_through_sudo(start, monkeypatch):
    answer(monkeypatch, "y")
    start.install_packages(["libegl1"])
    assert " ".join(start.commands[-1]) == "sudo apt-get install -y --no-install-recommends libegl1"


def test_with_no_display_it_shows_the_command_line(start, capsys):
    start.set_up = lambda: None
    assert start.main([]) == 0
    assert 'verify "Sample writer A"' in capsys.readouterr().out
    assert start.commands == []
