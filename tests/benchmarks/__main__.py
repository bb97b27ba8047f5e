"""`python -m tests.benchmarks [PART...]` prints the table in docs/speed.md. It needs Linux."""

import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("library", "commands", "scale", "leads", "kills", "window")


def main(parts):
    if parts[:1] == ["--rows"]:
        with TemporaryDirectory(prefix="sigdesk-benchmark-") as folder:
            os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = folder
            for row in import_module(f"tests.benchmarks.{parts[1]}").measure(Path(folder)):
                print(row, flush=True)
        return 0
    if not set(parts) <= set(PARTS):
        return f"Choose from {', '.join(PARTS)}."
    print("| Work | Measured | Goal |\n|---|---|---|", flush=True)
    # A process each, so that no part finds another's caches warm or its memory in use.
    return max(
        subprocess.call([sys.executable, "-m", "tests.benchmarks", "--rows", part]) for part in parts or PARTS
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
