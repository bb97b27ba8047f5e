import os
import shutil
import time
from collections import Counter
from functools import partial
from itertools import count

import numpy as np
import pytest

import sigdesk
from sigdesk.errors import Cancelled
from sigdesk.progress import silent
from sigdesk.scans.reading import signature_from_pixels
from sigdesk.simulate.rescans import CHANGES
from sigdesk.validation import panels, workers
from sigdesk.validation.corpora import load_corpora
from sigdesk.validation.evaluation import evaluate
from sigdesk.validation.examinations import Plan, examine_writers
from sigdesk.validation.study import Protocol, Study
from sigdesk.validation.thesis import run_thesis
from sigdesk.validation.trials import Kind


@pytest.fixture(scope="module")
def writers(corpus):
    return load_corpora([corpus])[0].writers


def test_casework_trials_are_what_a_user_would_get(writers):
    plan = Plan((("run-length", (0,)),), (4,), draws=1, other_pen=0)
    trials = examine_writers(writers[:2], plan, silent)[0]
    genuine, forged = (
        [scan.path for scan in panels.shuffled(kind)] for kind in (writers[0].genuine, writers[0].forged)
    )
    model = sigdesk.enroll(genuine[:4], "run-length")
    assert trials.values[Kind.GENUINE].tolist() == [model.examine(path).log10_lr for path in genuine[4:]]
    assert trials.values[Kind.SKILLED].tolist() == [model.examine(path).log10_lr for path in forged]
    assert len(trials.values[Kind.RANDOM]) == 4


def test_nothing_enrolled_is_questioned_even_with_another_pen(writers):
    (trials,) = examine_writers(writers[:1], Plan((("hot-svm", (2,)),), (4, 5), draws=1), silent)
    sizes = [
        len(trials.values[Kind[name]])
        for name in ("GENUINE", "GENUINE_OTHER_PEN", "SKILLED", "SKILLED_OTHER_PEN")
    ]
    assert (trials.references, trials.used_forgeries, sizes) == (4, True, [2, 2, 3, 3])


def test_an_unreadable_file_counts_as_no_evidence(corpus, tmp_path):
    shutil.copytree(corpus / "001", tmp_path / "001")
    (tmp_path / "001" / "forged" / "00.png").write_bytes(b"not an image")
    results = evaluate(Study((tmp_path,), methods=("run-length",), references=(4,)))
    (row,) = results.rows()["results"]
    assert row["refused"] == pytest.approx(1 / 7)
    assert np.count_nonzero(results.trials[0].values[Kind.SKILLED] == 0) == 3


def test_each_image_is_read_once_however_many_descriptors_and_scenarios(corpus, monkeypatch):
    reads, read = Counter(), panels.read_signature
    monkeypatch.setattr(panels, "read_signature", lambda path: reads.update([path]) or read(path))
    study = Study((corpus,), Protocol.THESIS, descriptors=("run-lengths", "contour-hinge"), references=(1, 4))
    rows = evaluate(study).rows()
    assert list(reads.values()) == [1] * 44
    assert [row["writers"] for row in rows["designs"] + rows["results"]] == [1] * 4 + [3] * 4
    assert [row["signature"] for row in rows["single_reference"]] == [1, 2, 3, 4, 5, 6]
    assert rows["results"][0]["genuine_trials"] == 3 * 6 * 5
    assert rows["results"][1]["eer_random"] < 0.25


def test_the_thesis_design_does_not_depend_on_who_is_evaluated(writers):
    first, second = (run_thesis(writers[:2], [other], ["black-runs"], [3], silent) for other in writers[2:])
    assert first.designs == second.designs
    assert [trials.writer for trials in first.trials] == ["003"]


def test_the_hot_protocol_tests_on_what_it_did_not_train_on(corpus):
    rows = evaluate(Study((corpus,), Protocol.HOT, (), ("local-hot",), (4,), forgeries=3)).rows()
    assert {(row["genuine_trials"], row["skilled_trials"]) for row in rows["results"]} == {
        (4 * 3 * 2, 4 * 3 * 2)
    }
    assert rows["results"][1]["system"] == "hot-svm on local-hot"
    assert rows["results"][1]["aer"] < 0.3
    assert [row["k"] for row in rows["neighbours"]] == [1, 3, 5, 7, 9]
    assert rows["neighbours"][0]["aer"] == pytest.approx(rows["results"][0]["aer"])
    assert len(rows["times"]) == 3


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"methods": ("stroke",)}, "no method called 'stroke'; choose from strokes"),
        ({"descriptors": ("hot",)}, "takes no descriptor"),
        ({"forgeries": 2}, "Only hot-airs"),
        ({"protocol": Protocol.HOT, "forgeries": 0}, "trains on forgeries"),
        ({"references": (0,)}, "at least 1"),
        ({"references": (5,), "methods": ("run-length",)}, "No writer has enough"),
    ],
)
def test_a_study_that_cannot_run_says_why(corpus, choices, cause):
    with pytest.raises(sigdesk.SigDeskError, match=cause):
        evaluate(Study((corpus / "001",), **choices))


@pytest.mark.parametrize("name", CHANGES)
def test_another_pen_changes_the_scan_and_keeps_the_writing(name, samples):
    grey = samples.pixels(0)
    changed = CHANGES[name](grey)
    assert changed.shape != grey.shape or np.abs(changed.astype(int) - grey).max() > 50
    ink = signature_from_pixels(changed).ink
    assert max(ink.shape) == pytest.approx(max(samples.signature(0).ink.shape), rel=0.1)


def test_work_runs_in_other_processes_and_cancelling_does_not_wait_for_it(monkeypatch):
    monkeypatch.setattr(workers.joblib, "cpu_count", lambda: 2)
    pid, power = workers.across_cores([os.getpid, partial(pow, 2, 5)], silent, "")
    assert (pid != os.getpid(), power) == (True, 32)

    calls = count()

    def cancel(done, total, what):
        if next(calls) > 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        workers.across_cores([partial(time.sleep, 3600)] * 20, cancel, "")
