"""Builds the self-contained application for this system in dist/, and does the main job with it.

Linux gets a folder with one compressed program, Windows an installer (it needs Inno Setup 6), and macOS a
disk image.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import main_job
import start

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
    venv.create(WORK / "venv", clear=True, with_pip=True, symlinks=os.name != "nt")
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    # The same OpenCV without its own copy of Qt, which would clash with the window's.
    needed = [each.replace("opencv-python", "opencv-python-headless") for each in needed]
    run(PYTHON, "-m", "pip", "install", "-q", "--no-compile", "pyinstaller>=6.10", *needed)
    run(PYTHON, "-m", "pip", "install", "-q", "--no-deps", ROOT)
    shutil.rmtree(APPLICATION, ignore_errors=True)
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "5"  # the default, 9, is most of the build's time
    places = ("--workpath", WORK, "--distpath", APPLICATION if one_file else DIST)
    spec = (HERE / "sigdesk.spec", *("--", "--one-file") * one_file)
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN", *places, *spec)


def add(folder: Path, *files: Path) -> None:
    for file in (ROOT / "LICENSE", WORK / "sigdesk" / "THIRD-PARTY-NOTICES.txt", *files):
        shutil.copy(file, folder)


def linux(unpacked: bool) -> None:
    # The window's libraries are copied from this machine, which may have no display and so lack them.
    if packages := start.missing_packages(display=True):
        start.install_packages(packages)
    freeze(one_file=not unpacked)
    add(APPLICATION, ROOT / "resources" / "icon.png", *(HERE / "linux").iterdir())
    main_job.check(APPLICATION / "sigdesk")
    size = sum(file.lstat().st_size for file in APPLICATION.rglob("*"))
    print(f"{APPLICATION} holds {size / 1e6:.0f} MB.")
    if size > LARGEST and not unpacked:
        sys.exit(f"That is over the limit of {LARGEST / 1e6:.0f} MB.")


def windows() -> None:
    freeze(one_file=False)
    add(APPLICATION)
    main_job.check(APPLICATION / "sigdesk.exe")
    version = subprocess.check_output([PYTHON, "-c", "import sigdesk; print(sigdesk.__version__)"], text=True)
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    run(compiler, f"/DVersion={version.strip()}", HERE / "windows.iss")


def macos() -> None:
    freeze(one_file=False)
    main_job.check(DIST / "SigDesk.app" / "Contents" / "MacOS" / "sigdesk")
    image = WORK / "image"
    shutil.rmtree(image, ignore_errors=True)
    shutil.copytree(DIST / "SigDesk.app", image / "SigDesk.app", symlinks=True)
    (image / "Applications").symlink_to("/Applications")
    add(image)
    run("hdiutil", "create", "-ov", "-volname", "SigDesk", "-srcfolder", image, DIST / "SigDesk.dmg")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unpacked", action="store_true", help="on Linux: larger, but quicker to start")
    unpacked = parser.parse_args().unpacked
    {"win32": windows, "darwin": macos}.get(sys.platform, lambda: linux(unpacked))()
