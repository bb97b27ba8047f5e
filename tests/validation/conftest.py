import pytest

from tests.corpus import write_corpus


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """Starting worker processes would take longer than these tests do."""
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Four writers with 6 genuine signatures and 5 imitations each. Copy it before altering it."""
    return write_corpus(tmp_path_factory.mktemp("corpora") / "sample", writers=4)
