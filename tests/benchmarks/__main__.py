"""Prints the tables in docs/speed.md. It needs Linux."""

import argparse
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

SCALED = ("library", "commands", "registry", "window")
"""The parts that are run at the usual size and at ten times it."""
PARTS = ("yardstick", *SCALED, "leads", "kills")
DOCS = Path(__file__).parents[2] / "docs" / "speed.md"


def measure(part, times, results):
    with TemporaryDirectory(prefix="sigdesk-benchmark-") as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = folder
        module, rows = import_module(f"tests.benchmarks.{part}"), {}
        for work, figures in module.measure(Path(folder), *[times] * (part in SCALED)):
            print(f"{part} ×{times}: {work}: {figures}", file=sys.stderr, flush=True)
            rows[work] = figures
        results.write_text(json.dumps(rows))


def column(part, times):
    """In a process of its own, so that it finds no cache warm and no memory in use."""
    with TemporaryDirectory() as folder:
        results = Path(folder, "results")
        subprocess.run([sys.executable, "-m", __package__, part, "--column", str(times), results], check=True)
        return json.loads(results.read_text())


def table(part, sizes):
    sizes = sizes if part in SCALED else [1]
    columns = [column(part, times) for times in sizes]
    headings = [{1: "Usual", 10: "Ten times"}[times] for times in sizes] if part in SCALED else ["Measured"]
    works = dict.fromkeys(work for each in columns for work in each)
    rows = [["Work", *headings], *([work, *(each.get(work, "") for each in columns)] for work in works)]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) if works else ""


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; otherwise all")
    parser.add_argument("--usual", action="store_true", help="leave out the runs at ten times the size")
    parser.add_argument("--docs", action="store_true", help="also put each table in docs/speed.md")
    parser.add_argument("--column", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    if options.column:
        return measure(options.parts[0], int(options.column[0]), Path(options.column[1]))
    for part in options.parts or PARTS:
        text = table(part, [1] if options.usual else [1, 10])
        print(f"\n{part}\n\n{text}", flush=True)
        if options.docs and text:
            before, after = re.split(rf"<!-- {part} -->\n(?:\|.*\n)*", DOCS.read_text(encoding="utf-8"))
            DOCS.write_text(f"{before}<!-- {part} -->\n{text}\n{after}", encoding="utf-8")
    return None


if __name__ == "__main__":
    main()
