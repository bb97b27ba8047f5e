"""Whole commands, from the start of the process to its end."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from statistics import median

from tests.benchmarks.inputs import signature_files
from tests.benchmarks.table import Row

# The kernel's own figure for a child's peak memory starts from its parent's, so the child reports it.
_START = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
from sigdesk.cli import main
main()
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    cores: float
    megabytes: float


def run(workspace, *arguments, registry="registry"):
    command = [sys.executable, "-c", _START, "--registry", workspace / registry, *map(str, arguments)]
    start, used = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(command, capture_output=True, text=True)
    taken = time.perf_counter() - start
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Run(taken, (sum(os.times()[2:4]) - used) / taken, int(done.stderr.split()[-1]) / 1024)


def measure(workspace):
    def typical(*arguments):
        return median(run(workspace, *arguments).seconds for _ in range(5))

    references, batch = signature_files(workspace, 1, 10), signature_files(workspace / "batch", 1, 1000, 10)
    yield Row("`sigdesk --help`", typical("--help"), "s", 0.3)
    yield Row("`sigdesk enroll`, 10 references", run(workspace, "enroll", "A", *references).seconds, "s")
    yield Row("`sigdesk verify`, one file", typical("verify", "A", batch[0]), "s", 1)
    yield Row(
        "`sigdesk verify --case`, 5 files",
        run(workspace, "verify", "A", *batch[:5], "--case", 1).seconds,
        "s",
    )
    report = run(workspace, "report", 1, "--output", workspace / "report.pdf")
    yield Row("`sigdesk report`, 5 items, computing their second opinions first", report.seconds, "s")
    yield Row("The same, peak memory", report.megabytes, "MB", 500)
    yield Row(
        "`sigdesk report` again", typical("report", 1, "-o", workspace / "report.pdf", "--overwrite"), "s", 3
    )
    small, large = (
        run(workspace, "verify", "A", *batch[:100]),
        run(workspace, "verify", "A", workspace / "batch"),
    )
    yield Row("`sigdesk verify`, 1,000 files", large.seconds, "s")
    yield Row("The same, cores busy", large.cores, "", 1.6, at_least=True)
    yield Row(f"The same, peak memory (100 files: {small.megabytes:.0f} MB)", large.megabytes, "MB", 500)
