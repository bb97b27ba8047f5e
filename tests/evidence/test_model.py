import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from threadpoolctl import threadpool_limits

import sigdesk
from sigdesk.findings.outcome import Cause
from sigdesk.methods.strokes.network import SHIPPED, Network
from sigdesk.methods.strokes.verifier import Strokes


@pytest.fixture(scope="module")
def model(reference_files):
    return sigdesk.enroll(reference_files)


def test_the_main_job(model, genuine_file, imitation_file, samples_of):
    genuine, forged, stranger = map(model.examine, (genuine_file, str(imitation_file), samples_of(2).file(0)))
    assert (genuine.verdict, forged.verdict) == ("same-writer", "different-writer")
    assert (stranger.verdict, stranger.cause) == ("inconclusive", Cause.UNLIKE)
    assert genuine.used == tuple(range(6))
    assert forged.score < genuine.threshold < genuine.score
    assert (genuine.reason, genuine.references, model.notes) == ("", 6, [])


def test_a_reference_itself_is_a_possible_copy(model, reference_files):
    finding = model.examine(reference_files[2])
    assert (finding.verdict, finding.log10_lr, finding.copy_of) == ("possible-copy", 0, 2)
    assert finding.headline.endswith("reference 3")


def test_repeating_a_reference_adds_no_confidence(samples, genuine_file):
    repeated, single = sigdesk.enroll([samples.file(0)] * 8), sigdesk.enroll(samples.file(0))
    assert replace(repeated.examine(genuine_file), unused=()) == single.examine(genuine_file)
    unused = repeated.examine(genuine_file).unused
    assert [(each.position, each.why) for each in unused] == [(n, "copy") for n in range(1, 8)]
    assert len(repeated.notes) == 7


def test_an_odd_reference_is_pointed_out_and_lets_nobody_in(samples, samples_of, imitation_file, model):
    mixed = sigdesk.enroll([*samples.files(6), samples_of(2).file(7)])
    assert [note.split()[0] for note in mixed.notes] == ["genuine-7.png"]
    assert replace(mixed.examine(imitation_file), unused=()) == model.examine(imitation_file)
    assert mixed.examine(samples_of(2).file(8)).verdict == "inconclusive"


def test_a_writer_may_have_two_forms(samples, samples_of):
    both = sigdesk.enroll(samples.signatures(5) + samples_of(2).signatures(4))
    findings = [both.examine(form.signature(100)) for form in (samples, samples_of(2))]
    assert [(each.verdict, each.references) for each in findings] == [("same-writer", 5), ("same-writer", 4)]


def test_a_set_of_strangers_gives_no_verdict(samples_of, genuine_file):
    finding = sigdesk.enroll([samples_of(seed).signature(0) for seed in (1, 2, 3, 5)]).examine(genuine_file)
    assert (finding.verdict, finding.log10_lr) == ("inconclusive", 0)
    assert "too unlike" in finding.reason


def test_many_references(samples, genuine_file, imitation_file):
    many = sigdesk.enroll(samples.signatures(20))
    verdicts = [many.examine(file).verdict for file in (genuine_file, imitation_file)]
    assert verdicts == ["same-writer", "different-writer"]
    genuine, forged = map(many.examine, (genuine_file, imitation_file))
    assert genuine.used == forged.used  # the questioned signature has no say in the choice
    assert sorted([*genuine.used, *(each.position for each in genuine.unused)]) == list(range(20))


@pytest.mark.parametrize(("own", "other"), [(4, 4), (6, 2), (18, 4)])
def test_two_peoples_signatures_are_shown_as_two_groups(own, other, samples, samples_of):
    mixed = sigdesk.enroll(samples.signatures(own) + samples_of(2).signatures(other))
    assert mixed.groups == (tuple(range(own)), tuple(range(own, own + other)))
    assert "two groups" in mixed.notes[0]
    finding = mixed.examine(samples_of(2).signature(100))
    assert min(finding.used) >= own
    assert "one of them alone" in finding.statement


def test_two_networks_run_side_by_side(model, genuine_file, tmp_path):
    other = Network(shutil.copy(SHIPPED.path, tmp_path / "other.onnx"))
    norms = json.loads(SHIPPED.norms_path.read_text())
    other.norms_path.write_text(json.dumps(norms | {"typical": norms["typical"] + 0.25}))
    with pytest.raises(sigdesk.SigDeskError, match="another version"):
        sigdesk.Model(model.references, network=other)
    questioned = sigdesk.read_signature(genuine_file)
    first, second = (Strokes(model.references, (), each).judge(questioned) for each in (SHIPPED, other))
    assert second.score - first.score == pytest.approx(0.25)


def test_threads_change_nothing(reference_files, samples):
    files = [samples.file(number, forged) for number in (100, 101) for forged in (False, True)]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(sigdesk.enroll(reference_files).examine, files))
    assert together == list(map(sigdesk.enroll(reference_files).examine, files))


@pytest.mark.parametrize("method", ["strokes", "run-length", "hot-svm"])
def test_the_threads_of_numpy_change_nothing(method, reference_files, genuine_file):
    results = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            model = sigdesk.Model(map(sigdesk.read_signature, reference_files), method)
            results.append((model.reference_scores(), model.examine(genuine_file)))
    assert results[0] == results[1]


@pytest.mark.parametrize(("arguments", "message"), [(([],), "at least one"), (([], "guess"), "no method")])
def test_mistakes_are_named(arguments, message):
    with pytest.raises(sigdesk.SigDeskError, match=message):
        sigdesk.enroll(*arguments)


def test_the_default_method_loads_no_heavy_library(reference_files, genuine_file):
    script = (
        "import sys, sigdesk; sigdesk.enroll(sys.argv[2:]).examine(sys.argv[1]);"
        "print(*{'PySide6', 'torch', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, genuine_file, *reference_files[:2]]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == ""
