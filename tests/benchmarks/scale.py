"""Ten times the usual size, and the largest files."""

from pathlib import Path

from sigdesk.casework import examination, viewing
from sigdesk.casework.desk import Desk
from tests.benchmarks.commands import run
from tests.benchmarks.inputs import crowded_registry, page, signature_files
from tests.benchmarks.table import Row


def measure(workspace):
    def row(work, *arguments, goal=None, **where):
        done = run(workspace, *arguments, **where)
        return Row(f"{work} (peak {done.megabytes:,.0f} MB)", done.seconds, "s", goal)

    references, items = signature_files(workspace, 1, 100), signature_files(workspace, 1, 500, 100)
    run(workspace, "enroll", "Ten", *references[:10])
    yield row("`enroll`, 100 references", "enroll", "Hundred", *references)
    yield row("`verify`, 100 references", "verify", "Hundred", items[0])
    yield row(
        "`verify --case`, 200 items, compared with each other too", "verify", "Ten", *items[:200], "--case", 1
    )
    yield row("`report`, 200 items", "report", 1, "--output", workspace / "report.pdf")
    yield row("`results`, 600 findings to CSV", "results", 1, "--output", workspace / "results.csv")

    sheet, box = page(1, 700, 1200, colour=True)
    sheet.save(large := workspace / "large.jpg", dpi=(1200, 1200), quality=90)
    yield row(
        "`verify --region`, A4 in colour at 1200 dpi",
        "verify",
        "Ten",
        large,
        "--region",
        ",".join(map(str, box)),
        goal=10,
    )
    (signed, box), blank = page(1, 701, 200), page(1, None, 200)[0]
    blank.save(
        long := workspace / "long.pdf", save_all=True, append_images=[blank] * 298 + [signed], resolution=200
    )
    yield row("`verify --page 300`, scanned PDF", "verify", "Ten", long, "--page", 300)
    yield row("`verify`, searching all its 300 pages", "verify", "Ten", long)

    crowded_registry(workspace / "crowd", 10_000)
    yield row("`writers`, 10,000 writers", "writers", registry="crowd")
    yield row("`verify`, 10,000 writers", "verify", "Writer 9999", items[0], goal=1, registry="crowd")
    yield row("`who-else`, 10,000 writers", "who-else", items[0], registry="crowd")
    yield row("`check`, 10,000 writers", "check", registry="crowd")
    yield row("`backup`, 10,000 writers", "backup", workspace / "backup", registry="crowd")
    yield row("`restore`, 10,000 writers", "restore", workspace / "backup", registry="restored")
    yield long_sitting(workspace, items)


def long_sitting(workspace, items):
    """One file at a time, each shown, as the window does it."""
    with Desk(workspace / "registry") as desk:
        writer, case, memory = desk.writers.named("Ten").id, desk.cases.add_draft().id, []
        for file in items:
            [outcome] = examination.examine(desk, writer, [file], case)
            viewing.deviation(desk, outcome.examination)
            memory.append(int(Path("/proc/self/status").read_text().split("RssAnon:")[1].split()[0]) / 1024)
    return Row(
        "Growth of memory from the 100th examination to the 500th", max(0, memory[-1] - memory[99]), "MB", 20
    )
