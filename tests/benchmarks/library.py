"""From Python: file to verdict beside the yardstick, and every other step of a case."""

import os
import runpy
import sys
from functools import partial
from pathlib import Path

from PIL import Image

import sigdesk
from sigdesk.casework import custody, examination, export
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.methods.verifier import METHODS
from sigdesk.registry.records import CaseDetails
from tests.benchmarks.inputs import CORPORA, page, signature_files
from tests.benchmarks.table import Row, seconds

YARDSTICK = Path(os.environ.get("SIGDESK_YARDSTICK", CORPORA.parent / "tools" / "yardstick.py"))


def measure(workspace):
    for method in METHODS:  # loads the libraries and networks
        sigdesk.enroll(signature_files(workspace, 0, 2), method).examine(*signature_files(workspace, 0, 1, 2))
    if CORPORA.is_dir() and YARDSTICK.is_file():
        yield from beside_the_yardstick(workspace)
    else:
        print(
            "No corpora or yardstick, so no ratio: set SIGDESK_CORPORA and SIGDESK_YARDSTICK.",
            file=sys.stderr,
        )
    yield from methods(workspace)
    yield from one_case(workspace)


def beside_the_yardstick(workspace):
    describe = runpy.run_path(str(YARDSTICK))["describe"]
    for corpus, name in (("cedar", "`cedar`"), ("dutch", "`dutch`"), ("persian", "600 dpi crops")):
        ours = theirs = count = 0
        for writer in [one for one in sorted((CORPORA / corpus).iterdir()) if one.name[-1] in "49"][:5]:
            genuine, forged = (sorted((writer / kind).iterdir()) for kind in ("genuine", "forged"))
            files = genuine[:14] + forged[:8]
            files = [doubled(file, workspace) for file in files] if corpus == "persian" else files
            model = sigdesk.enroll(files[:10])
            describe(files[0])
            for file in files[10:]:
                theirs += seconds(partial(describe, file))
                ours += seconds(partial(model.examine, file))
                count += 1
        work = f"File to verdict, 10 references, {name}: {1000 * ours / count:.1f} ms"
        yield Row(
            f"{work} against the yardstick's {1000 * theirs / count:.1f} ms", theirs / ours, "×", 2, True
        )


def doubled(file, workspace):
    target = workspace / "-".join(file.parts[-3:])
    with Image.open(file) as image:
        image.convert("L").resize((2 * image.width, 2 * image.height), Image.Resampling.BICUBIC).save(target)
    return target


def methods(workspace):
    references, questioned = signature_files(workspace, 1, 10), signature_files(workspace, 1, 15, 10)
    for method in METHODS:
        goal = 0.5 if method == METHODS[0] else None
        yield Row(
            f"`sigdesk.enroll`, 10 references, `{method}`",
            seconds(partial(sigdesk.enroll, references, method), 3),
            "s",
            goal,
        )
        model = sigdesk.enroll(references, method)
        times = [seconds(partial(model.examine, file)) for file in questioned]
        yield Row(f"File to verdict, `{method}`", 1000 * sum(times) / len(times), "ms")
    page(1, 50, 300)[0].save(letter := workspace / "page.png", dpi=(300, 300))
    yield Row("`sigdesk.locate`, A4 at 300 dpi", seconds(partial(sigdesk.locate, letter), 3), "s", 1)


def one_case(workspace):
    references, questioned = signature_files(workspace, 2, 10), signature_files(workspace, 2, 5, 10)
    with Desk(workspace / "registry") as desk:
        yield Row(
            "Enroll 10 references in the registry", seconds(lambda: enroll(desk, "A", references)), "s", 0.5
        )
        writer, case = desk.writers.named("A").id, desk.cases.add(CaseDetails("1")).id
        drops = iter(questioned)
        taken = seconds(lambda: list(examination.examine(desk, writer, [next(drops)], case)), 5)
        yield Row("Examine one file and store its finding", 1000 * taken, "ms")
        taken = seconds(lambda: examination.second_opinions(desk, desk.findings.get(1)))
        yield Row("Both second opinions, fitting them first", taken, "s")
        yield Row("Reproduce a finding", seconds(lambda: examination.reproduce(desk, 1), 3), "s")
        taken = seconds(
            lambda: export.export_report(desk, export.prepare_report(desk, case), workspace / "r.pdf")
        )
        yield Row("Report, 10 references and 5 items", taken, "s", 3)
        yield Row(
            "Case bundle", seconds(lambda: custody.export_bundle(desk, case, workspace / "bundle")), "s"
        )
