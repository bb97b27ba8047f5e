"""Sets SigDesk up in a virtual environment of its own, on first use, and runs it. Needs only Python.

python packaging/start.py              open the window on the sample case
python packaging/start.py window       open it on your own registry
python packaging/start.py test [...]   run the tests; the rest goes to pytest
python packaging/start.py COMMAND ...  run `sigdesk COMMAND ...`
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCKS = [ROOT / "packaging" / "locks" / name for name in ("run.txt", "test.txt")]
PYTHONS = (11, 14)  # the minor versions for which every locked library has a wheel

# What the Linux wheels of Qt and OpenCV leave to the system, and the Debian package that holds each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
DISPLAY_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}

NO_DISPLAY = """\
SigDesk is set up, but there is no display to open its window on.
The command line does the same job. To try it on the synthetic samples:

  {start} enroll "Sample writer A" {samples}/references --registry {trial}
  {start} verify "Sample writer A" {samples}/questioned --case 1 --registry {trial}
  {start} report 1 --output report.pdf --registry {trial}
"""


def has_display():
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(display):
    libraries = {**LIBRARIES, **(DISPLAY_LIBRARIES if display else {})}
    packages = [package for library, package in libraries.items() if not loads(library)]
    if importlib.util.find_spec("ensurepip") is None:  # Debian keeps it apart from Python
        packages.append(f"python3.{sys.version_info.minor}-venv")
    return packages


def install_packages(packages):
    if not shutil.which("apt-get"):
        sys.exit(f"SigDesk needs your system's equivalents of these Debian packages: {' '.join(packages)}")
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    install = [*apt, "install", "-y", "--no-install-recommends", *packages]
    if os.geteuid() != 0:
        print(f"SigDesk needs system packages, which this installs:\n\n  {' '.join(install)}\n")
        agreed = (
            shutil.which("sudo") and sys.stdin.isatty() and input("Run it now? [y/N] ").lower()[:1] == "y"
        )
        if not agreed:
            sys.exit("Nothing was installed. Run that command, then start again.")
    subprocess.call([*apt, "update"])  # one unreachable source fails this, and need not fail the install
    run_step(install)


def run_step(command):
    if subprocess.call(command):
        sys.exit(f"Set-up stopped, because this failed: {' '.join(command)}")


def set_up():
    if sys.platform == "linux" and (packages := missing_packages(has_display())):
        install_packages(packages)
    # Written last, so that an interrupted set-up, new requirements or a moved folder start it again.
    stamp = ENVIRONMENT / "installed"
    recipe = b"".join(file.read_bytes() for file in (ROOT / "pyproject.toml", *LOCKS))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing SigDesk's libraries in {ENVIRONMENT}. This takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt", clear=not PYTHON.exists())
    install = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    run_step(
        [*install, "--require-hashes", "--only-binary=:all:", *(f"--requirement={lock}" for lock in LOCKS)]
    )
    run_step([*install, "--no-deps", "--no-build-isolation", "-e", str(ROOT)])
    stamp.write_text(wanted)


def main(arguments):
    if not (3, PYTHONS[0]) <= sys.version_info[:2] <= (3, PYTHONS[1]):
        sys.exit(f"SigDesk needs Python 3.{PYTHONS[0]} to 3.{PYTHONS[1]}; this is {sys.version.split()[0]}.")
    set_up()
    if arguments[:1] == ["test"]:
        workers = ["--numprocesses=auto", "--maxprocesses=4"]
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *arguments[1:]], cwd=ROOT)
    if arguments in ([], ["window"]) and not has_display():
        samples, trial = (os.path.relpath(ROOT / part) for part in ("resources/samples", "build/trial"))
        print(
            NO_DISPLAY.format(
                start=f"{Path(sys.executable).name} {sys.argv[0]}", samples=samples, trial=trial
            )
        )
        return 0
    command = [] if arguments == ["window"] else arguments or ["demo"]
    return subprocess.call([PYTHON, "-m", "sigdesk", *command])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
