import sys

import pytest
from PySide6.QtCore import Qt

from sigdesk.gui.session.jobs import Jobs
from sigdesk.gui.validation import view as view_module
from tests.corpus import write_corpus

NAME = "&lt;own&gt;" if sys.platform == "win32" else "<b>own"  # Windows forbids < in a name


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpora") / NAME, writers=3)


@pytest.fixture
def jobs(qapp):
    jobs = Jobs()
    yield jobs
    jobs.close()


@pytest.fixture
def view(qtbot, jobs, registry_folder, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    view = view_module.ValidationView(registry_folder, jobs)
    qtbot.addWidget(view)
    view.show()
    return view


@pytest.fixture
def finish(qtbot, jobs):
    return lambda: qtbot.waitUntil(lambda: not jobs.running, timeout=120_000)


def test_a_study_is_run_shown_and_exported(view, corpus, finish, tmp_path, monkeypatch, pages_of):
    view.form.corpus.setText(str(corpus))
    view.form.protocol.setCurrentIndex(1)
    for position in range(2, view.form.descriptors.count()):
        view.form.descriptors.item(position).setCheckState(Qt.CheckState.Unchecked)
    view.form.references.setText("2, 4")
    view.run_button.click()
    assert not view.run_button.isEnabled()
    finish()
    expected = [[system, count, NAME] for system in ("black-runs", "white-runs") for count in "24"]
    assert [row[:3] for row in view.shown.tables.currentWidget().rows] == expected
    view.shown.system.setCurrentText("white-runs")
    assert [plot.plot.chart.title.partition(":")[0] for plot in view.shown.plots[:2]] == ["DET", "Tippett"]

    monkeypatch.setattr(view_module, "choose_target", lambda *_: tmp_path / "validation.pdf")
    view.export_button.menu().actions()[0].trigger()
    finish()
    assert "white-runs" in pages_of((tmp_path / "validation.pdf").read_bytes())[0]


def test_a_wrong_or_missing_folder_is_explained(view, tmp_path, finish):
    view.run_button.click()
    assert "Choose a corpus" in view.message.text()
    view.form.corpus.setText(str(tmp_path))
    view.run_button.click()
    finish()
    assert "known layout" in view.message.text()
    assert view.run_button.isEnabled()
    assert not view.export_button.isEnabled()


def test_cancelling_leaves_it_ready(view, corpus, jobs, finish):
    view.form.corpus.setText(str(corpus))
    view.run_button.click()
    jobs.running[0].cancel()
    finish()
    assert (view.results, view.message.text(), view.run_button.isEnabled()) == (None, "", True)


def test_calibrating_asks_first_and_refuses_too_few_writers(view, corpus, jobs, finish, qapp):
    view.form.corpus.setText(str(corpus))
    view.calibrate_button.menu().actions()[0].trigger()
    assert not jobs.running
    qapp.activeModalWidget().accept()
    finish()
    assert "at least 20 writers" in view.message.text()
