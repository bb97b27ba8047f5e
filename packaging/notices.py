"""The licences of everything inside the frozen application. sigdesk.spec calls it in the build's Python."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

from sigdesk.package_data import data_path

BUILD_TOOLS = {"altgraph", "macholib", "pefile", "pip", "pyinstaller-hooks-contrib", "setuptools"}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
INTRODUCTION = """\
SigDesk is under the MIT licence. This application also holds the software below, each under its own terms.

Qt and PySide6, libheif and libde265, and the FFmpeg inside OpenCV are used, unmodified and as shared
libraries, under the GNU LGPL, whose text is among those below. Their makers publish their source. To use
other versions, replace the files in the application's folder or build it again with packaging/build.py.
"""


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def python_packages() -> Iterator[tuple[str, str]]:
    for each in sorted(distributions(), key=lambda each: each.name.lower()):
        if each.name.lower() not in BUILD_TOOLS:
            fields = ("License-Expression", "License", "Home-page", "Project-URL")
            stated = [value for field in fields for value in each.metadata.get_all(field, [])]
            files = [one for one in each.files if LICENCE_FILE.search(str(one)) and ".py" not in one.suffix]
            yield f"{each.name} {each.version}", "\n".join([*stated, *(read(one.locate()) for one in files)])


def system_packages(libraries: list[str]) -> Iterator[tuple[str, str]]:
    """On Linux PyInstaller copies in libraries of the build machine."""
    if shutil.which("dpkg"):
        names = [
            f"*/{Path(library).name}" for library in libraries if library.startswith(("/lib", "/usr/lib"))
        ]
        owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
        for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
            if (terms := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, read(terms)


def notices(libraries: list[str]) -> str:
    python = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")
    sections = [
        *python_packages(),
        (f"Python {sys.version.split()[0]}", read(python)),
        ("ResNet-18 weights", read(data_path("strokes-NOTICE.txt"))),
        ("Noto fonts", read(data_path("fonts", "OFL.txt"))),
        *system_packages(libraries),
    ]
    return INTRODUCTION + "".join(f"\n{'=' * 100}\n{name}\n\n{terms}\n" for name, terms in sections)
