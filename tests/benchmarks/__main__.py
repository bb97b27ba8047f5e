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

import psutil

from tests.benchmarks.timing import duration, timed

SCALED = ("library", "commands", "registry", "window")
"""The parts that are run at the usual size and at ten times it."""
PARTS = ("yardstick", *SCALED, "leads", "kills")
HEADINGS = {1: "Usual", 10: "Ten times"}
CONDITIONS = "*Length of this run; other programs' share of the machine meanwhile*"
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
        command = [sys.executable, "-m", __package__, part, f"--times={times}", f"--results={results}"]
        psutil.cpu_percent()  # the next call gives the whole machine's load since this one
        taken = timed(subprocess.run, command, check=True)
        others = psutil.cpu_percent() / 100 - taken.processor / taken.elapsed / psutil.cpu_count()
        rows = json.loads(results.read_text())
    return rows and rows | {CONDITIONS: f"*{duration(taken.elapsed)}; {max(others, 0):.0%}*"}


def table(columns):
    """Markdown for {heading: {work: figures}}."""
    works = dict.fromkeys(work for each in columns.values() for work in each)
    rows = [["Work", *columns]]
    for work in sorted(works, key=lambda work: work == CONDITIONS):
        rows.append([work, *(each.get(work, "") for each in columns.values())])
    heading, *lines = (f"| {' | '.join(row)} |\n" for row in rows)
    return "".join([heading, "|---" * len(rows[0]) + "|\n", *lines])


def columns_of(markdown):
    """The inverse of `table`."""
    rows = [line[2:-2].split(" | ") for line in markdown.splitlines() if line.startswith("| ")]
    works, *columns = zip(*rows, strict=True) if rows else [()]
    return {
        heading: {work: cell for work, cell in zip(works[1:], cells, strict=True) if cell}
        for heading, *cells in columns
    }


def with_columns(page, part, columns):
    """The page with these columns in that part's table, whose other columns stay."""
    before, old, after = re.split(rf"(?<=<!-- {part} -->\n)((?:\|.*\n)*)", page)
    return before + table(columns_of(old) | columns) + after


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; otherwise all")
    parser.add_argument("--times", type=int, choices=HEADINGS, help="only the usual size, or ten times it")
    parser.add_argument("--docs", action="store_true", help="also put each new column in docs/speed.md")
    parser.add_argument("--results", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"choose from {', '.join(PARTS)}")
    if options.results:
        measure(options.parts[0], options.times, options.results)
        return
    sizes = {options.times: HEADINGS[options.times]} if options.times else HEADINGS
    for part in options.parts or PARTS:
        headings = sizes if part in SCALED else {1: "Measured"}
        columns = {heading: column(part, times) for times, heading in headings.items()}
        if all(columns.values()):
            print(f"<!-- {part} -->\n{table(columns)}", flush=True)
            if options.docs:
                page = with_columns(DOCS.read_text(encoding="utf-8"), part, columns)
                DOCS.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
