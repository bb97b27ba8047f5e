"""Does the main job with an installed or frozen `sigdesk`, away from the checkout and with an empty PATH.

python packaging/main_job.py PROGRAM
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "resources" / "samples"
EXPECTED = {"genuine.png": "same-writer", "imitation.png": "different-writer", "copy.png": "possible-copy"}


def check(program: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        environment |= {"PATH": "", "SIGDESK_REGISTRY": str(Path(folder, "registry"))}

        def sigdesk(*arguments: str) -> bytes:
            return subprocess.check_output([program.absolute(), *arguments], cwd=folder, env=environment)

        sigdesk("enroll", "Sample writer A", "references")
        found = json.loads(sigdesk("verify", "Sample writer A", "questioned", "--case", "1", "--json"))
        verdicts = {Path(each["file"]).name: each["verdict"] for each in found}
        if not EXPECTED.items() <= verdicts.items():
            sys.exit(f"Expected {EXPECTED}, but got {verdicts}.")
        sigdesk("report", "1", "--output", "report.pdf")
        if not Path(folder, "report.pdf").read_bytes().startswith(b"%PDF"):
            sys.exit("The report is not a PDF.")
        sigdesk("check")
    print(f"{program} does the main job.")


if __name__ == "__main__":
    check(Path(sys.argv[1]))
