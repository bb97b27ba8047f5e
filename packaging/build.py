"""Builds the self-contained application for this system in dist/, and does the main job with it.

Linux gets a folder with one compressed program, Windows an installer (it needs Inno Setup 6), and macOS a
disk image.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
import venv
from pathlib import Path

import start
from libraries import OLDEST_SQLITE
from lock import locked

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build" / "frozen", ROOT / "dist"
PYTHON = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
APPLICATION = DIST / "SigDesk"
LARGEST = 450_000_000


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=WORK)


def freeze(one_file: bool) -> None:
    """From an environment of its own, so that nothing else on this machine is swept in."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE and not shutil.which("micromamba"):
        sys.exit(f"This Python's SQLite, {sqlite3.sqlite_version}, is too old; micromamba can fetch another.")
    venv.create(WORK / "venv", clear=True, with_pip=True, symlinks=os.name != "nt")
    needed = locked("run") | locked("freeze")
    del needed["opencv-python"]  # for the headless one
    (WORK / "needed.txt").write_text("".join(needed.values()), encoding="utf-8")
    install = (PYTHON, "-m", "pip", "install", "-q", "--no-compile")
    run(*install, "--require-hashes", "--only-binary=:all:", "--requirement=needed.txt")
    run(*install, "--no-deps", "--no-build-isolation", ROOT)
    shutil.rmtree(APPLICATION, ignore_errors=True)
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "5"  # the default, 9, is most of the build's time
    places = ("--workpath", WORK, "--distpath", APPLICATION if one_file else DIST)
    spec = (HERE / "sigdesk.spec", *("--", "--one-file") * one_file)
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", *places, *spec)


def main_job(program: Path) -> None:
    run(PYTHON, HERE / "main_job.py", "--frozen", program)


def add(folder: Path, *files: Path) -> None:
    for file in (ROOT / "LICENSE", WORK / "sigdesk" / "THIRD-PARTY-NOTICES.txt", *files):
        shutil.copy(file, folder)


def linux(unpacked: bool) -> None:
    # The window's libraries are copied from this machine, which may have no display and so lack them.
    if packages := start.missing_packages(display=True):
        start.install_packages(packages)
    freeze(one_file=not unpacked)
    add(APPLICATION, ROOT / "resources" / "icon.png", *(HERE / "linux").iterdir())
    main_job(APPLICATION / "sigdesk")
    size = sum(file.lstat().st_size for file in APPLICATION.rglob("*"))
    print(f"{APPLICATION} holds {size / 1e6:.0f} MB.")
    if size > LARGEST and not unpacked:
        sys.exit(f"That is over the limit of {LARGEST / 1e6:.0f} MB.")


def windows(installer: bool) -> None:
    freeze(one_file=False)
    add(APPLICATION)
    main_job(APPLICATION / "sigdesk.exe")
    if not installer:
        return
    version = subprocess.check_output([PYTHON, "-c", "import sigdesk; print(sigdesk.__version__)"], text=True)
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    run(compiler, f"/DVersion={version.strip()}", HERE / "windows.iss")


def macos() -> None:
    freeze(one_file=False)
    main_job(DIST / "SigDesk.app" / "Contents" / "MacOS" / "sigdesk")
    image = WORK / "image"
    shutil.rmtree(image, ignore_errors=True)
    shutil.copytree(DIST / "SigDesk.app", image / "SigDesk.app", symlinks=True)
    (image / "Applications").symlink_to("/Applications")
    add(image)
    run("hdiutil", "create", "-ov", "-volname", "SigDesk", "-srcfolder", image, DIST / "SigDesk.dmg")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unpacked", action="store_true", help="on Linux: larger, but quicker to start")
    parser.add_argument(
        "--no-installer", action="store_true", help="on Windows: only the application's folder"
    )
    options = parser.parse_args()
    if sys.platform == "win32":
        windows(installer=not options.no_installer)
    elif sys.platform == "darwin":
        macos()
    else:
        linux(options.unpacked)
