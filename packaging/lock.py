"""Brings the lock files in packaging/locks up to date with pyproject.toml. Needs uv, from the `lint` extra.

Versions that are already locked stay. Arguments go to uv: `--upgrade`, or `--upgrade-package NAME`.
"""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LOCKS = ROOT / "packaging" / "locks"


def locked(name: str) -> dict[str, str]:
    """Each package in one lock file, with its lines: version, conditions and hashes."""
    entries: dict[str, str] = {}
    for entry in re.split(
        r"^(?=\w)", (LOCKS / f"{name}.txt").read_text(encoding="utf-8"), flags=re.MULTILINE
    ):
        if package := entry.partition("==")[0]:
            entries[package] = entries.get(package, "") + entry
    return entries


def lock(name: str, requirements: list[str], *options: str) -> None:
    # The header would record this command, and with it any index that it was given.
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-header", "--no-annotate"]
    command += ["--universal", "--python-version=3.11", "--fork-strategy=fewest", "--generate-hashes"]
    command += [f"--output-file={name}.txt", *options, *sys.argv[1:]]
    subprocess.run(command, input="\n".join(requirements), text=True, check=True, cwd=LOCKS)


def main() -> None:
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    extras, backend = declared["project"]["optional-dependencies"], declared["build-system"]["requires"]
    lock("run", declared["project"]["dependencies"])
    running = locked("run")
    everywhere = [package for package, entry in running.items() if ";" not in entry]
    beside_run = ["--constraints=run.txt", *(f"--no-emit-package={package}" for package in everywhere)]
    lock("test", [*extras["test"], *backend, "editables"], *beside_run)  # the last for `pip install -e`
    beside_run.append("--constraints=test.txt")
    lock("lint", extras["lint"], *beside_run)
    # The same OpenCV without its own copy of Qt, which would clash with the window's.
    headless = running["opencv-python"].split()[0].replace("==", "-headless==")
    lock("freeze", ["pyinstaller", headless, *backend], *beside_run)


if __name__ == "__main__":
    main()
