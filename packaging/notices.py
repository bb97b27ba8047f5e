"""The licences of everything inside the frozen application. sigdesk.spec calls it in the build's Python."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from sigdesk.package_data import data_path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
NOT_PLAIN_TEXT = (".docx", ".pdf", ".rtf")  # Microsoft gives its terms in these as well
INTRODUCTION = """\
SigDesk is under the MIT licence. This application also holds the software below, each under its own terms.

Qt and PySide6, libheif and libde265, and any FFmpeg inside OpenCV are used under the GNU LGPL, unmodified and
as shared libraries. The texts of the LGPL and of the GPL that it builds on are below. The source of the
versions named below is published at https://download.qt.io/official_releases/, https://github.com/strukturag
and https://ffmpeg.org/releases/. To use other versions, replace the files in the application's folder, or
build it again with packaging/build.py.

Qt holds code of others, ICU among it, under the terms at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

The x265 encoder that pillow-heif's notice mentions is not included. The file of that name is an empty library
made by SigDesk's build, so the GPL does not apply to this application on its account.

Libraries copied from a Debian-like build machine are unmodified, and `apt-get source` fetches their source.

SQLite is in the public domain.

Typst has these fonts built in, each with its terms inside it: Libertinus Serif (© 2012-2024 The Libertinus
Project Authors; SIL Open Font License 1.1), New Computer Modern (© 2019-2026 Antonis Tsolomitis; GUST Font
License, and for one face the GPL 3 with font and distribution exceptions) and DejaVu Sans Mono (© 2003
Bitstream, Inc.; the Bitstream Vera licence).
"""

Section = tuple[str, str]
"""A name, and its terms."""


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def python_packages(sources: set[Path]) -> Iterator[Section]:
    """Those with a file in the application, and PyInstaller, whose loader starts it."""
    for each in sorted(distributions(), key=lambda each: each.name.lower()):
        if each.name.lower() == "pyinstaller" or any(Path(file.locate()) in sources for file in each.files):
            fields = ("License-Expression", "License", "Home-page", "Project-URL")
            stated = [value for field in fields for value in each.metadata.get_all(field, [])]
            files = [one for one in each.files if LICENCE_FILE.search(str(one)) and ".py" not in one.suffix]
            texts = dict.fromkeys(read(one.locate()) for one in files)
            yield f"{each.name} {each.version}", "\n".join([*stated, *texts, *fonts(each), *components(each)])


def fonts(package: Distribution) -> list[str]:
    """QtAwesome gives the terms of its icon fonts only in its description."""
    description = package.metadata.json.get("description", "") if package.name.lower() == "qtawesome" else ""
    return re.findall(r"^## License\n(.*?)^## ", description, re.MULTILINE | re.DOTALL)


def components(package: Distribution) -> list[str]:
    """What a wheel's bill of materials says was compiled into it, such as Rust crates."""
    lines = set()
    for file in package.files:
        if file.name.endswith((".cdx.json", ".cyclonedx.json")):
            for part in json.loads(read(file.locate())).get("components", []):
                stated = [one.get("license", one) for one in part.get("licenses", [])]
                terms = [one.get("expression") or one.get("id") or one.get("name") for one in stated]
                holder = " ".join((part.get("copyright") or part.get("author") or "").split())
                if terms:
                    lines.add(
                        f"  {part['name']} {part.get('version', '')}: {', '.join(terms)}. {holder}".rstrip()
                    )
    return ["\nIts makers list these parts; the application may leave some out:", *sorted(lines)] * bool(
        lines
    )


def conda_packages(sources: set[Path]) -> Iterator[Section]:
    """A Python from conda-forge brings its libraries as packages of their own."""
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(read(record))
        if any(Path(sys.base_prefix, file) in sources for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
            texts = [read(file) for file in files if file.suffix.lower() not in NOT_PLAIN_TEXT]
            yield f"{package['name']} {package['version']}", "\n".join([package["license"], *texts])


def system_packages(sources: set[Path]) -> Iterator[Section]:
    """On Linux PyInstaller copies in libraries of the build machine."""
    if shutil.which("dpkg"):
        names = [f"*/{source.name}" for source in sources if str(source).startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
        for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
            if (terms := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, read(terms)


def notices(files: list[str]) -> str:
    """The text for an application that is made of these files."""
    sources = set(map(Path, files))
    python = [
        file
        for home in (sys.base_prefix, sysconfig.get_path("stdlib"))
        for file in Path(home).glob("LICENSE*.txt")
    ]
    sections = [
        *python_packages(sources),
        (f"Python {sys.version.split()[0]}", read(python[0])),
        *(
            (f"{file.name.split('-')[0]} network", read(file))
            for file in sorted(data_path().glob("*-NOTICE.txt"))
        ),
        ("Noto fonts", read(data_path("fonts", "OFL.txt"))),
        *conda_packages(sources),
        *system_packages(sources),
        *((file.stem, read(file)) for file in sorted(Path(__file__).with_name("licences").iterdir())),
    ]
    return INTRODUCTION + "".join(f"\n{'=' * 100}\n{name}\n\n{terms}\n" for name, terms in sections)
