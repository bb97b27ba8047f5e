# PyInstaller's recipe, for all three systems. Run it through build.py.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
from libraries import with_current_sqlite, without_gpl_encoders
from notices import notices

import sigdesk
from sigdesk.evidence.recipe import LIBRARIES

RESOURCES = Path(SPECPATH).parent / "resources"
ICON = {"darwin": str(RESOURCES / "icon.icns"), "win32": str(RESOURCES / "icon.ico")}.get(sys.platform)
UNUSED = ("/translations/", "eglfs", "linuxfb", "libqvnc", "libqgtk3", "skimage/data/", "videoio_ffmpeg")
UNUSED += ("libatk", "libcairo", "libdatrie", "libgdk", "libpango", "libpixman", "libthai")  # for libqgtk3


def wanted(entries):
    return [entry for entry in entries if not any(part in Path(entry[0]).as_posix().lower() for part in UNUSED)]


analysis = Analysis(
    ["frozen.py"],
    # Methods and commands are imported by name, when first needed.
    hiddenimports=collect_submodules("sigdesk", lambda name: not name.startswith("sigdesk.training")),
    # A finding records the versions of these libraries.
    datas=[*collect_data_files("sigdesk"), *(entry for name in LIBRARIES for entry in copy_metadata(name))],
    excludes=["PySide6.QtNetwork", "readline", "setuptools", "sigdesk.training", "tkinter"],
)
binaries, datas = wanted(analysis.binaries), wanted(analysis.datas)
binaries = without_gpl_encoders(with_current_sqlite(binaries, Path(workpath)), Path(workpath))
terms = notices([source for _, source, _ in (*analysis.pure, *binaries, *datas) if source])
code = PYZ(analysis.pure), analysis.scripts
Path(workpath, "THIRD-PARTY-NOTICES.txt").write_text(terms, encoding="utf-8")

if "--one-file" in sys.argv:
    EXE(*code, binaries, datas, name="sigdesk")
else:
    # Windows and macOS need a second program, which opens no terminal.
    consoles = {"sigdesk": True} if sys.platform == "linux" else {"sigdesk-window": False, "sigdesk": True}
    programs = [EXE(*code, exclude_binaries=True, name=n, console=c, icon=ICON) for n, c in consoles.items()]
    folder = COLLECT(*programs, binaries, datas, name="SigDesk")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="SigDesk.app",
        icon=ICON,
        bundle_identifier="org.sigdesk.SigDesk",
        version=sigdesk.__version__,
        info_plist={"CFBundleExecutable": "sigdesk-window", "LSBackgroundOnly": False},
    )
