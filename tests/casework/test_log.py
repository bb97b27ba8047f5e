import pytest

from sigdesk.casework import log


@pytest.fixture(autouse=True)
def own_log(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "user_log_path", lambda *names, **options: tmp_path / "log")


def failure():
    try:
        try:
            {}["Jane Confidential"]
        except KeyError as cause:
            raise RuntimeError("confidential-will.png") from cause
    except RuntimeError as error:
        return error


def test_the_log_says_where_but_holds_no_names_or_paths():
    assert str(log.log_path()) in log.log_exception(failure())
    text = log.log_path().read_text("utf-8")
    assert all(word in text for word in ("RuntimeError", "KeyError", "in failure"))
    assert "confidential" not in text.lower()
    assert __file__ not in text


def test_the_log_rotates(monkeypatch):
    monkeypatch.setattr(log, "MOST_BYTES", 1000)
    for _ in range(40):
        log.log_exception(failure())
    sizes = [file.stat().st_size for file in log.log_path().parent.iterdir()]
    assert len(sizes) == 3
    assert max(sizes) < 1100


def test_a_log_that_cannot_be_written_is_no_second_fault(tmp_path):
    (tmp_path / "log").touch()
    assert log.log_exception(failure()).endswith("saved is safe.")


def test_the_command_line_shows_no_traceback(cli, desk, monkeypatch):
    monkeypatch.setattr("sigdesk.registry.writers.Writers.all", lambda self: 1 / 0)
    printed = cli("writers")
    assert (printed.status, printed.err.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in log.log_path().read_text("utf-8")
