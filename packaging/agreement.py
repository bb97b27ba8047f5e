"""How far other releases of a library move 200 findings on the research corpora. Needs the `lint` extra.

.venv/bin/python packaging/agreement.py onnxruntime==1.20.0 opencv-python==5.0.0.93
"""

import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import sigdesk  # noqa: E402
from sigdesk.validation.corpora import load_corpora  # noqa: E402
from sigdesk.validation.panels import read_scan  # noqa: E402
from tests.benchmarks.inputs import CORPORA  # noqa: E402

WRITERS, REFERENCES, QUESTIONED = 4, 6, 5


def findings():
    for corpus in load_corpora([CORPORA]):
        for writer in corpus.split("test")[:WRITERS]:
            genuine, forged = (
                filter(None, map(read_scan, scans)) for scans in (writer.genuine, writer.forged)
            )
            model = sigdesk.enroll(list(islice(genuine, REFERENCES)))
            for signature in (*islice(genuine, QUESTIONED), *islice(forged, QUESTIONED)):
                finding = model.examine(signature)
                yield finding.score, finding.log10_lr, finding.verdict


def findings_with(requirement: str) -> list:
    """In a process that finds that release ahead of the installed one."""
    with TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*install, "--python", sys.executable, requirement], check=True)
        environment = os.environ | {"PYTHONPATH": folder}
        return json.loads(subprocess.check_output([sys.executable, __file__], env=environment))


def main(requirements: list[str]) -> None:
    installed = list(findings())
    if not requirements:
        print(json.dumps(installed))
        return
    print(f"| Release | Largest change of score | Of log₁₀ LR | Verdicts changed, of {len(installed)} |")
    print("|---|---|---|---|")
    for requirement in requirements:
        pairs = list(zip(installed, findings_with(requirement), strict=True))
        score, ratio = (max(abs(ours[part] - theirs[part]) for ours, theirs in pairs) for part in (0, 1))
        changed = sum(ours[2] != theirs[2] for ours, theirs in pairs)
        print(f"| `{requirement}` | {score:.2g} | {ratio:.2g} | {changed} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
