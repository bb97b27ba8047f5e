"""Does the main job with an installed or frozen `sigdesk`, away from the checkout and with an empty PATH.

It goes through the libraries that SigDesk loads late. Several programs must also give the same scores.
Run it with a Python that has SigDesk's libraries.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from libraries import OLDEST_SQLITE
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))

from tests.certificates import certificate_file  # noqa: E402
from tests.scans.decode.layered import Pdf  # noqa: E402

EXPECTED = {"genuine.png": "same-writer", "imitation.png": "different-writer", "copy.png": "possible-copy"}
WRITER = "Sample writer A"
PASSPHRASE = "for this check alone"
AGREEMENT = 0.005
"""Of scores. OpenCV 5.0 and 5.1, which round differently, are ten times as far apart."""
WINDOW_SECONDS = 10


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder = path.absolute(), folder
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        }
        self.environment |= {
            "PATH": "",
            "QT_QPA_PLATFORM": "offscreen",
            "SIGDESK_REGISTRY": str(folder / "registry"),
            "SIGDESK_PASSPHRASE": PASSPHRASE,
        }
        for home in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            self.environment[home] = str(folder / "home")

    def __call__(self, *arguments: str) -> bytes:
        return subprocess.check_output([self.path, *arguments], cwd=self.folder, env=self.environment)

    def opens_its_window(self) -> bool:
        """Whether it is still running, with no fault logged, well after it has started."""
        with subprocess.Popen([self.path], cwd=self.folder, env=self.environment) as window:
            try:
                window.wait(WINDOW_SECONDS)
            except subprocess.TimeoutExpired:
                window.terminate()
                return not any((self.folder / "home").rglob("sigdesk.log"))
        return False


def require(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def add_other_formats(folder: Path, genuine: Path) -> None:
    """Makes `folder`, with a HEIC, and the genuine signature in grey: as a PNG, and as a PDF's mask."""
    folder.mkdir()
    shutil.copy(ROOT / "tests" / "scans" / "data" / "synthetic.heic", folder)
    grey, pdf = np.asarray(Image.open(genuine).convert("L")), Pdf()
    Image.fromarray(grey).save(folder / "grey.png", dpi=(300, 300))
    ink = pdf.picture(np.zeros_like(grey[::4, ::4]), SMask=pdf.picture(~grey))
    width, height = (side * 72 / 300 for side in grey.shape[::-1])
    page = pdf.page((width, height), f"{width} 0 0 {height} 0 0 cm /Ink Do", {"Ink": ink})
    (folder / "masked.pdf").write_bytes(page)


def examine(sigdesk: Program) -> dict[str, float]:
    """Each questioned file's score."""
    sigdesk("enroll", WRITER, "references")
    found = json.loads(sigdesk("verify", WRITER, "questioned", "--case", "1", "--json"))
    verdicts = {Path(each["file"]).name: each["verdict"] for each in found}
    require(EXPECTED.items() <= verdicts.items(), f"Expected {EXPECTED}, but got {verdicts}.")
    add_other_formats(sigdesk.folder / "formats", sigdesk.folder / "questioned" / "genuine.png")
    found += json.loads(sigdesk("verify", WRITER, "formats", "--json"))
    scores = {Path(each["file"]).name: each["score"] for each in found}
    require(abs(scores["masked.pdf"] - scores["grey.png"]) < AGREEMENT, "A PDF's mask was not read whole.")
    return scores


def report(sigdesk: Program) -> None:
    groups = json.loads(sigdesk("group", "1", "--json"))
    require(any("Q1" in group for group in groups), f"Q1 is in none of the groups, {groups}.")
    sigdesk(
        "report", "1", "--output", "report.pdf", "--sign", str(certificate_file(sigdesk.folder, PASSPHRASE))
    )
    content = (sigdesk.folder / "report.pdf").read_bytes()
    require(content.startswith(b"%PDF") and b"/ByteRange" in content, "The report is not a signed PDF.")


def back_up(sigdesk: Program) -> None:
    sigdesk("backup", "backup.sigdesk", "--encrypt")
    require(
        (sigdesk.folder / "backup.sigdesk").read_bytes().startswith(b"age-"), "The backup is not encrypted."
    )
    sigdesk("restore", "backup.sigdesk", "--registry", "restored")
    require(WRITER.encode() in sigdesk("writers", "--registry", "restored"), "The backup lacks the writer.")


def check(path: Path, is_frozen: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "resources" / "samples", folder, dirs_exist_ok=True)
        sigdesk = Program(path, Path(folder))
        scores = examine(sigdesk)
        report(sigdesk)
        back_up(sigdesk)
        require(sigdesk.opens_its_window(), "The window did not open.")
        sigdesk("check")
        with Path(folder, "registry", "registry.sqlite3").open("rb") as registry:
            number = int.from_bytes(registry.read(100)[96:])  # the header names the SQLite that last wrote it
    sqlite = number // 10**6, number // 1000 % 1000, number % 1000
    require(sqlite >= OLDEST_SQLITE or not is_frozen, f"It holds an old SQLite, {sqlite}.")
    print(f"{path} does the main job, with SQLite {'.'.join(map(str, sqlite))}.")
    return scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument(
        "--frozen", action="store_true", help="they carry their own SQLite, which must be current"
    )
    options = parser.parse_args()
    first, *others = (check(program, options.frozen) for program in options.programs)
    for other in others:
        require(all(abs(other[name] - first[name]) < AGREEMENT for name in first), f"{first} is not {other}.")
