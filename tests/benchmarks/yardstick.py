"""File to verdict beside the yardstick, in turn on each file, for writers that nothing was fitted on."""

import os
import runpy
import sys
from itertools import islice
from pathlib import Path

from PIL import Image

import sigdesk
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.panels import read_scan
from tests.benchmarks.inputs import CORPORA
from tests.benchmarks.timing import timed

YARDSTICK = Path(os.environ.get("SIGDESK_YARDSTICK", CORPORA.parent / "tools" / "yardstick.py"))
WRITERS, REFERENCES, GENUINE, FORGED = 6, 10, 4, 8
SETS = {"`cedar`": "cedar", "`dutch`": "dutch", "`hindi`": "hindi", "600 dpi crops": "persian"}


def measure(workspace):
    if not (CORPORA.is_dir() and YARDSTICK.is_file()):
        print("This part needs SIGDESK_CORPORA and SIGDESK_YARDSTICK.", file=sys.stderr)
        return
    describe = runpy.run_path(str(YARDSTICK))["describe"]
    corpora = {corpus.name: corpus for corpus in load_corpora([CORPORA])}
    for title, name in SETS.items():
        ours, theirs = [], []
        for writer in corpora[name].split("test")[:WRITERS]:
            files = [*accepted(writer.genuine, REFERENCES + GENUINE), *accepted(writer.forged, FORGED)]
            files = [doubled(file, workspace) for file in files] if name == "persian" else files
            model = sigdesk.enroll(files[:REFERENCES])
            describe(files[0]), model.examine(files[0])  # loads what each loads late
            for file in files[REFERENCES:]:
                theirs.append(timed(describe, file).elapsed)
                ours.append(timed(model.examine, file).elapsed)
        mean, yardstick = (1000 * sum(times) / len(times) for times in (ours, theirs))
        figures = f"{mean:.1f} ms against {yardstick:.1f} ms: **{yardstick / mean:.2f}×** its speed"
        yield f"{title}, {len(ours)} files", figures


def accepted(scans, count):
    """The first files that are read as one signature, since only they reach a verdict."""
    return [scan.path for scan in islice(filter(read_scan, scans), count)]


def doubled(file, workspace):
    target = workspace / "-".join(file.parts[-3:])
    with Image.open(file) as image:
        image.convert("L").resize((2 * image.width, 2 * image.height), Image.Resampling.BICUBIC).save(target)
    return target
