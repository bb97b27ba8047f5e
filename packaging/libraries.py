"""Two changes that sigdesk.spec makes to the shared libraries that PyInstaller gathers."""

import re
import sqlite3
import subprocess
import sys
from pathlib import Path

from empty_dll import empty_dll

OLDEST_SQLITE = (3, 53)

Entry = tuple[str, str, str]
"""PyInstaller's: the name inside the application, the file that it is copied from, and its kind."""

_SQLITE = re.compile(r"sqlite3\.dll|libsqlite3\.(so\.0|0\.dylib|dylib)")
_GPL_ENCODER = re.compile(r"(?:lib)?(x26[45])\b")


def with_current_sqlite(binaries: list[Entry], work: Path) -> list[Entry]:
    """The registry must not be left to a system's old SQLite, which its users could then never update."""
    if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
        return binaries
    wanted = f"libsqlite>={'.'.join(map(str, OLDEST_SQLITE))}"
    create = [
        "micromamba",
        "create",
        "--quiet",
        "--yes",
        "--channel=conda-forge",
        f"--prefix={work / 'sqlite'}",
    ]
    subprocess.run([*create, wanted], check=True)
    current = next(file for file in (work / "sqlite").rglob("*sqlite3*") if _SQLITE.fullmatch(file.name))
    return [
        (name, str(current.resolve()) if _SQLITE.fullmatch(Path(name).name) else source, kind)
        for name, source, kind in binaries
    ]


def without_gpl_encoders(binaries: list[Entry], work: Path) -> list[Entry]:
    """SigDesk encodes no video or HEIC, but libheif will not load unless a library of x265's name is there.

    So each encoder gives way to an empty one, whose functions answer that there is no encoder.
    """
    return [
        (name, str(_empty_encoder(Path(source), work)) if _is_gpl_encoder(source) else source, kind)
        if kind != "SYMLINK"
        else (name, source, kind)
        for name, source, kind in binaries
    ]


def _is_gpl_encoder(library: str) -> bool:
    return bool(_GPL_ENCODER.match(Path(library).name))


def _empty_encoder(encoder: Path, work: Path) -> Path:
    function = re.compile(rf"({_GPL_ENCODER.match(encoder.name)[1]}_\w+)\0", re.ASCII)
    neighbours = (file for file in encoder.parent.iterdir() if file.is_file() and file != encoder)
    users = (file for file in neighbours if re.match(r"lib(heif|avcodec)", file.name))
    called = {name for user in users for name in function.findall(user.read_text("latin-1"))}
    library = work / encoder.name
    if sys.platform == "win32":
        library.write_bytes(empty_dll(encoder.name, sorted(called)))
    else:
        source = "".join(f"void *{name}(void) {{ return 0; }}\n" for name in sorted(called))
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-o", library, "-xc", "-"], input=source, text=True, check=True
        )
    return library
