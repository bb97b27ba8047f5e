import csv
import json

import pytest

from sigdesk.cli import main
from sigdesk.evidence.calibration import Calibration
from sigdesk.validation import laboratory
from tests.corpus import write_corpus


@pytest.fixture
def sigdesk(capsys, monkeypatch):
    """Runs a command, and gives its exit status and what it printed on each stream."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpora") / "=O'Neil #1 $x$ [red]", writers=3)


def test_evaluate_prints_and_exports_the_same_figures(sigdesk, corpus, tmp_path, pages_of, registry_folder):
    outputs = [word for ending in ("json", "csv", "PDF") for word in ("--output", tmp_path / f"out.{ending}")]
    status, printed, _ = sigdesk("evaluate", corpus, "--references", 4, "--json", *outputs)
    found = json.loads(printed)
    (row,) = found["results"]
    assert (status, row["system"], row["corpus"], row["writers"]) == (0, "strokes", corpus.name, 3)
    assert json.loads((tmp_path / "out.json").read_text()) == found
    sheet = next(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (float(sheet["cllr"]), sheet["corpus"]) == (row["cllr"], f"'{corpus.name}")
    report = " ".join(pages_of((tmp_path / "out.PDF").read_bytes()))
    for text in (corpus.name, f"{row['cllr']:.3f}", "DET", "Tippett", "against writers", "End of report"):
        assert text in report
    assert not registry_folder.exists()


@pytest.mark.parametrize(("name", "cause"), [("taken.csv", "already exists"), ("out.txt", "name a .json")])
def test_a_bad_output_is_refused_before_any_work(sigdesk, tmp_path, name, cause):
    (tmp_path / "taken.csv").write_text("kept")
    status, _, complaint = sigdesk("evaluate", tmp_path / "no corpus", "--output", tmp_path / name)
    assert (status, cause in complaint, (tmp_path / "taken.csv").read_text()) == (1, True, "kept")


def test_too_few_writers_are_refused_with_the_number_needed(sigdesk, corpus):
    status, _, complaint = sigdesk("calibrate", corpus)
    assert status == 1
    assert "at least 20 writers" in complaint
    assert "found 3" in complaint


def test_findings_use_and_record_the_laboratorys_calibration(sigdesk, tmp_path, monkeypatch):
    monkeypatch.setattr(laboratory, "METHODS", ("run-length",))  # the others take the same path, slowly
    corpus = write_corpus(tmp_path / "own", writers=20, forged=4)
    own = json.loads(sigdesk("calibrate", corpus, "--json")[1])
    assert [(curve["references"], curve["writers"]) for curve in own["curves"]] == [(1, 5), (2, 5), (4, 5)]
    found = json.loads(sigdesk("evaluate", corpus, "--method", "run-length", "--references", 4, "--json")[1])
    assert found["results"][0]["writers"] == 5

    sigdesk("enroll", "Sample writer A", corpus / "001" / "genuine")
    verify = (
        "verify",
        "Sample writer A",
        corpus / "001" / "forged" / "00.png",
        "--method",
        "run-length",
        "--json",
    )
    assert json.loads(sigdesk(*verify)[1])[0]["calibration"] == own["id"]
    sigdesk("calibrate", "--shipped")
    assert json.loads(sigdesk(*verify)[1])[0]["calibration"] == Calibration.shipped().id != own["id"]
