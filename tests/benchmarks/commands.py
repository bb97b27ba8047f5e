"""A whole case on the command line. Each time is from the start of the process to its end."""

import os
import subprocess
import sys

from tests.benchmarks import inputs
from tests.benchmarks.inputs import signature_files
from tests.benchmarks.timing import timed
from tests.certificates import certificate_file

PASSPHRASE = "for the benchmark alone"
# The kernel's own figure for a child's peak memory starts from its parent's, so the child reports it.
_START = """
import atexit, sys
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
from sigdesk.cli import main
main()
"""


class Shell:
    """Runs commands on one registry, and gives their times and peak memory."""

    def __init__(self, workspace, registry="registry"):
        self.workspace, self.registry = workspace, workspace / registry

    def __call__(self, *arguments, repeats=1):
        command = [sys.executable, "-c", _START, "--registry", self.registry, *map(str, arguments)]
        environment, peaks = os.environ | {"SIGDESK_PASSPHRASE": PASSPHRASE}, []

        def run():
            done = subprocess.run(command, capture_output=True, text=True, env=environment)
            if done.returncode:
                raise RuntimeError(f"sigdesk {arguments[0]}: {done.stderr}")
            peaks.append(int(done.stderr.split()[-1]) / 1024)

        return f"{timed(run, repeats=repeats)}; {max(peaks):,.0f} MB"


def measure(workspace, times):
    sigdesk = Shell(workspace)
    if times == 1:
        yield "`--help`", sigdesk("--help", repeats=3)
    sigdesk("enroll", "A", *signature_files(workspace, 1, 10))
    yield from verdicts(sigdesk, workspace, times)
    yield from documents(sigdesk, workspace, times)
    labels = ",".join(f"Q{number + 1}" for number in range(20 * times))
    yield from examination(sigdesk, workspace, times, labels)
    yield from review(sigdesk, workspace, labels)
    yield from reports(sigdesk, workspace)


def verdicts(sigdesk, workspace, times):
    batch = signature_files(workspace / "batch", 1, 20 * times, 200)
    yield "`enroll`, 10 references", sigdesk("enroll", "B", *signature_files(workspace, 2, 10 * times))
    yield (
        "`verify`, one file against 10 references",
        sigdesk("verify", "B", *signature_files(workspace, 2, 1, 200), repeats=3),
    )
    yield "`verify`, 20 files", sigdesk("verify", "A", *batch)


def documents(sigdesk, workspace, times):
    sheet = inputs.specimen_sheet(workspace / "sheet.png", 8 * times)
    yield "`enroll --all`, a sheet of 8 specimens", sigdesk("enroll", "C", sheet, "--all")
    letter, box = inputs.letter_file(workspace / "letter.jpg", round(380 * times**0.5))
    yield "`verify --region`, an A4 letter of 14 megapixels", sigdesk("verify", "A", letter, "--region", box)
    long = inputs.compact_pdf(workspace / "long.pdf", 5 * times)
    yield "`verify`, searching a scanned PDF of 5 pages", sigdesk("verify", "A", long)


def examination(sigdesk, workspace, times, labels):
    yield "`add-items`, 20 files", sigdesk("add-items", 1, workspace / "batch", "--writer", "A")
    yield "`examine` those 20 items", sigdesk("examine", 1)
    yield "`group` them", sigdesk("group", 1)
    line = ("--feature", "slant", "--assessment", "similar")
    yield "`worksheet`, one line in that case", sigdesk("worksheet", 1, "Q1", "A", *line)
    yield "`opinion` on all 20", sigdesk("opinion", 1, labels, "A", "probable", "--reasons", "Fluent.")
    yield "`overview`", sigdesk("overview", 1)
    yield "`reproduce`", sigdesk("reproduce", 1)


def review(sigdesk, workspace, labels):
    reviewer, sent, returned = Shell(workspace, "reviewer"), workspace / "sent", workspace / "returned"
    yield "`bundle --blind --encrypt`", sigdesk("bundle", 1, "--blind", "--encrypt", "--output", sent)
    yield "`restore` that bundle", reviewer("restore", sent)
    reviewer(
        "opinion", 1, labels, "A", "probable", "--reasons", "Fluent.", "--as-reviewer", "Sample reviewer"
    )
    yield "`bundle`, from the reviewer", reviewer("bundle", 1, "--output", returned)
    yield "`import-review`", sigdesk("import-review", returned)


def reports(sigdesk, workspace):
    def report(*options):
        return sigdesk("report", 1, "--output", workspace / "report.pdf", "--overwrite", *options)

    yield "`report --short`", report("--short")
    yield "`report`, first computing second opinions if it has few results", report()
    yield "`authorise`", sigdesk("authorise", 1, "Sample examiner")
    yield "`report --sign`, issued and kept", report("--sign", certificate_file(workspace, PASSPHRASE))
    yield "`results` to CSV", sigdesk("results", 1, "--output", workspace / "results.csv")
    yield "`close`", sigdesk("close", 1, "--yes")
    yield "`reopen`", sigdesk("reopen", 1, "--reason", "Further knowns.")
