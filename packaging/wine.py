"""Runs SigDesk on a Windows Python under Wine, on Debian-like Linux. It needs micromamba, for that Python.

The steps are `start` (the start script sets up, and the result does the main job), `test` (the suite, with
Qt offscreen) and `build` (the frozen application is built, and does the main job).
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import start

ROOT = Path(__file__).resolve().parents[1]
STEPS = ("start", "test", "build")
COMPILER = "x86_64-w64-mingw32-gcc"
RUNTIME = ("ucrtbase", "msvcp140", "msvcp140_1", "msvcp140_2", "vcruntime140", "vcruntime140_1")
PACKAGES = ["wine", "wine64", "gcc-mingw-w64-x86-64-win32"]

# Rust's standard library takes its random numbers from a library that Wine 8 lacks.
RANDOM = """
unsigned char __stdcall SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int __stdcall ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length);
}
"""


class Wine:
    """A Windows of its own in `folder`, with a copy of the checkout."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.checkout = folder, folder / "checkout"
        self.python = folder / "python" / "python.exe"
        self.system = folder / "prefix" / "drive_c" / "windows" / "system32"
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        }
        self.environment |= {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEPATH": f"Z:{folder / 'python' / 'Library' / 'bin'}",  # as conda would activate it
            "WINEDEBUG": "-all",
            # No offers to download .NET or a browser, no crash dialog, and Microsoft's C and C++ libraries.
            # They go together: Wine's C++ streams write over the C library's stderr, whose next user crashes.
            "WINEDLLOVERRIDES": f"mscoree=;mshtml=;winedbg.exe=;{','.join(RUNTIME)}=n,b",
            "LC_ALL": "C.UTF-8",  # how Wine keeps file names
            "QT_QPA_PLATFORM": "offscreen",  # Qt's own Windows plug-in needs WinRT, which Wine lacks
            "PYTHONIOENCODING": "utf-8",
            "PYTHONUNBUFFERED": "1",
        }

    def run(self, *command: str | Path) -> None:
        """Through pipes, since Python under Wine does not start when its output is a file."""
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(["wine", *command], cwd=self.checkout, env=self.environment, **streams) as wine:
            wine.stdin.close()
            while chunk := wine.stdout.read1():
                sys.stdout.buffer.write(chunk)
                sys.stdout.flush()
        if wine.returncode:
            sys.exit(f"This failed under Wine: {' '.join(map(str, command))}")

    def copy_checkout(self) -> None:
        """Afresh but for its environment, which would clash with the Linux one in the checkout itself."""
        self.checkout.mkdir(parents=True, exist_ok=True)
        for old in self.checkout.iterdir():
            if old.name != ".venv":
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in map(os.fsdecode, subprocess.check_output(listed, cwd=ROOT).split(b"\0")):
            if (ROOT / name).is_file():
                (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, self.checkout / name)

    def set_up(self) -> None:
        if (stamp := self.folder / "ready").exists():
            return
        self._from_conda_forge("python", "python=3.11", "pip")
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        # With no display Wine's Direct3D fails, and ONNX Runtime says so on stderr at every start.
        self.run("reg", "add", r"HKCU\Software\Wine\Direct3D", "/v", "renderer", "/d", "no3d", "/f")
        for library in RUNTIME:
            (self.system / f"{library}.dll").unlink(missing_ok=True)
            shutil.copy(self.python.with_name(f"{library}.dll"), self.system)
        self._compile("bcryptprimitives.dll", "random.c", RANDOM, "-ladvapi32")
        self._add_icu()
        stamp.touch()

    def _add_icu(self) -> None:
        """Qt uses the ICU of Windows. Any other has the same functions, with a version after each name."""
        libraries = self._from_conda_forge("icu", "icu") / "Library" / "bin"
        for library in libraries.glob("icu??[0-9]*.dll"):
            shutil.copy(library, self.system)
        [common] = libraries.glob("icuuc[0-9]*.dll")
        version = common.stem.removeprefix("icuuc")
        names = sorted(set(re.findall(rf"\0(u\w+)_{version}(?=\0)", common.read_text("latin-1"), re.ASCII)))
        forwards = "".join(f"{name} = {common.stem}.{name}_{version}\n" for name in names)
        self._compile("icuuc.dll", "icuuc.def", f"EXPORTS\n{forwards}")

    def _from_conda_forge(self, name: str, *packages: str) -> Path:
        create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
        subprocess.run([*create, f"--prefix={self.folder / name}", *packages], check=True)
        return self.folder / name

    def _compile(self, library: str, file: str, source: str, *options: str) -> None:
        (self.folder / file).write_text(source)
        subprocess.run(
            [COMPILER, "-shared", "-o", self.system / library, self.folder / file, *options], check=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Any other arguments go to pytest.")
    parser.add_argument(
        "--only", choices=STEPS, action="append", help="take this step alone; may be repeated"
    )
    parser.add_argument(
        "--folder", type=Path, default=ROOT / "build" / "wine", help="where all of it is kept"
    )
    options, for_pytest = parser.parse_known_args()
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, to fetch a Windows Python from conda-forge.")
    if not (shutil.which("wine") and shutil.which(COMPILER)):
        start.install_packages(PACKAGES)
    wine = Wine(options.folder.resolve())
    wine.copy_checkout()
    wine.set_up()
    commands = {
        "start": [
            (wine.python, "packaging/start.py", "--version"),
            (".venv/Scripts/python.exe", "packaging/main_job.py", ".venv/Scripts/sigdesk.exe"),
        ],
        "test": [(wine.python, "packaging/start.py", "test", *for_pytest)],
        "build": [(wine.python, "packaging/build.py", "--no-installer")],  # Inno Setup is a 32-bit program
    }
    for step in options.only or STEPS:
        began = time.monotonic()
        for command in commands[step]:
            wine.run(*command)
        print(f"Under Wine, the step {step} passed in {time.monotonic() - began:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
