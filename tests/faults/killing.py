"""Kills a process at a random moment of a job that it repeats, then inspects what it left."""

import contextlib
import multiprocessing
import random
import shutil
import sqlite3
import time
from itertools import count
from pathlib import Path

from sigdesk.casework import closing, custody, examination, review
from sigdesk.casework.desk import Desk
from sigdesk.casework.enrollment import enroll
from sigdesk.registry.archives import open_archive
from sigdesk.registry.database import FILE_NAME
from sigdesk.registry.records import CaseDetails, Conclusion, Opinion

JOBS = ("enroll", "examine", "export", "backup", "restore", "migrate", "review", "close")
PDF = bytes(range(256)) * 8000
FORMAT_1 = Path(__file__).parents[1] / "registry" / "format-1" / FILE_NAME
REVIEWERS = 3


def _repeat(job, workspace, files, prefix, pipe):
    with Desk(workspace / "registry") as desk:
        for name in (f"{prefix}-{number}" for number in count()):
            target = workspace / "out" / name
            if job == "enroll":
                enroll(desk, name, files[:3])
            elif job == "examine":
                list(
                    examination.examine(
                        desk, 1, files[3:5], lambda name=name: desk.cases.add(CaseDetails(name)).id
                    )
                )
            elif job == "export":
                closing.export_pdf(desk, desk.case_file(1), name, PDF, target)
            elif job == "backup":
                custody.backup(desk, target)
            elif job == "restore":
                custody.restore(target, workspace / "backup")
            elif job == "close":
                closing.close(desk, desk.cases.add(CaseDetails(name)).id)
                closing.reopen(desk, desk.cases.numbered(name).id, "Sample reason")
            else:
                hidden = target.with_name(f".{name}")
                hidden.mkdir()
                shutil.copy(FORMAT_1 if job == "migrate" else workspace / "sent" / FILE_NAME, hidden)
                with Desk(hidden.rename(target)) as copy:
                    if job == "review":
                        review.import_review(copy, workspace / "returned")
            pipe.send(name)


class Trial:
    def __init__(self, workspace, files):
        self.workspace, self.files, self.kills = workspace, files, 0
        self._random = random.Random(0)
        self._saved = {job: [] for job in JOBS}
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._processes = multiprocessing.get_context("forkserver" if forks else "spawn")
        self._processes.set_forkserver_preload([__name__])
        with Desk(workspace / "registry") as desk:
            enroll(desk, "First", files[:3])
            list(examination.examine(desk, 1, files[3:4], desk.cases.add(CaseDetails("First")).id))
            closing.authorise(desk, 1, "Sample examiner")
            custody.backup(desk, workspace / "backup")
            custody.export_bundle(desk, 1, workspace / "blind", blind=True)
        custody.restore(workspace / "sent", workspace / "backup")
        with Desk(workspace / "reviewer") as desk:
            custody.restore(desk, workspace / "blind")
            for number in range(REVIEWERS):
                desk.opinions.save(Opinion(1, 1, Conclusion.PROBABLE, reviewer=f"Reviewer {number}"))
            custody.export_bundle(desk, 1, workspace / "returned")

    def kill_during(self, job):
        (self.workspace / "out").mkdir()
        heard, pipe = self._processes.Pipe(duplex=False)
        process = self._processes.Process(
            target=_repeat, args=(job, self.workspace, self.files, self.kills, pipe)
        )
        process.start()
        pipe.close()
        with heard:
            try:
                # The second round shows how long one takes, so the kill falls anywhere in the next.
                saved, start = [heard.recv()], time.perf_counter()
                saved.append(heard.recv())
                time.sleep(self._random.uniform(0, 1.2) * (time.perf_counter() - start))
                assert process.is_alive()
            finally:
                process.kill()
                process.join()
            saved += _remaining(heard)
        self._saved[job] += saved
        self._inspect(job, saved)
        shutil.rmtree(self.workspace / "out")
        self.kills += 1

    def _inspect(self, job, saved):
        written = [path for path in (self.workspace / "out").iterdir() if not path.name.startswith(".")]
        with Desk(self.workspace / "registry") as desk:
            assert custody.check(desk) == []
            writers, cases = desk.writers.all(), {case.details.number: case for case in desk.cases.all()}
            assert {writer.references for writer in writers} == {3}, "an enrollment is whole or absent"
            assert {writer.name for writer in writers} >= set(self._saved["enroll"])
            assert all(cases[number].items == 2 for number in self._saved["examine"])
            assert all(len(desk.findings.of(case.id)) == case.items for case in cases.values())
            for number in self._saved["close"]:
                assert [event.kind for event in desk.events.of(cases[number].id)] == ["closed", "reopened"]
            issued = {report.identifier: report.id for report in desk.reports.of(1)}
            assert job != "export" or all(desk.reports.pdf(issued[path.name]) == PDF for path in written)
            trail = "\n".join(entry.what for entry in desk.audit.entries())
        if job not in ("enroll", "examine", "close"):
            assert {path.name for path in written} >= set(saved)
        for path in written:
            if job == "restore":
                with Desk(path) as restored:
                    assert custody.check(restored) == []
                    assert restored.findings.of(1) or (restored.is_empty() and path.name not in saved)
                continue
            if job in ("migrate", "review"):
                _inspect_copy(job, path, path.name in saved)
                continue
            assert f" to {path.name}, SHA-256" in trail, "no export leaves unrecorded"
            if job == "export":
                assert path.read_bytes() == PDF
            else:
                with open_archive(path) as archive:
                    assert len(archive.writers.all()) == len(writers)


def _inspect_copy(job, folder, finished):
    with Desk(folder) as desk:  # which migrates it, if the kill came first
        assert custody.check(desk) == []
        if job == "review":
            assert len(desk.opinions.of(1)) in (REVIEWERS, REVIEWERS * finished), (
                "an import is whole or absent"
            )
            return
        assert [opinion.reasons for opinion in desk.opinions.of(1)] == ["Sample reasons"]
        assert sum("to format 2" in entry.what for entry in desk.audit.entries()) == 2, "it is migrated once"
    assert _dump(folder / "registry.format-1.sqlite3") == _dump(FORMAT_1)


def _dump(path):
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return list(database.iterdump())


def _remaining(pipe):
    names = []
    try:
        while True:
            names.append(pipe.recv())
    except (EOFError, BrokenPipeError):
        return names
